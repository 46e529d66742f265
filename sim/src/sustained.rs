//! The search for the highest load that a switch keeps up with.

use std::cell::OnceCell;

use crosslane_fabric::Fabric;
use crosslane_spec::scenario::{Model, Run, Scenario};
use serde::{Deserialize, Serialize};

use crate::report::{Report, Status};
use crate::traffic::{Arrivals, Destinations};

/// The search ends when its two loads are this close,
const RESOLUTION: f64 = 0.005;
/// and also within this share of each other, which matters for a limit as low as incast's,
const RELATIVE_RESOLUTION: f64 = 0.02;
/// or after this many halvings.
const MOST_HALVINGS: usize = 12;
/// Repeats of doubtful runs may add up to this many times the length of the scenario's own.
const SPARE_RUNS: u64 = 12;
/// A run that falls short of its offer by a smaller share may only be filling its queues, and one
/// that falls short by more may be hiding its growth in the scatter.
const CLEAR_SHORTFALL: f64 = 0.003;

/// What the search found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sustained {
    /// The highest load found steady, or 0 if none was.
    pub load: f64,
    /// The lowest load found not steady. None if load 1 is steady.
    pub limit: Option<f64>,
    /// The lowest load found saturated. Between `limit` and this, runs stayed inconclusive.
    pub saturated: Option<f64>,
    /// What is accepted at load 1. It may be above `load` or far below it.
    pub overload_throughput: f64,
}

/// Finds by bisection the highest load at which `scenario` is steady, whatever its own load is.
///
/// `run` is called with nine to thirteen loads, and again with more cycles where that left doubt.
///
/// ```
/// use crosslane_spec::scenario::Scenario;
///
/// let scenario = Scenario::from_toml("run.model = 'slots'\nswitch.arbiter = 'fifo'")?;
/// let found = crosslane_sim::sustained_load(&scenario, &mut crosslane_sim::run)?;
/// assert!((found.load - 0.618).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sustained_load<E>(
    scenario: &Scenario,
    run: &mut dyn FnMut(&Scenario) -> Result<Report, E>,
) -> Result<Sustained, E> {
    let spare_cycles = SPARE_RUNS * length(&scenario.run);
    let mut prober = Prober { scenario, run, spare_cycles, fabric: OnceCell::new() };
    let Report { status, accepted, .. } = prober.probe(1.0)?;
    let mut found =
        Sustained { load: 0.0, limit: None, saturated: None, overload_throughput: accepted };
    found.note(1.0, status);
    for _ in 0..MOST_HALVINGS {
        let Some(load) = found.next_load() else { break };
        found.note(load, prober.probe(load)?.status);
    }
    Ok(found)
}

impl Sustained {
    fn note(&mut self, load: f64, status: Status) {
        match status {
            Status::Steady | Status::Complete => self.load = load,
            Status::Inconclusive | Status::Incomplete => self.limit = Some(load),
            Status::Saturated | Status::Deadlock => {
                (self.limit, self.saturated) = (Some(load), Some(load))
            }
        }
    }

    fn next_load(&self) -> Option<f64> {
        let limit = self.limit?;
        let apart = limit - self.load > RESOLUTION.min(RELATIVE_RESOLUTION * limit);
        apart.then(|| self.load.midpoint(limit))
    }
}

struct Prober<'a, E> {
    scenario: &'a Scenario,
    run: &'a mut dyn FnMut(&Scenario) -> Result<Report, E>,
    spare_cycles: u64,
    /// Routed when a run is first in doubt. No load changes it.
    fabric: OnceCell<Option<Fabric>>,
}

impl<E> Prober<'_, E> {
    /// The first run at `load` that leaves no doubt, or else the longest, as inconclusive.
    fn probe(&mut self, load: f64) -> Result<Report, E> {
        let mut scenario = self.scenario.clone();
        scenario.traffic.load = load;
        loop {
            let report = (self.run)(&scenario)?;
            if !is_doubtful(&report) || self.overloads_a_host(&scenario) {
                return Ok(report);
            }
            scenario.run.warmup += scenario.run.cycles / 2;
            scenario.run.cycles *= 2;
            match self.spare_cycles.checked_sub(length(&scenario.run)) {
                Some(rest) => self.spare_cycles = rest,
                None => return Ok(Report { status: Status::Inconclusive, ..report }),
            }
        }
    }

    /// No longer run can be steady then.
    fn overloads_a_host(&self, scenario: &Scenario) -> bool {
        let Scenario { switch, traffic, run, .. } = scenario;
        match run.model {
            Model::Slots => {
                Destinations::new(traffic, switch.ports, true, run.seed).overloads_a_host()
            }
            Model::Switch => {
                let fabric = self.fabric.get_or_init(|| Fabric::new(scenario).ok());
                fabric.as_ref().is_some_and(|fabric| {
                    Arrivals::new(scenario, fabric)
                        .is_ok_and(|arrivals| arrivals.overloads_a_host())
                })
            }
        }
    }
}

fn is_doubtful(report: &Report) -> bool {
    let falls_short = report.accepted < (1.0 - CLEAR_SHORTFALL) * report.offered;
    match report.status {
        Status::Steady => falls_short,
        Status::Saturated => !falls_short,
        Status::Inconclusive => true,
        Status::Deadlock | Status::Complete | Status::Incomplete => false,
    }
}

fn length(run: &Run) -> u64 {
    run.warmup + run.cycles
}
