//! When the hosts of the switch model create packets.

use crosslane_spec::scenario::Traffic;
use crosslane_spec::{Cycle, Lane, SwitchConfig};
use rand::Rng as _;
use rand_distr::Exp1;

use super::{Destinations, Lengths};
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
    /// The lane that it takes.
    pub lane: Lane,
}

/// The process that all hosts follow: each packet takes its own words, then a geometric idle time.
#[derive(Clone, Debug)]
pub struct Arrivals {
    switch: SwitchConfig,
    destinations: Destinations,
    lengths: Lengths,
    mean_words: f64,
    /// An exponential time of this mean, rounded down, is the idle time.
    idle_scale: f64,
    seed: u64,
}

/// One host's place in the process.
#[derive(Clone, Debug)]
pub struct Source {
    host: usize,
    rng: Rng,
    due: Cycle,
}

impl Source {
    /// When the next packet is created.
    pub fn due(&self) -> Cycle {
        self.due
    }
}

impl Arrivals {
    /// The process of checked `traffic`, with one host on each port of `switch`.
    pub fn new(traffic: &Traffic, switch: &SwitchConfig, seed: u64) -> Self {
        let lengths = Lengths::new(traffic.packet);
        let words: usize = lengths.all().map(|bytes| switch.words(bytes)).sum();
        let mean_words = words as f64 / lengths.all().len() as f64;
        // A load of -0 passes the range check, and must idle for ever too.
        let mean_idle = mean_words * (1.0 - traffic.load) / traffic.load.abs();
        Self {
            switch: switch.clone(),
            destinations: Destinations::new(traffic, switch.ports, false, seed),
            lengths,
            mean_words,
            idle_scale: mean_idle.recip().ln_1p().recip(),
            seed,
        }
    }

    /// How many hosts send.
    pub fn senders(&self) -> usize {
        self.destinations.senders().count()
    }

    /// The start of the process for `host`.
    pub fn source(&self, host: usize) -> Source {
        let mut rng = Stream::Host(host).rng(self.seed);
        // Hosts that sent equal packets in step would flatter the scheduler.
        let phase = below(self.mean_words as usize, &mut rng) as u64;
        let idle = if self.destinations.sends(host) { self.idle(&mut rng) } else { FOR_EVER };
        Source { host, rng, due: Cycle(phase + idle) }
    }

    /// The next packet of `source`, if it has been created by `now`.
    #[inline]
    pub fn next(&self, source: &mut Source, now: Cycle) -> Option<Arrival> {
        let created = source.due;
        if created > now {
            return None;
        }
        let rng = &mut source.rng;
        let destination = self.destinations.pick(source.host, rng) as u16;
        let lane = Lane(below(self.switch.lanes, rng) as u8);
        let bytes = self.lengths.pick(rng);
        let words = self.switch.words(bytes);
        source.due = created + words as u64 + self.idle(rng);
        Some(Arrival { created, destination, bytes: bytes as u16, words: words as u16, lane })
    }

    #[inline]
    fn idle(&self, rng: &mut Rng) -> u64 {
        (rng.sample::<f64, _>(Exp1) * self.idle_scale).min(FOR_EVER as f64) as u64
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::scenario::PacketSizes;

    use super::*;

    const CYCLES: u64 = 4_000_000;

    fn packets(load: f64) -> Vec<Arrival> {
        let packet = PacketSizes { min: 24, max: 200 };
        let traffic = Traffic { load, packet, ..Traffic::default() };
        let arrivals = Arrivals::new(&traffic, &SwitchConfig::default(), 1);
        let mut source = arrivals.source(0);
        std::iter::from_fn(|| arrivals.next(&mut source, Cycle(CYCLES))).collect()
    }

    #[test]
    fn load_is_the_share_of_words_offered() {
        for load in [0.0, 0.1, 0.5, 0.95] {
            let words: u64 = packets(load).iter().map(|packet| u64::from(packet.words)).sum();
            assert!((words as f64 / CYCLES as f64 - load).abs() < 0.002, "{words} at {load}");
        }
    }

    #[test]
    fn full_load_is_back_to_back() {
        let abut = |pair: &[Arrival]| pair[0].created + pair[0].words.into() == pair[1].created;
        assert!(packets(1.0).windows(2).all(abut));
    }
}
