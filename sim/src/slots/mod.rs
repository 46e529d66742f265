//! The slot model: the textbook crossbar, with one cell a slot, unbounded queues and no pipeline.

mod cells;
mod coins;
mod heads;
mod inflow;
mod queueing;
#[cfg(test)]
mod tests;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::Scenario;
use multiversion::multiversion;

pub(crate) use self::cells::{MOST_TIMES, Time};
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
        let mut stats =
            Stats::new(scenario, scenario.switch.ports, inflow.destinations().capacity());
        stats.overwhelmed = inflow.destinations().overloads_a_host();
        Self {
            now: Cycle(0),
            queueing: Queueing::new(scenario, arbiter.sight(), &inflow),
            arbiter,
            matches: Vec::with_capacity(scenario.switch.ports),
            stats,
            rewound: inflow.clone(),
            inflow,
        }
    }

    #[inline(always)]
    fn slot(&mut self) {
        let Self { now, stats, .. } = self;
        if *now == stats.window.start() {
            self.queueing.end_warmup();
            stats.cells.latency.clear();
        }
        let arrived = self.queueing.arrive(&mut self.inflow, *now);

        self.matches.clear();
        if !self.queueing.requests().outputs().is_empty() {
            self.arbiter.choose(self.queueing.requests(), &mut self.matches);
        }
        self.queueing.depart(&self.matches, *now, |wait| stats.cells.latency.record(wait));

        let departed = self.matches.len() as u64;
        stats.cells.created.add_at(*now, arrived);
        stats.cells.delivered.add_at(*now, departed);
        stats.counts.injected += arrived;
        stats.counts.delivered += departed;
    }
}

/// Queueing is mostly shifts by a port's index, which newer processors do in fewer instructions.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn run_slots<const W: usize>(crossbar: &mut Crossbar<W>, end: Cycle) {
    while crossbar.now < end {
        crossbar.slot();
        crossbar.now = crossbar.now + 1;
    }
}

impl<const W: usize> Simulation for Crossbar<W> {
    fn run_until(&mut self, end: Cycle) {
        run_slots(self, end);
    }

    fn end(&self) -> Cycle {
        self.stats.window.end()
    }

    fn end_by(&mut self, end: Cycle) {
        self.stats.end_by(end);
    }

    fn finish(mut self) -> Stats {
        self.queueing.finish(self.rewound, &mut self.stats);
        self.stats.counts.word_hops = self.stats.counts.delivered;
        self.stats
    }
}
