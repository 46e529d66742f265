//! Why pairs of hosts cannot reach each other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::sources::Departure;
use crate::{Address, Topology};

/// Why a switch does not pass a packet on towards its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The source's own link has failed.
    Unplugged,
    /// The source's own table drops the service level.
    NotSent,
    /// The forwarding table has no port for the LID.
    NoRoute,
    /// It names this port, which has no working link.
    DeadEnd(u8),
    /// It names this port, whose host does not have the LID.
    WrongHost(u8),
    /// It names this port, which leads back to the switch sooner or later.
    Circle(u8),
    /// The SL-to-lane table drops the service level on its way to this port.
    Dropped(u8),
}

/// Where a packet is lost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Loss {
    pub switch: usize,
    pub cause: Cause,
}

/// The pairs that are lost at one switch for one cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The switch's index.
    pub switch: usize,
    /// What happens there.
    pub cause: Cause,
    /// How many ordered pairs it happens to.
    pub pairs: u64,
    /// The source of one of them.
    pub source: usize,
    /// Its destination.
    pub destination: usize,
    /// The address that fails.
    pub address: Address,
}

impl Fault {
    /// What happens to the pair that it names, for people to read.
    pub fn describe(&self, topology: &Topology) -> String {
        let [source, destination] =
            [self.source, self.destination].map(|host| &topology.hosts[host].name);
        let (switch, Address { dlid, sl, .. }) =
            (&topology.switches[self.switch].name, self.address);
        let sends = |port, so| format!("{switch} sends LID {dlid} to port {port}, which {so}");
        let cause = match self.cause {
            Cause::Unplugged => format!("its link to {switch} has failed"),
            Cause::NotSent => format!("its own table drops SL {sl}"),
            Cause::NoRoute => format!("{switch} has no route to LID {dlid}"),
            Cause::DeadEnd(port) => sends(port, "has no link"),
            Cause::WrongHost(port) => sends(port, "leads to another host"),
            Cause::Circle(port) => sends(port, "leads back to it"),
            Cause::Dropped(port) => format!("{switch} drops SL {sl} on its way to port {port}"),
        };
        format!("{source} to {destination}: {cause}")
    }
}

/// The faults found so far.
pub(super) struct Faults {
    found: BTreeMap<Loss, Fault>,
    /// By group: the last destination that it missed, so that a pair counts once.
    missed: Vec<Option<usize>>,
}

impl Faults {
    pub fn new(groups: usize) -> Self {
        Self { found: BTreeMap::new(), missed: vec![None; groups] }
    }

    pub fn note(&mut self, departure: &Departure, destination: usize, loss: Loss) {
        let &Departure { address, group, source, hosts, .. } = departure;
        if self.missed[group].replace(destination) != Some(destination) {
            let Loss { switch, cause } = loss;
            let first = Fault { switch, cause, pairs: 0, source, destination, address };
            self.found.entry(loss).or_insert(first).pairs += hosts;
        }
    }

    pub fn ranked(self) -> Vec<Fault> {
        self.found.into_values().sorted_by_key(|fault| Reverse(fault.pairs)).collect()
    }
}
