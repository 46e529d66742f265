//! What tables do with every packet that a host may send: whether it arrives, how far it goes,
//! which links it loads, and whether lanes can wait for each other in a circle.
//!
//! All packets with one LID and service level leave a switch by the same port, so the work is
//! one pass over the switches for each address, and not a walk for each pair of hosts.

mod faults;
mod lanes;
mod paths;
mod sources;
#[cfg(test)]
mod tests;
mod waits;

use std::collections::BTreeMap;
use std::sync::Arc;

use crosslane_spec::tables::Tables;
use crosslane_spec::{Lane, Queues, SwitchConfig};

pub use faults::{Cause, Fault};

use crate::addressing::OneLevel;
use crate::{End, Fabric, Routes, Topology};
use faults::Faults;
use lanes::LaneTables;
use paths::Paths;
use sources::Sources;

/// What a check finds.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// Ordered pairs of hosts between which some address loses its packets.
    pub unreachable: u64,
    /// Where and why, the most pairs first. Each pair counts in one.
    pub faults: Vec<Fault>,
    /// How many paths arrive over each number of links, both host links included. A pair has a
    /// path for each LID that it uses.
    pub hops: BTreeMap<usize, u64>,
    /// By switch and port index: the pairs whose packets leave there and arrive. A pair is shared
    /// evenly among its addresses.
    pub load: Vec<Vec<f64>>,
    /// Lanes out of ports, of which each can wait for the next and the last for the first.
    pub credit_loop: Option<Vec<(End, Lane)>>,
}

impl Findings {
    /// Checks `routes`. Switches without SL-to-lane tables have those of `switch` after reset.
    pub fn of(topology: &Topology, routes: &Routes, switch: &SwitchConfig) -> Self {
        let sources = Sources::new(topology, routes);
        let mut paths = Paths::new(topology, routes, switch);
        let mut faults = Faults::new(sources.groups.len());
        let (mut departures, mut hops) = (Vec::new(), Vec::new());
        for destination in 0..topology.hosts.len() {
            sources.list(destination, &mut departures);
            for alike in departures.chunk_by(|one, next| one.header() == next.header()) {
                paths.aim(destination, alike[0].address);
                for departure in alike {
                    let end = topology.hosts[departure.source].end;
                    match paths.follow(end, departure.address.lane, departure.hosts) {
                        Ok(length) if departure.is_new_lid => {
                            hops.resize(hops.len().max(length + 1), 0);
                            hops[length] += departure.hosts;
                        }
                        Ok(_) => {}
                        Err(loss) => faults.note(departure, destination, loss),
                    }
                }
                paths.settle();
            }
        }
        if switch.queues == Queues::Fifo {
            paths.waits.share_fifos();
        }
        let (faults, choices) = (faults.ranked(), routes.addressing.choices() as f64);
        let shared = |load: &Vec<u64>| load.iter().map(|&paths| paths as f64 / choices).collect();
        Self {
            unreachable: faults.iter().map(|fault| fault.pairs).sum(),
            faults,
            hops: hops.into_iter().enumerate().filter(|&(_, paths)| paths > 0).collect(),
            load: paths.load.iter().map(shared).collect(),
            credit_loop: paths.waits.find_loop(),
        }
    }

    /// Whether every host reaches every other, and nothing can deadlock.
    pub fn is_sound(&self) -> bool {
        self.unreachable == 0 && self.credit_loop.is_none()
    }

    /// The links of the longest path, if any path arrives.
    pub fn max_hops(&self) -> Option<usize> {
        self.hops.keys().next_back().copied()
    }

    /// The links of the mean path, likewise.
    pub fn mean_hops(&self) -> Option<f64> {
        let links: u64 = self.hops.iter().map(|(&length, paths)| length as u64 * paths).sum();
        let paths: u64 = self.hops.values().sum();
        (paths > 0).then(|| links as f64 / paths as f64)
    }
}

impl Fabric {
    /// Follows every address of every pair of hosts through the tables.
    pub fn check(&self) -> Findings {
        Findings::of(&self.topology, &self.routes, &self.switch_config(0))
    }

    /// Whether the forwarding tables have a credit loop if every packet takes the same lane.
    pub fn loops_on_one_lane(&self) -> bool {
        let bare = |tables: &Tables| Tables { lanes: None, ..tables.clone() };
        let routes = Routes {
            tables: self.routes.tables.iter().map(bare).collect(),
            addressing: Arc::new(OneLevel(self.routes.addressing.clone())),
        };
        Findings::of(&self.topology, &routes, &SwitchConfig::default()).credit_loop.is_some()
    }

    /// One more than the highest lane that a table or an address names.
    pub fn lanes_needed(&self) -> usize {
        let tables = LaneTables::new(&self.topology, &self.routes, &self.switch_config(0));
        tables.lanes().max((u16::BITS - self.routes.addressing.lanes().leading_zeros()) as usize)
    }
}
