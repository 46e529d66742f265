//! Addresses for routings that keep each pair of hosts to a class of lanes.

use crosslane_spec::{Lane, Lid, SwitchConfig};

use crate::addressing::levels;
use crate::{Address, Addressing, SharedBy, Topology};

/// Which of a host's LIDs a class uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lids {
    First,
    OneEach,
}

/// The lanes are dealt out to the classes in turn, so with one each, class *v* has SL *v*.
pub(super) struct Classes {
    /// By destination host and source switch. A host that is unplugged has none.
    of_pairs: Vec<Vec<u8>>,
    /// By class: its lanes, each with its service level.
    levels: Vec<Vec<(Lane, u8)>>,
    /// By host: its switch and its first LID.
    hosts: Vec<(usize, Lid)>,
    lids: Lids,
}

impl Classes {
    pub fn new(
        topology: &Topology,
        switch: &SwitchConfig,
        count: usize,
        of_pairs: Vec<Vec<u8>>,
        lids: Lids,
    ) -> Self {
        let all = levels(switch);
        let dealt = |class| all.iter().copied().skip(class).step_by(count).collect();
        let hosts = topology.hosts.iter().map(|host| (host.end.switch, host.lid)).collect();
        Self { of_pairs, levels: (0..count).map(dealt).collect(), hosts, lids }
    }
}

impl Addressing for Classes {
    fn choices(&self) -> usize {
        self.levels[0].len()
    }

    fn address(&self, source: usize, destination: usize, choice: usize) -> Address {
        let ((switch, _), (_, Lid(first))) = (self.hosts[source], self.hosts[destination]);
        let class = self.of_pairs[destination].get(switch).copied().unwrap_or(0);
        let levels = &self.levels[usize::from(class)];
        // Where a class has a lane less, which of its lanes comes twice varies by destination.
        let (lane, sl) = levels[(choice + destination) % levels.len()];
        let offset = if self.lids == Lids::OneEach { class.into() } else { 0 };
        Address { dlid: Lid(first + offset), sl, lane }
    }

    fn lanes(&self) -> u16 {
        self.levels.iter().flatten().map(|(lane, _)| 1 << lane.0).sum()
    }

    fn shared_by(&self) -> SharedBy {
        SharedBy::Switch
    }
}
