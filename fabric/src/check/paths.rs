//! The paths to one address after another. They form a tree, so each switch is looked at once.

use crosslane_spec::tables::NO_ROUTE;
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

use super::faults::{Cause, Loss};
use super::lanes::LaneTables;
use super::waits::Waits;
use crate::{Address, End, Peer, Routes, Topology};

/// The links that a packet has yet to cross, or where it is lost.
type Fate = Result<usize, Loss>;

/// What one switch does with the present address.
#[derive(Clone, Copy)]
struct Visit {
    output: Port,
    peer: Peer,
    /// A bit for each lane on which packets leave.
    lanes: u16,
    /// How they leave the next switch, if they do.
    next: Option<(Port, Lane)>,
    /// Of those that leave. Until it is known, a packet that comes by has gone in a circle.
    fate: Fate,
    /// The sources that send through here.
    sources: u64,
}

pub(super) struct Paths<'a> {
    topology: &'a Topology,
    routes: &'a Routes,
    lanes: LaneTables<'a>,
    destination: usize,
    address: Address,
    /// By switch.
    visits: Vec<Option<Visit>>,
    /// The switches that have a visit, each after the one that it sends to.
    visited: Vec<usize>,
    /// By switch and port index: the sources, summed over every address so far.
    pub load: Vec<Vec<u64>>,
    pub waits: Waits<'a>,
}

impl<'a> Paths<'a> {
    pub fn new(topology: &'a Topology, routes: &'a Routes, switch: &SwitchConfig) -> Self {
        let lanes = LaneTables::new(topology, routes, switch);
        Self {
            topology,
            routes,
            waits: Waits::new(topology, lanes.lanes()),
            lanes,
            destination: 0,
            address: Address { dlid: Lid(0), sl: 0, lane: Lane(0) },
            visits: vec![None; topology.switches.len()],
            visited: Vec::new(),
            load: topology.switches.iter().map(|switch| vec![0; switch.links.len()]).collect(),
        }
    }

    /// Starts on the LID and service level of `address`.
    pub fn aim(&mut self, destination: usize, address: Address) {
        (self.destination, self.address) = (destination, address);
    }

    /// Follows the packets of `sources` hosts, which enter the fabric as those at `entry` do.
    pub fn follow(&mut self, entry: End, lane: Lane, sources: u64) -> Fate {
        let lost = |cause| Err(Loss { switch: entry.switch, cause });
        if self.topology.link(entry).is_none() {
            return lost(Cause::Unplugged);
        }
        if lane == Lane::VL15 {
            return lost(Cause::NotSent);
        }
        let known = self.visited.len();
        let mut fate = self.walk(entry, known);
        self.visited[known..].reverse();
        for &switch in &self.visited[known..] {
            fate = fate.map(|links| links + 1);
            self.visits[switch].as_mut().expect("it was visited").fate = fate;
        }
        let links = fate?;
        self.visit(entry.switch).sources += sources;
        Ok(links + 1)
    }

    /// Adds the present address's paths to the load and to the waits, and forgets them.
    pub fn settle(&mut self) {
        while let Some(switch) = self.visited.pop() {
            let visit = self.visits[switch].take().expect("it was visited");
            self.load[switch][visit.output.index()] += visit.sources;
            if let (Peer::Switch(input), Some((output, lane))) = (visit.peer, visit.next) {
                self.waits.add(input, visit.lanes, output, lane);
                if visit.sources > 0 {
                    self.visit(input.switch).sources += visit.sources;
                }
            }
        }
    }

    /// Visits switches from `input` on, up to a host, a loss or one of the `known` visits. Gives
    /// the fate of a packet that is at the end of the last link.
    fn walk(&mut self, mut input: End, known: usize) -> Fate {
        loop {
            let switch = input.switch;
            let lost = |cause| Loss { switch, cause };
            let earlier = self.visits[switch];
            let mut visit = earlier.map_or_else(|| self.look_up(switch), Ok).map_err(lost)?;
            let lane = self.lanes.between(input, visit.output)[usize::from(self.address.sl)];
            let lane = lane.ok_or(lost(Cause::Dropped(visit.output.0)))?;
            visit.lanes |= 1 << lane.0;
            self.visits[switch] = Some(visit);
            if let Some(&previous) = self.visited[known..].last() {
                self.visit(previous).next = Some((visit.output, lane));
            }
            if earlier.is_some() {
                return visit.fate;
            }
            self.visited.push(switch);
            match visit.peer {
                Peer::Switch(next) => input = next,
                Peer::Host(host) if self.is_addressed(host) => return Ok(0),
                Peer::Host(_) => return Err(lost(Cause::WrongHost(visit.output.0))),
            }
        }
    }

    fn look_up(&self, switch: usize) -> Result<Visit, Cause> {
        let entry = self.routes.tables[switch].forwarding.get(usize::from(self.address.dlid.0));
        let port = entry.filter(|&&port| port != NO_ROUTE && port != 0).ok_or(Cause::NoRoute)?;
        let output = Port(*port);
        let link = self.topology.link(End { switch, port: output }).ok_or(Cause::DeadEnd(*port))?;
        let fate = Err(Loss { switch, cause: Cause::Circle(*port) });
        Ok(Visit { output, peer: link.peer, lanes: 0, next: None, fate, sources: 0 })
    }

    fn is_addressed(&self, host: usize) -> bool {
        host == self.destination
            && self.topology.hosts[host].lids().any(|lid| lid == self.address.dlid)
    }

    fn visit(&mut self, switch: usize) -> &mut Visit {
        self.visits[switch].as_mut().expect("it was visited")
    }
}
