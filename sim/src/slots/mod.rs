//! The slot model: the textbook crossbar, with one cell a slot, unbounded queues and no pipeline.

mod cells;
mod coins;
mod inflow;
mod queueing;
#[cfg(test)]
mod tests;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::Scenario;

pub(crate) use self::cells::MOST_TIMES;
use self::inflow::Inflow;
use self::queueing::Queueing;
use crate::arbiter::{Arbiter, Match};
use crate::run::Simulation;
use crate::stats::Stats;

/// In each slot cells arrive, the arbiter matches, and the matched cells leave.
pub(crate) struct Crossbar<const W: usize> {
    now: Cycle,
    inflow: Inflow<W>,
    /// The inflow as it was before the first slot.
    rewound: Inflow<W>,
    queueing: Queueing<W>,
    arbiter: Box<dyn Arbiter<W>>,
    matches: Vec<Match>,
    stats: Stats,
}

impl<const W: usize> Crossbar<W> {
    pub fn new(scenario: &Scenario, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let inflow = Inflow::new(scenario);
        Self {
            now: Cycle(0),
            queueing: Queueing::new(scenario, arbiter.sight(), &inflow),
            arbiter,
            matches: Vec::with_capacity(scenario.switch.ports),
            stats: Stats::new(scenario, inflow.senders()),
            rewound: inflow.clone(),
            inflow,
        }
    }

    fn slot(&mut self) {
        let Self { now, stats, .. } = self;
        if *now == stats.window.start() {
            self.queueing.end_warmup();
        }
        let arrived = self.queueing.arrive(&mut self.inflow, *now);

        self.matches.clear();
        if !self.queueing.requests().outputs().is_empty() {
            self.arbiter.choose(self.queueing.requests(), &mut self.matches);
        }
        if stats.window.contains(*now) {
            self.queueing.depart(&self.matches, *now, |wait| stats.latency.record(wait));
        } else {
            self.queueing.depart(&self.matches, *now, drop);
        }

        let departed = self.matches.len() as u64;
        stats.created.add_at(*now, arrived);
        stats.delivered.add_at(*now, departed);
        stats.counts.injected += arrived;
        stats.counts.delivered += departed;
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
        self.queueing.finish(self.rewound, &mut self.stats);
        self.stats.counts.word_hops = self.stats.counts.delivered;
        self.stats
    }
}
