//! A system among its users.

use std::collections::{HashMap, VecDeque};

use crosslane_sim::arbiter::Source;
use crosslane_sim::random::Rng;
use crosslane_sim::system::SystemModel;
use crosslane_spec::endpoint::{Frame, Loss, port_bits};
use crosslane_spec::levels::Levels;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{Lane, Lid};

use super::frames::Frames;
use super::user::{Deeds, User};
use super::{Rig, Tick, pins};
use crate::scoreboard::Verdict;

pub struct SystemRig {
    golden: SystemModel,
    frames: Frames,
    users: Vec<User>,
    /// The frames that must arrive, in order, by their two ports and their lane.
    due: HashMap<(Lid, Lid, Lane), VecDeque<Frame>>,
}

impl Rig for SystemRig {
    const TOP: Top = Top::System;

    fn new(scenario: &Scenario, source: &Source) -> Self {
        let ports = scenario.switch.ports as u16;
        Self {
            golden: SystemModel::new(&scenario.switch, source),
            frames: Frames::new(scenario, 0..=ports - 1, ports..1 << port_bits(&scenario.switch)),
            users: Vec::new(),
            due: HashMap::new(),
        }
    }

    fn restart(&mut self, _: &mut Rng) {
        self.users =
            (0..self.frames.config.ports).map(|port| User::new(port, &self.frames)).collect();
        self.due.clear();
    }

    fn cycle(&mut self, tick: &mut Tick, inputs: &mut Levels, expected: &mut Levels) -> Verdict {
        let mut driven = Vec::new();
        for (port, shown) in self.golden.outputs(tick.reset).into_iter().enumerate() {
            let (user, here) = (&mut self.users[port], Lid(port as u16));
            pins::show(expected, port, &shown.streams);
            pins::count(expected, port, &shown.dropped, Loss::IN_SYSTEM, &self.frames.config);
            expected.set(("m_axis_tdest", port), here.0);
            user.losses.counts = shown.dropped;

            let Deeds { streams, sent, received } =
                user.cycle(tick, &shown.streams, &self.frames)?;
            pins::offer(inputs, port, &streams, tick.rng);
            driven.push(streams);
            if let Some(frame) = sent.map(|frame| Frame { slid: here, ..frame }) {
                self.queue(&frame).push_back(frame);
            }
            if let Some(frame) = received.map(|frame| Frame { dlid: here, ..frame })
                && self.queue(&frame).pop_front_if(|due| *due == frame).is_none()
            {
                return Err(format!("port {port} got a frame that is damaged, or out of turn"));
            }
        }
        self.golden.clock(driven);
        Ok(())
    }

    fn is_drained(&self) -> bool {
        self.users.iter().all(User::is_idle) && self.due.values().all(VecDeque::is_empty)
    }

    fn audit(&self) -> Verdict {
        self.users.iter().try_for_each(|user| user.losses.audit(&self.frames.config))
    }
}

impl SystemRig {
    fn queue(&mut self, frame: &Frame) -> &mut VecDeque<Frame> {
        let lane = self.frames.config.endpoint_lane(frame.sl);
        self.due.entry((frame.slid, frame.dlid, lane)).or_default()
    }
}
