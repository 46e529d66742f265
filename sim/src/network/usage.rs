//! The tallies behind a [`Survey`].

use std::ops::Range;

use crosslane_fabric::{End, Topology};
use crosslane_spec::Cycle;

use crate::capture::Node;
use crate::stats::Window;
use crate::survey::{Interval, LinkUse, Survey};

/// Cycles between two looks for stalls. It is prime, so as not to beat with the packets.
pub(super) const SAMPLING: u64 = 61;
const MOST_INTERVALS: usize = 256;
/// An interval has at least 2 to this power of cycles.
const FINEST: u32 = 7;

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
    /// Intervals of 2 to the power of `scale` cycles, which grows with the run.
    timeline: Vec<Tally>,
    scale: u32,
}

impl Usage {
    pub fn new(topology: &Topology, window: Window) -> Self {
        let tallies = |count| vec![Tally::default(); count];
        Self {
            window,
            outputs: topology.switches.iter().map(|switch| tallies(switch.links.len())).collect(),
            hosts: tallies(topology.hosts.len()),
            timeline: tallies(MOST_INTERVALS),
            scale: FINEST,
        }
    }

    pub fn send(&mut self, at: Cycle, end: End, words: u64) {
        self.link(Origin::Switch(end)).words += self.window.overlap(at..at + words);
    }

    pub fn note_host(&mut self, at: Cycle, node: Node, host: usize, words: u64) {
        match node {
            Node::Switch => self.hosts[host].words += self.window.overlap(at..at + words),
            Node::Host => self.spread(at..at + words, |interval, words| interval.words += words),
        }
    }

    /// Counts the links from these origins as stalled `during` some cycles.
    pub fn stall(&mut self, during: Range<Cycle>, stalled: impl Iterator<Item = Origin>) {
        let measured = self.window.overlap(during.clone());
        let links = stalled.map(|origin| self.link(origin).stalled += measured).count() as u64;
        // A quiet spell may reach far past the end of a workload, and must not stretch the timeline.
        if links > 0 {
            self.spread(during, |interval, cycles| interval.stalled += links * cycles);
        }
    }

    pub fn merge(mut self, mut other: Self) -> Self {
        while self.scale != other.scale {
            if self.scale < other.scale { self.coarsen() } else { other.coarsen() }
        }
        self.tallies().zip(other.tallies()).for_each(|(ours, theirs)| ours.add(*theirs));
        self
    }

    /// `capacity` is the words a cycle that the hosts that send could offer.
    pub fn survey(mut self, topology: &Topology, capacity: f64) -> Survey {
        let (cycles, end) = (self.window.cycles().max(1) as f64, self.window.end().0);
        self.reach(Cycle(end));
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
        let starts = (0..end).step_by(1 << self.scale);
        let timeline = starts.zip(&self.timeline).map(|(start, tally)| {
            let end = end.min(start + (1 << self.scale));
            let cycles = (end - start) as f64;
            let stalled = tally.stalled as f64 / links / cycles;
            Interval { end, accepted: tally.words as f64 / capacity / cycles, stalled }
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
        self.outputs.iter_mut().flatten().chain(&mut self.hosts).chain(&mut self.timeline)
    }

    /// Gives each interval its part of some cycles.
    fn spread(&mut self, cycles: Range<Cycle>, mut add: impl FnMut(&mut Tally, u64)) {
        let (mut next, end) = (cycles.start.0, cycles.end.min(self.window.end()));
        self.reach(end);
        while next < end.0 {
            let index = next >> self.scale;
            let stop = end.0.min((index + 1) << self.scale);
            add(&mut self.timeline[index as usize], stop - next);
            next = stop;
        }
    }

    fn reach(&mut self, end: Cycle) {
        while end.0 > (MOST_INTERVALS as u64) << self.scale {
            self.coarsen();
        }
    }

    fn coarsen(&mut self) {
        let fine = std::mem::replace(&mut self.timeline, vec![Tally::default(); MOST_INTERVALS]);
        (0..MOST_INTERVALS).for_each(|index| self.timeline[index / 2].add(fine[index]));
        self.scale += 1;
    }
}
