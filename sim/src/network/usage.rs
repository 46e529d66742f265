//! The tallies behind a [`Survey`].

use std::ops::Range;

use crosslane_fabric::{End, Topology};
use crosslane_spec::Cycle;

use crate::capture::Node;
use crate::stats::{Series, Window};
use crate::survey::{Interval, LinkUse, Survey};

/// Cycles between two looks for stalls. It is prime, so as not to beat with the packets.
pub(super) const SAMPLING: u64 = 61;

/// Words, and cycles stalled.
#[derive(Clone, Copy, Default)]
struct Tally {
    words: u64,
    stalled: u64,
}

impl Tally {
    fn add(&mut self, more: Self) {
        self.words += more.words;
        self.stalled += more.stalled;
    }
}

/// Where a link starts.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Switch(End),
    Host(usize),
}

#[derive(Clone)]
pub(super) struct Usage {
    pub window: Window,
    /// By switch and port index.
    outputs: Vec<Vec<Tally>>,
    hosts: Vec<Tally>,
    /// Words that reached hosts, and links that were stalled.
    delivered: Series<128, 256>,
    stalled: Series<128, 256>,
}

impl Usage {
    pub fn new(topology: &Topology, window: Window) -> Self {
        let tallies = |count| vec![Tally::default(); count];
        Self {
            window,
            outputs: topology.switches.iter().map(|switch| tallies(switch.links.len())).collect(),
            hosts: tallies(topology.hosts.len()),
            delivered: Series::default(),
            stalled: Series::default(),
        }
    }

    pub fn send(&mut self, at: Cycle, end: End, words: u64) {
        self.link(Origin::Switch(end)).words += self.window.overlap(at..at + words);
    }

    pub fn note_host(&mut self, at: Cycle, node: Node, host: usize, words: u64) {
        match node {
            Node::Switch => self.hosts[host].words += self.window.overlap(at..at + words),
            Node::Host => self.delivered.add(at..self.window.end().min(at + words), 1),
        }
    }

    /// Counts the links from these origins as stalled `during` some cycles.
    pub fn stall(&mut self, during: Range<Cycle>, stalled: impl Iterator<Item = Origin>) {
        let measured = self.window.overlap(during.clone());
        let links = stalled.map(|origin| self.link(origin).stalled += measured).count() as u64;
        // A quiet spell may reach far past the end of a workload, and must not stretch the timeline.
        if links > 0 {
            self.stalled.add(during.start..during.end.min(self.window.end()), links);
        }
    }

    pub fn merge(mut self, mut other: Self) -> Self {
        self.tallies().zip(other.tallies()).for_each(|(ours, theirs)| ours.add(*theirs));
        self.delivered.merge(other.delivered);
        self.stalled.merge(other.stalled);
        self
    }

    /// `capacity` is the words a cycle that the hosts that send could offer.
    pub fn survey(self, topology: &Topology, capacity: f64) -> Survey {
        let (cycles, end) = (self.window.cycles().max(1) as f64, self.window.end());
        let share = |tally: Tally, at: End| LinkUse {
            utilisation: topology
                .link(at)
                .map_or(0.0, |link| (tally.words as f64 / link.rate / cycles).min(1.0)),
            stalled: tally.stalled as f64 / cycles,
        };
        let outputs = self.outputs.iter().enumerate().map(|(switch, ports)| {
            let end = |index| End { switch, port: crosslane_spec::Port::at(index) };
            ports.iter().enumerate().map(|(index, &tally)| share(tally, end(index))).collect()
        });
        let hosts =
            self.hosts.iter().zip(&topology.hosts).map(|(&tally, host)| share(tally, host.end));
        let links = (topology.links().count() + topology.hosts.len()) as f64;
        let [(_, delivered), (_, stalled)] = [self.delivered, self.stalled].map(|it| it.means(end));
        let timeline = delivered.into_iter().zip(stalled).map(|((end, words), (_, stalled))| {
            Interval { end, accepted: words / capacity, stalled: stalled / links }
        });
        Survey { outputs: outputs.collect(), hosts: hosts.collect(), timeline: timeline.collect() }
    }

    fn link(&mut self, origin: Origin) -> &mut Tally {
        match origin {
            Origin::Switch(end) => &mut self.outputs[end.switch][end.port.index()],
            Origin::Host(host) => &mut self.hosts[host],
        }
    }

    fn tallies(&mut self) -> impl Iterator<Item = &mut Tally> {
        self.outputs.iter_mut().flatten().chain(&mut self.hosts)
    }
}
