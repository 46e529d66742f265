//! When the hosts of the switch model create packets.

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::scenario::Traffic;
use crosslane_spec::{Cycle, Lane, SwitchConfig};
use itertools::Itertools;
use rand::Rng as _;
use rand_distr::Exp1;

use super::{Burst, Destinations, Lengths};
use crate::random::{Rng, Stream, below};

/// Longer than any run, and short enough to add to any cycle.
const FOR_EVER: u64 = 1 << 50;

/// A packet that a host has to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// When the host created it.
    pub created: Cycle,
    /// The index of the host that it is for.
    pub destination: u16,
    /// Bytes from LRH to ICRC.
    pub bytes: u16,
    /// Cycles that it occupies a link.
    pub words: u16,
    /// Its service level.
    pub sl: u8,
    /// The lane that its service level takes.
    pub lane: Lane,
}

/// The process that all hosts follow: each packet takes its own words, and a geometric idle time
/// follows each burst.
#[derive(Clone, Debug)]
pub struct Arrivals {
    switch: SwitchConfig,
    destinations: Destinations,
    lengths: Lengths,
    /// Each lane that hosts use, with the lowest service level that takes it.
    levels: Vec<(Lane, u8)>,
    mean_words: f64,
    seed: u64,
}

/// One host's place in the process.
#[derive(Clone, Debug)]
pub struct Source {
    host: usize,
    rng: Rng,
    /// An exponential time of this mean, rounded down, is the idle time.
    idle_scale: f64,
    burst: Burst,
    due: Cycle,
}

impl Source {
    /// When the next packet is created.
    pub fn due(&self) -> Cycle {
        self.due
    }

    /// The index of its host.
    pub fn host(&self) -> usize {
        self.host
    }

    #[inline]
    fn idle(&mut self) -> u64 {
        if self.idle_scale == 0.0 {
            return 0;
        }
        (self.rng.sample::<f64, _>(Exp1) * self.idle_scale).min(FOR_EVER as f64) as u64
    }
}

impl Arrivals {
    /// The process of checked `traffic`, with one host on each port of `switch`.
    pub fn new(traffic: &Traffic, switch: &SwitchConfig, seed: u64) -> Self {
        let lengths = Lengths::new(&traffic.packet);
        let levels =
            (0..SERVICE_LEVELS as u8).filter_map(|sl| Some((switch.default_lane(sl)?, sl)));
        Self {
            levels: levels.unique_by(|&(lane, _)| lane).sorted().collect(),
            switch: switch.clone(),
            destinations: Destinations::new(traffic, switch.ports, false, seed),
            mean_words: lengths.mean(|bytes| switch.words(bytes)),
            lengths,
            seed,
        }
    }

    /// How many hosts send.
    pub fn senders(&self) -> usize {
        self.destinations.senders()
    }

    /// A bit for each lane that packets take.
    pub fn lanes(&self) -> u16 {
        self.levels.iter().map(|(lane, _)| 1 << lane.0).sum()
    }

    /// The start of the process for `host`.
    pub fn source(&self, host: usize) -> Source {
        let mut rng = Stream::Host(host).rng(self.seed);
        // Hosts that sent equal packets in step would flatter the scheduler.
        let phase = below(self.mean_words as usize, &mut rng) as u64;
        let mean_idle = self.mean_words * self.destinations.mean_pause(host);
        let idle_scale = mean_idle.recip().ln_1p().recip();
        let mut source = Source { host, rng, idle_scale, burst: Burst::default(), due: Cycle(0) };
        source.due = Cycle(phase + source.idle());
        source
    }

    /// The next packet of `source`, if it has been created by `now`.
    #[inline(always)]
    pub fn next(&self, source: &mut Source, now: Cycle) -> Option<Arrival> {
        let created = source.due;
        if created > now {
            return None;
        }
        let rng = &mut source.rng;
        let destination = self.destinations.pick(source.host, &mut source.burst, rng) as u16;
        let (lane, sl) = self.levels[below(self.levels.len(), rng)];
        let bytes = self.lengths.pick(rng);
        let words = self.switch.words(bytes);
        let idle = if source.burst.goes_on() { 0 } else { source.idle() };
        source.due = created + words as u64 + idle;
        Some(Arrival { created, destination, bytes: bytes as u16, words: words as u16, sl, lane })
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::scenario::Scenario;

    use super::*;

    const CYCLES: u64 = 8_000_000;

    fn packets(load: f64, sizes: &str, burst: u32) -> Vec<Arrival> {
        let text = format!("[traffic]\nload = {load}\npacket = '{sizes}'\nburst = {burst}");
        let Scenario { traffic, switch, .. } = Scenario::from_toml(&text).unwrap();
        let arrivals = Arrivals::new(&traffic, &switch, 1);
        let mut source = arrivals.source(0);
        std::iter::from_fn(|| arrivals.next(&mut source, Cycle(CYCLES))).collect()
    }

    fn abut(first: &Arrival, second: &Arrival) -> bool {
        first.created + first.words.into() == second.created
    }

    #[test]
    fn load_is_the_share_of_words_offered() {
        for (sizes, burst) in [("24..200", 1), ("24@9+200@1", 1), ("24..200", 4)] {
            for load in [0.0, 0.1, 0.5, 0.95] {
                let packets = packets(load, sizes, burst);
                let words: u64 = packets.iter().map(|packet| u64::from(packet.words)).sum();
                assert!((words as f64 / CYCLES as f64 - load).abs() < 0.002, "{words} at {load}");
            }
        }
    }

    #[test]
    fn full_load_is_back_to_back() {
        assert!(packets(1.0, "24..200", 1).is_sorted_by(abut));
    }

    #[test]
    fn a_burst_is_back_to_back_and_to_one_destination() {
        let packets = packets(0.2, "256", 10);
        let bursts = packets.chunk_by(|a, b| abut(a, b) && a.destination == b.destination).count();
        assert!((packets.len() as f64 / bursts as f64 - 10.0).abs() < 0.3, "{bursts}");
    }
}
