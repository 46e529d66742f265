//! What senders send: the scenario's traffic, odd packets, and packets that break a rule.

use crosslane_sim::random::Rng;
use crosslane_sim::traffic::{Burst, Destinations, Lengths};
use crosslane_spec::packet::{
    self, ICRC_BYTES, LARGEST_VL15, LENGTH_UNIT, LRH_BYTES, Lrh, NextHeader,
};
use crosslane_spec::scenario::{Scenario, Stimulus};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};
use rand::seq::IndexedRandom;
use rand::{Rng as _, RngCore};
use strum::VariantArray;

/// A way to break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Mischief {
    /// LVer is not 0.
    Version,
    /// PktLen is out of range.
    Length,
    /// On a lane that the switch lacks.
    DeadLane,
    /// To a LID outside the table.
    NoRoute,
    /// Whatever the credit.
    Overrun,
    /// Ends early.
    Short,
    /// Stops without an end, early or not.
    Unfinished,
    /// Goes on past its PktLen.
    Long,
    /// Ends as bad.
    Bad,
    /// Random in its header, its length and its end.
    Garbage,
    /// Ends early, and another packet starts at once.
    Crowded,
}

/// A packet that waits for credit. Its lane, unless that is VL15, is chosen when it starts.
#[derive(Clone, Copy)]
pub struct Plan {
    pub lrh: Lrh,
    /// An ordinary packet's SL is its lane.
    pub keeps_sl: bool,
    pub mischief: Option<Mischief>,
}

pub struct Packets {
    pub config: SwitchConfig,
    shares: Stimulus,
    destinations: Destinations,
    lengths: Lengths,
}

impl Packets {
    pub fn new(scenario: &Scenario) -> Self {
        let (traffic, ports) = (&scenario.traffic, scenario.switch.ports);
        Self {
            config: scenario.switch.clone(),
            shares: scenario.cosim.clone(),
            destinations: Destinations::new(traffic, ports, false, scenario.run.seed),
            lengths: Lengths::new(&traffic.packet),
        }
    }

    pub fn sends(&self, port: Port) -> bool {
        self.destinations.load(self.host(port)) > 0.0
    }

    /// Port 0 sends as port 1 does.
    fn host(&self, port: Port) -> usize {
        port.index() % self.config.ports
    }

    pub fn plan(&self, port: Port, burst: &mut Burst, rng: &mut Rng) -> Plan {
        let destination = self.destinations.pick(self.host(port), burst, rng);
        let mut lrh = Lrh {
            dlid: Lid(Port::at(destination).0.into()),
            slid: Lid(port.0.into()),
            length: (self.lengths.pick(rng) / LENGTH_UNIT) as u16,
            ..Lrh::default()
        };
        let odd = rng.random_bool(self.shares.odd_packets);
        if odd {
            self.make_odd(&mut lrh, rng);
        }
        let naughty = rng.random_bool(self.shares.bad_packets);
        let mischief = naughty.then(|| one_of(Mischief::VARIANTS, rng));
        match mischief {
            Some(Mischief::Version) => lrh.version = rng.random_range(1..16),
            Some(Mischief::Length) => {
                let (least, most) = self.lengths_of(lrh.next);
                lrh.length = one_of(&[0, least - 1, most + 1, Lrh::MAX_LENGTH], rng);
            }
            Some(Mischief::Garbage) => {
                // Some of it gets past the first checks.
                let noise = Lrh { slid: lrh.slid, ..Lrh::parse(rng.random()) };
                let plausible = Lrh { version: 0, length: noise.length % 128, ..noise };
                lrh = one_of(&[noise, plausible, Lrh { dlid: lrh.dlid, ..plausible }], rng);
            }
            Some(Mischief::NoRoute) => {
                // The next power of two would hit a good entry, if high bits were ignored.
                let lids = self.config.lids;
                let alias = lids.next_power_of_two().min(0xC000) + usize::from(lrh.dlid.0);
                lrh.dlid = Lid(one_of(&[0, lids, alias, 0xFFFF], rng) as u16);
            }
            _ => {}
        }
        Plan { lrh, keeps_sl: odd || mischief == Some(Mischief::Garbage), mischief }
    }

