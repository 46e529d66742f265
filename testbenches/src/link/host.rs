//! Stands in for a core's port: it keeps the rules of `docs/ports.md`, unless told to break them.

use crosslane_sim::link::CoreWord;
use crosslane_sim::random::Rng;
use crosslane_spec::pins::Control;
use crosslane_spec::scenario::Scenario;
use rand::{Rng as _, SeedableRng};

use super::post::Post;
use super::sink::Sink;
use super::talker::{Manner, Talker};

/// What a host sees in a cycle.
pub struct FromPort<'a> {
    pub word: Option<&'a CoreWord>,
    pub control: Control,
    /// The link is up, and does not hold it.
    pub permits: bool,
}

/// What it drives.
pub struct ToPort {
    pub ready: bool,
    pub word: Option<CoreWord>,
    pub control: Control,
}

pub struct Host {
    rng: Rng,
    pub talker: Talker,
    pub sink: Sink,
}

impl Host {
    /// A host that has just been reset.
    pub fn new(scenario: &Scenario, rng: &mut Rng) -> Self {
        let sink = Sink::new(&scenario.switch, rng.random_range(0..3) * 30);
        Self { rng: Rng::from_rng(rng), talker: Talker::new(scenario), sink }
    }

    /// A `stalled` host frees nothing. The posts are for what it sends and what it receives.
    pub fn cycle(
        &mut self,
        port: FromPort,
        manner: Manner,
        stalled: bool,
        [sent, received]: [&mut Post; 2],
    ) -> (ToPort, Result<(), String>) {
        let ready = self.sink.is_ready();
        let word = self.talker.cycle(port.control, port.permits, manner, sent, &mut self.rng);
        let control = self.sink.free(stalled).unwrap_or_else(|| self.junk(manner));
        (ToPort { ready, word, control }, self.sink.take(port.word, received))
    }

    /// Now and then, a message that is no credit for a data lane.
    fn junk(&mut self, manner: Manner) -> Control {
        let message =
            Control(self.rng.random::<u32>() * u32::from(self.rng.random_bool(manner.bad)));
        match message.as_credit() {
            Some(_) => Control(message.0 | 0xF << Control::LANE_AT),
            None => message,
        }
    }
}
