//! The search for the highest load that a switch keeps up with.

use crosslane_spec::scenario::Scenario;
use serde::{Deserialize, Serialize};

use crate::report::{Report, Status};

/// The search ends when its two loads are this close,
const RESOLUTION: f64 = 0.005;
/// and also within this share of each other, which matters for a limit as low as incast's,
const RELATIVE_RESOLUTION: f64 = 0.02;
/// or after this many halvings.
const MOST_HALVINGS: usize = 12;
/// How often a doubtful run is repeated at twice the length.
const MOST_REPEATS: usize = 2;
/// A run that falls short of its offer by a smaller share may only be filling its queues.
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
/// `run` is called about a dozen times, with other loads, and close to the limit with more cycles.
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
    let overload = probe(scenario, 1.0, run)?;
    let mut found = Sustained {
        load: 0.0,
        limit: None,
        saturated: None,
        overload_throughput: overload.accepted,
    };
    found.note(1.0, overload.status);
    for _ in 0..MOST_HALVINGS {
        let Some(load) = found.next_load() else { break };
        found.note(load, probe(scenario, load, run)?.status);
    }
    Ok(found)
}

impl Sustained {
    fn note(&mut self, load: f64, status: Status) {
        match status {
            Status::Steady => self.load = load,
            Status::Inconclusive => self.limit = Some(load),
            Status::Saturated => (self.limit, self.saturated) = (Some(load), Some(load)),
        }
    }

    fn next_load(&self) -> Option<f64> {
        let limit = self.limit?;
        let apart = limit - self.load > RESOLUTION.min(RELATIVE_RESOLUTION * limit);
        apart.then(|| self.load.midpoint(limit))
    }
}

/// The first run at `load` that leaves no doubt, or else the longest.
fn probe<E>(
    scenario: &Scenario,
    load: f64,
    run: &mut dyn FnMut(&Scenario) -> Result<Report, E>,
) -> Result<Report, E> {
    let mut scenario = scenario.clone();
    scenario.traffic.load = load;
    let mut report = run(&scenario)?;
    for _ in 0..MOST_REPEATS {
        if !is_doubtful(&report) {
            break;
        }
        scenario.run.warmup += scenario.run.cycles / 2;
        scenario.run.cycles *= 2;
        report = run(&scenario)?;
    }
    Ok(report)
}

fn is_doubtful(report: &Report) -> bool {
    match report.status {
        Status::Steady => false,
        Status::Inconclusive => true,
        Status::Saturated => report.accepted > (1.0 - CLEAR_SHORTFALL) * report.offered,
    }
}
