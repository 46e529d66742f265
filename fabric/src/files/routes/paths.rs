//! The addresses of a real fabric: those that its dumps list for each pair of hosts.

use std::ops::Range;

use crosslane_spec::tables::LevelLanes;
use crosslane_spec::{Lane, Lid};
use itertools::{Itertools, chain, iproduct};

use crate::{Address, Addressing, SharedBy, Topology};

/// The service levels that each host may use for each LID. A pair with none listed uses SL 0.
pub(super) struct PathLevels {
    /// By host.
    lids: Vec<Range<usize>>,
    /// By LID: its host.
    owners: Vec<Option<usize>>,
    /// By LID: a bit for each level that every source may use. It is empty until one is listed.
    shared: Vec<u16>,
    /// The same, by source.
    own: Vec<Vec<u16>>,
}

impl PathLevels {
    pub fn new(Topology { hosts, .. }: &Topology) -> Self {
        let first = |lid: Lid| usize::from(lid.0);
        let lids = hosts.iter().map(|host| first(host.lid)..first(host.lid) + (1 << host.lmc));
        let lids = lids.collect_vec();
        let mut owners = vec![None; lids.iter().map(|lids| lids.end).max().unwrap_or(0)];
        for (host, lids) in lids.iter().enumerate() {
            owners[lids.clone()].fill(Some(host));
        }
        Self { lids, owners, shared: Vec::new(), own: vec![Vec::new(); hosts.len()] }
    }

    /// Lists a path from one host, or from all. Those to a switch or to the source do not count.
    pub fn allow(&mut self, source: Option<usize>, dlid: Lid, sl: u8) {
        let dlid = usize::from(dlid.0);
        if self.owners.get(dlid).is_some_and(|&owner| owner.is_some() && owner != source) {
            let levels = source.map_or(&mut self.shared, |source| &mut self.own[source]);
            levels.resize(self.owners.len(), 0);
            levels[dlid] |= 1 << sl;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows().all(Vec::is_empty)
    }

    /// A bit for each level that some pair uses.
    pub fn used(&self) -> u16 {
        let assumed = u16::from(self.unlisted_pairs().next().is_some());
        self.rows().flatten().fold(assumed, |used, levels| used | levels)
    }

    pub fn unlisted_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let is_shared =
            |host: usize| self.lids[host].clone().any(|lid| bits(&self.shared, lid) != 0);
        let destinations = (0..self.lids.len()).filter(move |&host| !is_shared(host));
        iproduct!(destinations, 0..self.lids.len())
            .map(|(destination, source)| (source, destination))
            .filter(|&(from, to)| from != to && self.listed(from, to).next().is_none())
    }

    /// The LIDs to which no path is listed, of hosts to which some are.
    pub fn unused_lids(&self) -> impl Iterator<Item = usize> {
        let is_used = |&lid: &usize| self.rows().any(|levels| bits(levels, lid) != 0);
        let reached = self.lids.iter().filter(move |&lids| lids.clone().any(|lid| is_used(&lid)));
        reached.cloned().flatten().filter(move |lid| !is_used(lid))
    }

    fn rows(&self) -> impl Iterator<Item = &Vec<u16>> {
        chain!([&self.shared], &self.own)
    }

    fn listed(&self, source: usize, destination: usize) -> impl Iterator<Item = (usize, u8)> {
        self.lids[destination].clone().flat_map(move |lid| {
            levels_in(bits(&self.shared, lid) | bits(&self.own[source], lid))
                .map(move |sl| (lid, sl))
        })
    }

    /// A pair's LIDs and levels.
    fn of_pair(&self, source: usize, destination: usize) -> impl Iterator<Item = (usize, u8)> {
        let is_unlisted = self.listed(source, destination).next().is_none();
        let assumed = self.lids[destination].clone().filter(move |_| is_unlisted);
        chain!(self.listed(source, destination), assumed.map(|lid| (lid, 0)))
    }
}

fn bits(levels: &[u16], lid: usize) -> u16 {
    levels.get(lid).copied().unwrap_or(0)
}

fn levels_in(bits: u16) -> impl Iterator<Item = u8> {
    crosslane_spec::pins::ones(bits.into()).map(|sl| sl as u8)
}

pub(super) struct ListedPaths {
    levels: PathLevels,
    /// By host: its own SL-to-lane table.
    lanes: Vec<LevelLanes>,
    /// The most addresses of any pair. Those with fewer repeat theirs.
    choices: usize,
    shared_by: SharedBy,
    used_lanes: u16,
}

impl ListedPaths {
    pub fn new(levels: PathLevels, lanes: Vec<LevelLanes>) -> Self {
        let hosts = lanes.len();
        let is_shared = levels.own.iter().all(Vec::is_empty) && lanes.iter().all_equal();
        let (shared_by, sources) =
            if is_shared { (SharedBy::Fabric, 1) } else { (SharedBy::Host, hosts) };
        let pairs = iproduct!(0..sources, 0..hosts);
        let choices = pairs.map(|(from, to)| levels.of_pair(from, to).count()).max().unwrap_or(1);
        let used = iproduct!(&lanes, levels_in(levels.used()).collect_vec());
        let used = used.filter_map(|(table, sl)| table[usize::from(sl)]);
        let used_lanes = used.fold(0, |lanes, lane| lanes | 1 << lane.0);
        Self { levels, lanes, choices, shared_by, used_lanes }
    }
}

impl Addressing for ListedPaths {
    fn choices(&self) -> usize {
        self.choices
    }

    fn address(&self, source: usize, destination: usize, choice: usize) -> Address {
        let addresses = || self.levels.of_pair(source, destination);
        let (lid, sl) =
            addresses().nth(choice % addresses().count()).expect("a pair has an address");
        let lane = self.lanes[source][usize::from(sl)].unwrap_or(Lane::VL15);
        Address { dlid: Lid(lid as u16), sl, lane }
    }

    fn lanes(&self) -> u16 {
        self.used_lanes
    }

    fn shared_by(&self) -> SharedBy {
        self.shared_by
    }
}
