//! The neighbour on an output. Each of its lanes is by turns prompt, slow or stalled.

use crosslane_sim::random::Rng;
use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::{Control, Links, ones};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Blocks, Lane, Port};
use rand::Rng as _;

use crate::scoreboard::Scoreboard;

/// How long a mood lasts, in cycles.
const MOODS: std::ops::Range<u64> = 20..1500;

#[derive(Clone, Copy, Default)]
struct LaneBuffer {
    limit: Blocks,
    /// Blocks received and not yet given back.
    held: u16,
    slow: bool,
    mood_ends: u64,
    busy_until: u64,
}

pub struct Receiver {
    port: Port,
    slowness: f64,
    junk: f64,
    lanes: Vec<LaneBuffer>,
    /// A bit for each lane that holds blocks.
    holding: u64,
    /// No lane has anything to do before this cycle.
    wakes: u64,
}

impl Receiver {
    pub fn new(port: Port, scenario: &Scenario) -> Self {
        let config = &scenario.switch;
        let full = LaneBuffer { held: config.lane_blocks().0, ..LaneBuffer::default() };
        Self {
            port,
            slowness: scenario.cosim.slow_receivers,
            junk: scenario.cosim.bad_packets,
            lanes: vec![full; config.lanes],
            holding: (1 << config.lanes) - 1,
            wakes: 0,
        }
    }

    /// A packet has ended.
    pub fn take(&mut self, lrh: Lrh) {
        // VL15 takes no credit.
        let Some(buffer) = self.lanes.get_mut(lrh.lane.index()) else { return };
        buffer.held += lrh.blocks().0;
        self.holding |= 1 << lrh.lane.0;
        self.wakes = 0;
    }

    /// Sends at most one message.
    #[inline]
    pub fn cycle(
        &mut self,
        now: u64,
        prompt: bool,
        rx: &mut Links,
        scoreboard: &mut Scoreboard,
        rng: &mut Rng,
    ) {
        if now < self.wakes && !prompt {
            return;
        }
        let Some(lane) =
            ones(self.holding).find(|&lane| prompt || self.lanes[lane].busy_until <= now)
        else {
            self.wakes = ones(self.holding)
                .map(|lane| self.lanes[lane].busy_until)
                .min()
                .unwrap_or(u64::MAX);
            return;
        };
        if !prompt && rng.random_bool(self.junk / 2.0) {
            rx.tell(self.port.index(), self.junk_message(rng));
            return;
        }
        let buffer = &mut self.lanes[lane];
        let freed = if prompt { buffer.held } else { buffer.free(now, self.slowness, rng) };
        if freed > 0 {
            buffer.held -= freed;
            buffer.limit += Blocks(freed);
            self.holding &= !(u64::from(buffer.held == 0) << lane);
            rx.tell(self.port.index(), Control::credit(Lane(lane as u8), buffer.limit));
            scoreboard.grant(self.port, Lane(lane as u8), buffer.limit);
        }
    }

    /// A message of an unknown kind, or credit for a lane that does not exist.
    fn junk_message(&self, rng: &mut Rng) -> Control {
        let dead = Lane(rng.random_range(self.lanes.len() as u8..16));
        let random = Control(rng.random());
        if random.as_credit().is_some() || rng.random() {
            Control::credit(dead, Blocks(1000))
        } else {
            random
        }
    }
}

impl LaneBuffer {
    /// How many blocks to give back now.
    fn free(&mut self, now: u64, slowness: f64, rng: &mut Rng) -> u16 {
        if now >= self.mood_ends {
            self.mood_ends = now + rng.random_range(MOODS);
            self.slow = rng.random_bool(slowness);
            let stalled = self.slow && rng.random();
            if stalled {
                self.busy_until = self.mood_ends;
                return 0;
            }
        }
        if !self.slow {
            return self.held;
        }
        self.busy_until = now + rng.random_range(1..64);
        self.held.min(rng.random_range(1..=4))
    }
}
