//! When the hosts of the switch model create packets.

use std::sync::Arc;

use crosslane_fabric::{Address, Addressing, Fabric, Host};
use crosslane_spec::scenario::{Model, Scenario};
use crosslane_spec::{Cycle, Lane, Lid, SettingError, SwitchConfig};
use rand::{Rng as _, RngCore};
use rand_distr::Exp1;

use super::{Burst, Destinations, Lengths};
use crate::random::{Rng, Stream, below};

/// Longer than any run, and short enough to add to any cycle.
const FOR_EVER: u64 = 1 << 50;
/// The bits of a fraction of a cycle.
const FRACTION: u32 = u16::BITS;

/// A packet that a host has to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// When the host created it.
    pub created: Cycle,
    /// The index of the host that it is for.
    pub destination: u16,
    /// The address that it is sent to.
    pub dlid: Lid,
    /// Bytes from LRH to ICRC.
    pub bytes: u16,
    /// Cycles that it occupies a link of full rate.
    pub words: u16,
    /// Its service level.
    pub sl: u8,
    /// The lane on its source's link.
    pub lane: Lane,
}

/// The process that all hosts follow: each packet takes its own words, and a geometric idle time
/// follows each burst.
#[derive(Clone)]
pub struct Arrivals {
    switch: SwitchConfig,
    destinations: Destinations,
    lengths: Lengths,
    addressing: Arc<dyn Addressing>,
    choices: usize,
    /// By host: the rate of its link.
    links: Vec<f64>,
    mean_words: f64,
    seed: u64,
}

/// One host's place in the process.
#[derive(Clone, Debug)]
pub struct Source {
    host: u16,
    rng: Rng,
    /// An exponential time of this mean, rounded down, is the idle time.
    idle_scale: f64,
    burst: Burst,
    due: Cycle,
    /// What `due` was rounded down by.
    fraction: u16,
    /// The fractions of a cycle that a word takes on the host's link.
    pace: u32,
}

impl Source {
    /// When the next packet is created.
    pub fn due(&self) -> Cycle {
        self.due
    }

    /// The index of its host.
    pub fn host(&self) -> usize {
        self.host.into()
    }

    /// Lets the time of `words` on the host's link pass, and then `idle` cycles.
    #[inline]
    fn advance(&mut self, words: usize, idle: u64) {
        let time = words as u64 * u64::from(self.pace) + u64::from(self.fraction);
        (self.due, self.fraction) = (self.due + (time >> FRACTION) + idle, time as u16);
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
    /// The process of a checked scenario's traffic, if that suits the hosts of its `fabric`.
    pub fn new(scenario: &Scenario, fabric: &Fabric) -> Result<Self, SettingError> {
        let (Scenario { switch, traffic, run, .. }, topology) = (scenario, &fabric.topology);
        traffic.check_hosts(topology.hosts.len(), Model::Switch)?;
        let addressing = fabric.routes.addressing.clone();
        if addressing.choices() == 0 {
            let cause = "drops every service level, so hosts have no lane to send on";
            return Err(SettingError::new("lanes.sl_to_lane", cause, "give one a lane below 15"));
        }
        let rate = |host: &Host| topology.link(host.end).map_or(0.0, |link| link.rate);
        let links = Vec::from_iter(topology.hosts.iter().map(rate));
        let lengths = Lengths::new(&traffic.packet);
        Ok(Self {
            switch: switch.clone(),
            destinations: Destinations::with_links(traffic, &links, false, run.seed),
            mean_words: lengths.mean(|bytes| switch.words(bytes)),
            lengths,
            choices: addressing.choices(),
            addressing,
            links,
            seed: run.seed,
        })
    }

    /// The words a cycle that the links of the hosts that send can carry.
    pub fn capacity(&self) -> f64 {
        self.destinations.capacity()
    }

    /// Whether some host is offered more than its link carries, which nothing can keep up with.
    pub fn overloads_a_host(&self) -> bool {
        self.destinations.overloads_a_host()
    }

    /// The words of the mean packet.
    pub fn mean_words(&self) -> f64 {
        self.mean_words
    }

    /// A bit for each lane that packets take.
    pub fn lanes(&self) -> u16 {
        self.addressing.lanes()
    }

    /// The start of the process for `host`.
    pub fn source(&self, host: usize) -> Source {
        let (mut rng, rate) = (Stream::Host(host).rng(self.seed), self.links[host]);
        // Hosts that sent equal packets in step would flatter the scheduler.
        let phase = below(self.mean_words as usize, &mut rng);
        let mean_idle = self.mean_words * self.destinations.mean_pause(host) / rate;
        let mut source = Source {
            host: host as u16,
            rng,
            idle_scale: mean_idle.recip().ln_1p().recip(),
            burst: Burst::default(),
            due: Cycle(0),
            fraction: 0,
            pace: (f64::from(1 << FRACTION) / rate).ceil() as u32,
        };
        let idle = source.idle();
        source.advance(phase, idle);
        source
    }

    /// The next packet of `source`, if it has been created by `now`.
    #[inline(always)]
    pub fn next(&self, source: &mut Source, now: Cycle) -> Option<Arrival> {
        let created = source.due;
        if created > now {
            return None;
        }
        let (host, rng) = (source.host(), &mut source.rng);
        let destination = self.destinations.pick(host, &mut source.burst, rng);
        let packet = self.packet(created, host, destination, usize::MAX, rng);
        let idle = if source.burst.goes_on() { 0 } else { source.idle() };
        source.advance(packet.words.into(), idle);
        Some(packet)
    }

    /// The rate of a host's link.
    pub(super) fn link(&self, host: usize) -> f64 {
        self.links[host]
    }

    /// A packet with a random one of the addresses, and of the sizes, cut to `most` bytes.
    #[inline(always)]
    pub(super) fn packet(
        &self,
        created: Cycle,
        host: usize,
        destination: usize,
        most: usize,
        rng: &mut impl RngCore,
    ) -> Arrival {
        let Address { dlid, sl, lane } =
            self.addressing.address(host, destination, below(self.choices, rng));
        let bytes = self.lengths.pick(rng).min(most);
        let words = self.switch.words(bytes);
        let (destination, bytes, words) = (destination as u16, bytes as u16, words as u16);
        Arrival { created, destination, dlid, bytes, words, sl, lane }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CYCLES: u64 = 8_000_000;

    fn packets(load: f64, sizes: &str, burst: u32) -> Vec<Arrival> {
        packets_at(1.0, load, sizes, burst)
    }

    fn packets_at(rate: f64, load: f64, sizes: &str, burst: u32) -> Vec<Arrival> {
        let text = format!("[traffic]\nload = {load}\npacket = '{sizes}'\nburst = {burst}");
        let scenario = Scenario::from_toml(&text).unwrap();
        let mut fabric = Fabric::new(&scenario).unwrap();
        fabric.topology.switches[0].links[0].as_mut().unwrap().rate = rate;
        let arrivals = Arrivals::new(&scenario, &fabric).unwrap();
        assert_eq!(arrivals.capacity(), scenario.switch.ports as f64 - 1.0 + rate);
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
    fn load_follows_the_link_of_the_host() {
        for (load, tolerance) in [(1.0, 0.0001), (0.4, 0.005)] {
            let packets = packets_at(0.5625, load, "24..200", 1);
            let words: u64 = packets.iter().map(|packet| u64::from(packet.words)).sum();
            assert!((words as f64 / CYCLES as f64 / 0.5625 / load - 1.0).abs() < tolerance);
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
