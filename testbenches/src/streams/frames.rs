//! What users send: the scenario's traffic, odd frames, and frames that must be refused.

use std::ops::{Range, RangeInclusive};

use crosslane_sim::random::Rng;
use crosslane_sim::traffic::{Burst, Destinations, Lengths};
use crosslane_spec::endpoint::{Frame, Loss, OVERHEAD};
use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::scenario::{Scenario, Stimulus};
use crosslane_spec::{Lid, SwitchConfig};
use rand::Rng as _;

use crate::stimulus::one_of;

pub struct Frames {
    pub config: SwitchConfig,
    pub shares: Stimulus,
    /// The values of `tdest` that can be reached, from the first port's on, and those that cannot.
    reachable: RangeInclusive<u16>,
    unreachable: Range<u16>,
    destinations: Destinations,
    lengths: Lengths,
}

impl Frames {
    pub fn new(
        scenario: &Scenario,
        reachable: RangeInclusive<u16>,
        unreachable: Range<u16>,
    ) -> Self {
        let (traffic, ports) = (&scenario.traffic, scenario.switch.ports);
        Self {
            config: scenario.switch.clone(),
            shares: scenario.cosim.clone(),
            reachable,
            unreachable,
            destinations: Destinations::new(traffic, ports, false, scenario.run.seed),
            lengths: Lengths::new(&traffic.packet),
        }
    }

    /// The first cycle in which `port` sends.
    pub fn first_start(&self, port: usize) -> u64 {
        if self.destinations.load(port) > 0.0 { 0 } else { u64::MAX }
    }

    /// A frame from `port` that can be sent. Its SLID is the caller's to set.
    pub fn good(&self, port: usize, burst: &mut Burst, rng: &mut Rng) -> Frame {
        let most = self.config.endpoint.max_frame;
        let mut dlid = self.reachable.start() + self.destinations.pick(port, burst, rng) as u16;
        let mut sl = rng.random_range(0..self.config.lanes as u8);
        let mut length = self.lengths.pick(rng) - OVERHEAD;
        if rng.random_bool(self.shares.odd_packets) {
            dlid = rng.random_range(self.reachable.clone());
            sl = rng.random_range(0..SERVICE_LEVELS as u8);
            let [short, any] = [80, most].map(|longest| rng.random_range(0..=longest));
            length = one_of(&[0, short, short, short, any, most], rng);
        }
        Frame { dlid: Lid(dlid), sl, bytes: noise(length.min(most), rng), ..Frame::default() }
    }

    /// Now and then makes a frame too long, or gives it a destination that does not exist, or both.
    pub fn spoil(&self, frame: &mut Frame, rng: &mut Rng) -> Option<Loss> {
        let (most, mut loss) = (self.config.endpoint.max_frame, None);
        if !rng.random_bool(self.shares.bad_packets) {
            return None;
        }
        if !self.unreachable.is_empty() && rng.random() {
            frame.dlid = Lid(rng.random_range(self.unreachable.clone()));
            loss = Some(Loss::Unroutable);
        }
        if loss.is_none() || rng.random_ratio(1, 4) {
            let excess = [1, rng.random_range(1..=130), rng.random_range(1..=2 * most)];
            frame.bytes = noise(most + one_of(&excess, rng), rng);
            loss = Some(Loss::Oversized);
        }
        loss
    }

    /// Idle cycles after a frame of `words`.
    pub fn pause(&self, port: usize, burst: Burst, words: usize, rng: &mut Rng) -> u64 {
        let pause = if burst.goes_on() { 0.0 } else { self.destinations.mean_pause(port) };
        let gap = if rng.random_bool(self.shares.gaps) { rng.random_range(1..=16) } else { 0 };
        u64::from((words as f64 * pause * rng.random_range(0.0..2.0)) as u32) + gap
    }
}

pub fn noise(length: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes[..]);
    bytes
}
