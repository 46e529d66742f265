//! What a host writes in a header, so that the tables take the packet where it is to go.

use std::sync::Arc;

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::{Lane, Lid, SwitchConfig};
use itertools::Itertools;

use crate::Topology;

/// The fields of a header that decide its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// One of the destination's LIDs.
    pub dlid: Lid,
    /// The service level.
    pub sl: u8,
    /// The lane on the source's own link.
    pub lane: Lane,
}

/// Which sources have the same addresses for every destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedBy {
    /// All of them.
    Fabric,
    /// Those that are plugged into one switch.
    Switch,
    /// Each may have its own.
    Host,
}

/// The addresses that a routing allows between two hosts.
pub trait Addressing: Send + Sync {
    /// How many each pair has. Hosts spread their packets evenly over them.
    fn choices(&self) -> usize;

    /// One of them.
    fn address(&self, source: usize, destination: usize, choice: usize) -> Address;

    /// A bit for each lane that an address may name.
    fn lanes(&self) -> u16;

    /// A check follows one source for all that share its addresses, so the wider the faster.
    fn shared_by(&self) -> SharedBy {
        SharedBy::Host
    }
}

/// Each lane that has a service level after reset, with the lowest of them.
pub(crate) fn levels(switch: &SwitchConfig) -> Vec<(Lane, u8)> {
    let levels = (0..SERVICE_LEVELS as u8).filter_map(|sl| Some((switch.default_lane(sl)?, sl)));
    levels.unique_by(|&(lane, _)| lane).sorted().collect()
}

/// The LIDs of another addressing, all with SL 0.
pub(crate) struct OneLevel(pub Arc<dyn Addressing>);

impl Addressing for OneLevel {
    fn choices(&self) -> usize {
        self.0.choices()
    }

    fn address(&self, source: usize, destination: usize, choice: usize) -> Address {
        Address { sl: 0, lane: Lane(0), ..self.0.address(source, destination, choice) }
    }

    fn lanes(&self) -> u16 {
        1
    }

    fn shared_by(&self) -> SharedBy {
        self.0.shared_by()
    }
}

/// For routes that hold on every lane: a host's first LID, and each lane's lowest service level.
pub struct AnyLane {
    lids: Vec<Lid>,
    levels: Vec<(Lane, u8)>,
}

impl AnyLane {
    /// Over the lanes that `switch` gives a service level after reset.
    pub fn new(topology: &Topology, switch: &SwitchConfig) -> Self {
        Self { lids: topology.hosts.iter().map(|host| host.lid).collect(), levels: levels(switch) }
    }
}

impl Addressing for AnyLane {
    fn choices(&self) -> usize {
        self.levels.len()
    }

    fn address(&self, _: usize, destination: usize, choice: usize) -> Address {
        let (lane, sl) = self.levels[choice];
        Address { dlid: self.lids[destination], sl, lane }
    }

    fn lanes(&self) -> u16 {
        self.levels.iter().map(|(lane, _)| 1 << lane.0).sum()
    }

    fn shared_by(&self) -> SharedBy {
        SharedBy::Fabric
    }
}