    /// Cycles from one packet's start to the next's.
    pub fn interval(&self, port: Port, burst: Burst, words: usize, rng: &mut Rng) -> u64 {
        let pause =
            if burst.goes_on() { 0.0 } else { self.destinations.mean_pause(self.host(port)) };
        let idle = words as f64 * pause * rng.random_range(0.0..2.0);
        let gap =
            if rng.random_bool(self.shares.gaps) { rng.random_range(1..=2 * SPACING) } else { 0 };
        (words as u64 + u64::from(idle as u32) + gap).max(SPACING)
    }

    fn make_odd(&self, lrh: &mut Lrh, rng: &mut Rng) {
        lrh.next = one_of(NextHeader::VARIANTS, rng);
        lrh.sl = rng.random_range(0..packet::SERVICE_LEVELS as u8);
        let (least, most) = self.lengths_of(lrh.next);
        let lengths =
            [least, rng.random_range(least..=least + 32), rng.random_range(least..=most), most];
        lrh.length = one_of(&lengths, rng);
        let lids = [lrh.dlid.0, lrh.dlid.0, lrh.slid.0, managed_lid(&self.config, rng) as u16];
        lrh.dlid = Lid(one_of(&lids, rng));
        if self.config.multicast > 0 && rng.random() {
            lrh.dlid = Lid(Lid::FIRST_MULTICAST.0 + managed_group(&self.config, rng) as u16);
        }
        if self.config.vl15 && rng.random_ratio(1, 4) {
            self.make_urgent(lrh, rng);
        }
    }

    /// Most of these keep VL15's rules.
    fn make_urgent(&self, lrh: &mut Lrh, rng: &mut Rng) {
        lrh.lane = Lane::VL15;
        lrh.dlid = one_of(&[lrh.dlid, lrh.dlid, Lid::PERMISSIVE], rng);
        if rng.random_ratio(7, 8) {
            let (least, _) = self.lengths_of(NextHeader::Local);
            let most = (LARGEST_VL15 / LENGTH_UNIT) as u16;
            lrh.next = NextHeader::Local;
            lrh.length =
                one_of(&[least, least, rng.random_range(least..most), most, most + 1], rng);
        }
    }

    fn lengths_of(&self, next: NextHeader) -> (u16, u16) {
        [next.smallest_packet(), self.config.largest_packet()]
            .map(|bytes| (bytes / LENGTH_UNIT) as u16)
            .into()
    }
}

/// One of the few LIDs that both the manager and the senders use: the table's ends.
pub fn managed_lid(config: &SwitchConfig, rng: &mut Rng) -> usize {
    if rng.random_bool(0.9) {
        rng.random_range(0..=config.ports + 1)
    } else {
        config.lids - rng.random_range(0..2)
    }
}

/// The LID that a port sends to when it fills its buffer: its own, or port 1's from port 0.
pub fn home_lid(config: &SwitchConfig, port: Port) -> Lid {
    Lid(config.number_of(port).max(1) as u16)
}

/// One of the few groups that both use: the table's ends, and now and then one past it.
pub fn managed_group(config: &SwitchConfig, rng: &mut Rng) -> usize {
    let last = config.multicast.saturating_sub(1);
    one_of(&[0, 0, 0, last, last, last, last + 1], rng)
}

pub fn one_of<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    *choices.choose(rng).expect("there are choices")
}

/// `size` random bytes under this header, with its ICRC if they reach that far.
pub fn fill(lrh: Lrh, size: usize, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = vec![0; size];
    rng.fill_bytes(&mut bytes);
    // Reserved bits are random too, as a switch must pass them on and not read them.
    let reserved = [0, 0x0C, 0, 0, 0xF8, 0, 0, 0];
    for ((byte, field), reserved) in bytes.iter_mut().zip(lrh.to_bytes()).zip(reserved) {
        *byte = *byte & reserved | field;
    }
    // Few packets come in already marked, so that most marks show.
    if let Some(byte) = lrh.next.fecn_byte().and_then(|at| bytes.get_mut(at))
        && rng.random_ratio(15, 16)
    {
        *byte &= !packet::FECN;
    }
    if let Some(whole) = bytes.get_mut(..lrh.bytes()).filter(|whole| whole.len() > LRH_BYTES)
        && let Some((covered, place)) = whole.split_last_chunk_mut::<ICRC_BYTES>()
        && let Some(icrc) = packet::icrc(covered)
    {
        *place = icrc;
    }
    bytes
}
