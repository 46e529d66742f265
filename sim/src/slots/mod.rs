//! The slot model: the textbook crossbar, with one cell a slot, unbounded queues and no pipeline.

mod cells;
mod coins;
mod queueing;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::Scenario;

use self::coins::Coins;
use self::queueing::Queueing;
use crate::arbiter::{Arbiter, Match};
use crate::run::Simulation;
use crate::stats::Stats;

/// With more cells waiting a run is saturated, and stops keeping their arrival times.
const MOST_TIMED_CELLS: u64 = 1 << 22;

/// In each slot cells arrive, the arbiter matches, and the matched cells leave.
pub(crate) struct Crossbar<const W: usize> {
    now: Cycle,
    arrivals: Coins<W>,
    queueing: Queueing<W>,
    arbiter: Box<dyn Arbiter<W>>,
    matches: Vec<Match>,
    stats: Stats,
}

impl<const W: usize> Crossbar<W> {
    pub fn new(scenario: &Scenario, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let Scenario { switch, traffic, run, .. } = scenario;
        let queueing = Queueing::new(scenario, arbiter.sight());
        let senders = queueing.senders();
        Self {
            now: Cycle(0),
            arrivals: Coins::new(senders, traffic.load, run.seed),
            queueing,
            arbiter,
            matches: Vec::with_capacity(switch.ports),
            stats: Stats::new(run, senders.len()),
        }
    }

    fn slot(&mut self) {
        let Self { now, stats, .. } = self;
        let inputs = self.arrivals.toss();
        self.queueing.arrive(inputs, *now);

        self.matches.clear();
        if !self.queueing.requests().outputs().is_empty() {
            self.arbiter.choose(self.queueing.requests(), &mut self.matches);
        }
        if stats.window.contains(*now) {
            self.queueing.depart(&self.matches, *now, |wait| stats.latency.record(wait));
        } else {
            self.queueing.depart(&self.matches, *now, drop);
        }

        let (arrived, departed) = (inputs.len() as u64, self.matches.len() as u64);
        stats.created.add_at(*now, arrived);
        stats.delivered.add_at(*now, departed);
        stats.counts.injected += arrived;
        stats.counts.delivered += departed;
        if !stats.overflowed && stats.counts.injected - stats.counts.delivered > MOST_TIMED_CELLS {
            stats.overflowed = true;
            self.queueing.cells().forget_times();
        }
    }
}

impl<const W: usize> Simulation for Crossbar<W> {
    fn run_until(&mut self, end: Cycle) {
        while self.now < end {
            self.slot();
            self.now = self.now + 1;
        }
    }

    fn finish(mut self) -> Stats {
        self.stats.counts.in_flight = self.queueing.cells().total();
        self.stats.counts.word_hops = self.stats.counts.delivered;
        self.stats
    }
}
