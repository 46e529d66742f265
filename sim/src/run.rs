//! Running a scenario.

use crosslane_spec::scenario::{Model, Scenario};
use crosslane_spec::{Cycle, SettingError};

use crate::arbiter;
use crate::port_set::PortSet;
use crate::report::{Counts, Report};
use crate::slots::Crossbar;
use crate::star::Star;
use crate::stats::Stats;

const PROGRESS_CALLS: u64 = 32;

/// Why a run gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The scenario cannot be run.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The model lost or invented packets.
    #[error(
        "the model is faulty: {injected} packets were injected, \
         but {accounted} are delivered, in flight or dropped"
    )]
    Conservation {
        /// Packets that went in.
        injected: u64,
        /// Packets that are delivered, in flight or dropped.
        accounted: u64,
    },
}

/// A model in mid-run.
pub(crate) trait Simulation {
    /// Simulates every cycle before `end`.
    fn run_until(&mut self, end: Cycle);

    /// Ends the run. Packets in flight are counted where they lie, never derived from the totals.
    fn finish(self) -> Stats;
}

/// Runs a scenario.
///
/// ```
/// use crosslane_spec::scenario::Scenario;
///
/// let mut scenario = Scenario::default();
/// scenario.traffic.load = 0.7;
/// let report = crosslane_sim::run(&scenario)?;
/// assert_eq!(report.status, crosslane_sim::Status::Steady);
/// # Ok::<(), crosslane_sim::Error>(())
/// ```
pub fn run(scenario: &Scenario) -> Result<Report, Error> {
    run_with_progress(scenario, &mut |_| {})
}

/// Runs a scenario, and tells `progress` a few dozen times how many cycles are done, warm-up
/// included.
pub fn run_with_progress(
    scenario: &Scenario,
    progress: &mut dyn FnMut(u64),
) -> Result<Report, Error> {
    scenario.check()?;
    let narrow = scenario.switch.ports <= PortSet::<1>::CAPACITY;
    let simulate = if narrow { simulate::<1> } else { simulate::<4> };
    conserved(simulate(scenario, progress).report())
}

fn simulate<const W: usize>(scenario: &Scenario, progress: &mut dyn FnMut(u64)) -> Stats {
    let cycles = scenario.run.warmup + scenario.run.cycles;
    let arbiter = arbiter::built_in(&scenario.switch);
    match scenario.run.model {
        Model::Switch => drive(Star::<W>::new(scenario, arbiter), cycles, progress),
        Model::Slots => drive(Crossbar::<W>::new(scenario, arbiter), cycles, progress),
    }
}

fn drive(mut model: impl Simulation, cycles: u64, progress: &mut dyn FnMut(u64)) -> Stats {
    for done in (1..=PROGRESS_CALLS).map(|call| cycles * call / PROGRESS_CALLS) {
        model.run_until(Cycle(done));
        progress(done);
    }
    model.finish()
}

fn conserved(report: Report) -> Result<Report, Error> {
    let Counts { injected, delivered, in_flight, dropped, .. } = report.counts;
    let accounted = delivered + in_flight + dropped;
    if injected == accounted {
        Ok(report)
    } else {
        Err(Error::Conservation { injected, accounted })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_packet_is_an_error() {
        let mut stats = Stats::new(&Scenario::default(), 1);
        (stats.counts.injected, stats.counts.delivered, stats.counts.in_flight) = (5, 3, 1);
        assert_eq!(
            conserved(stats.report()),
            Err(Error::Conservation { injected: 5, accounted: 4 })
        );
    }
}
