//! An endpoint between its user and its neighbour.

use crosslane_sim::arbiter::Source;
use crosslane_sim::endpoint::{CoreWord, Direction, EndpointModel, Inputs};
use crosslane_sim::random::Rng;
use crosslane_spec::Lid;
use crosslane_spec::endpoint::{Frame, Loss};
use crosslane_spec::levels::Levels;
use crosslane_spec::scenario::{Scenario, Top};
use rand::Rng as _;

use super::frames::{Frames, noise};
use super::listener::Listener;
use super::talker::Talker;
use super::user::{Deeds, User};
use super::{Rig, Tick, pins};
use crate::scoreboard::Verdict;

pub struct EndpointRig {
    golden: EndpointModel,
    frames: Frames,
    lid: Lid,
    user: User,
    listener: Listener,
    talker: Talker,
}

impl Rig for EndpointRig {
    const TOP: Top = Top::Endpoint;

    fn new(scenario: &Scenario, _: &Source) -> Self {
        let frames = Frames::new(scenario, 1..=u16::MAX, 0..1);
        Self {
            golden: EndpointModel::new(&scenario.switch),
            lid: Lid(0),
            user: User::new(0, &frames),
            listener: Listener::new(&frames),
            talker: Talker::new(Lid(0), &frames),
            frames,
        }
    }

    fn restart(&mut self, rng: &mut Rng) {
        self.lid = Lid(rng.random());
        self.user = User::new(0, &self.frames);
        self.listener = Listener::new(&self.frames);
        self.talker = Talker::new(self.lid, &self.frames);
    }

    fn cycle(&mut self, tick: &mut Tick, inputs: &mut Levels, expected: &mut Levels) -> Verdict {
        let (config, lid) = (&self.frames.config, self.lid);
        let outputs = self.golden.outputs(tick.reset);
        pins::show(expected, 0, &outputs.streams);
        pins::transmit(expected, &outputs.tx);
        pins::count(expected, 0, &outputs.dropped, Loss::ALL, config);

        let Deeds { streams, sent, received } =
            self.user.cycle(tick, &outputs.streams, &self.frames)?;
        let losses = &mut self.user.losses;
        losses.counts = outputs.dropped;
        self.listener.due.extend(sent.map(|frame| Frame { slid: lid, ..frame }));
        received.map_or(Ok(()), |frame| self.talker.arrived(&frame, losses))?;
        let word = if tick.is_settled {
            self.listener.take(tick, outputs.tx.word.as_ref())?;
            self.talker.hear(outputs.tx.message);
            self.talker.speak(tick, &self.frames, losses)
        } else {
            Some(CoreWord { data: noise(config.word_bytes(), tick.rng), end: None })
        };
        let (rx, hold) =
            (Direction { word, message: self.listener.speak(tick) }, self.listener.holds(tick));

        pins::offer(inputs, 0, &streams, tick.rng);
        pins::receive(inputs, &rx, tick.rng);
        inputs.set("lid", lid.0);
        inputs.set("hold", hold);
        self.golden.clock(&Inputs { reset: tick.reset, lid, streams, hold, rx });
        Ok(())
    }

    fn is_drained(&self) -> bool {
        self.user.is_idle()
            && self.listener.due.is_empty()
            && self.talker.is_idle(&self.frames.config)
    }

    fn audit(&self) -> Verdict {
        let mut losses = self.user.losses.clone();
        self.talker.audit(&mut losses)?;
        losses.audit(&self.frames.config)
    }
}
