//! Running a scenario.

use std::io::ErrorKind;

use crosslane_spec::scenario::{Model, Scenario};
use crosslane_spec::{Cycle, SettingError};

use crate::arbiter::{Arbiter, Foul, Registry, Source, built_in};
use crate::capture::{Capture, Tap};
use crate::port_set::PortSet;
use crate::report::{Counts, Report};
use crate::slots::Crossbar;
use crate::star::Star;
use crate::stats::Stats;

const PROGRESS_CALLS: u64 = 32;
/// The most cycles that a run goes on for after a foul, or before it writes to its capture.
const STRIDE: u64 = 1 << 16;

/// Why a run gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The scenario cannot be run.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A user's arbiter went wrong.
    #[error("cycle {cycle}: {foul}")]
    Foul {
        /// The round's cycle, or its slot, counting from the start of the warm-up.
        cycle: u64,
        /// What it did.
        foul: Box<Foul>,
    },
    /// The capture cannot be written.
    #[error("cannot write the capture: {0}")]
    Capture(ErrorKind),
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

    /// What watches its links, if anything does.
    fn tap(&mut self) -> Option<&mut Tap> {
        None
    }

    /// Ends the run. Packets in flight are counted where they lie, never derived from the totals.
    fn finish(self) -> Stats;
}

/// Runs a scenario whose arbiter is built in.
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
    run_with(scenario, &Source::new(scenario, &Registry::new(), None)?, progress)
}

/// The same, with any arbiter. `source` must be this scenario's, and serves one run.
///
/// ```
/// use crosslane_sim::arbiter::{Arbiter, Match, Registry, Requests, Source};
/// use crosslane_spec::scenario::Settings;
///
/// struct OnePair;
///
/// impl Arbiter for OnePair {
///     fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
///         matches.extend(requests.pairs().next());
///     }
/// }
///
/// let registry = Registry::new().with("one-pair", |_| OnePair);
/// let mut settings = Settings::with_arbiters(registry.names());
/// let scenario = settings.set("switch.arbiter", "one-pair")?.set("run.model", "slots")?.scenario()?;
/// let source = Source::new(&scenario, &registry, None)?;
/// let report = crosslane_sim::run_with(&scenario, &source, &mut |_| {})?;
/// assert_eq!(report.status, crosslane_sim::Status::Saturated);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run_with(
    scenario: &Scenario,
    source: &Source,
    progress: &mut dyn FnMut(u64),
) -> Result<Report, Error> {
    run_captured(scenario, source, None, progress)
}

/// The same, with its packets written to any `capture`, which changes no result.
///
/// ```
/// use crosslane_sim::arbiter::{Registry, Source};
/// use crosslane_sim::capture::Capture;
/// use crosslane_spec::scenario::Scenario;
///
/// let (scenario, mut file) = (Scenario::default(), Vec::new());
/// let source = Source::new(&scenario, &Registry::new(), None)?;
/// let mut capture = Capture::new(&["hosts".parse()?], &mut file)?;
/// let report = crosslane_sim::run_captured(&scenario, &source, Some(&mut capture), &mut |_| {})?;
/// assert_eq!(capture.packets(), report.counts.delivered);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run_captured(
    scenario: &Scenario,
    source: &Source,
    capture: Option<&mut Capture>,
    progress: &mut dyn FnMut(u64),
) -> Result<Report, Error> {
    scenario.check()?;
    let stats = if scenario.switch.crossbar_ports() <= PortSet::<1>::CAPACITY {
        simulate(scenario, source.arbiter(), source, capture, progress)
    } else {
        simulate::<4>(scenario, built_in(&scenario.switch), source, capture, progress)
    };
    conserved(stats?.report())
}

fn simulate<const W: usize>(
    scenario: &Scenario,
    arbiter: Box<dyn Arbiter<W>>,
    source: &Source,
    capture: Option<&mut Capture>,
    progress: &mut dyn FnMut(u64),
) -> Result<Stats, Error> {
    let cycles = scenario.run.warmup + scenario.run.cycles;
    let tap = capture.as_ref().map(|capture| capture.tap(scenario)).transpose()?;
    match scenario.run.model {
        Model::Switch => {
            drive(Star::new(scenario, arbiter, tap)?, cycles, source, capture, progress)
        }
        Model::Slots => drive(Crossbar::new(scenario, arbiter), cycles, source, None, progress),
    }
}

fn drive(
    mut model: impl Simulation,
    cycles: u64,
    source: &Source,
    mut capture: Option<&mut Capture>,
    progress: &mut dyn FnMut(u64),
) -> Result<Stats, Error> {
    let mut now = 0;
    for done in (1..=PROGRESS_CALLS).map(|call| cycles * call / PROGRESS_CALLS) {
        while now < done {
            now = done.min(now + STRIDE);
            model.run_until(Cycle(now));
            if let Some((Cycle(cycle), foul)) = source.foul().cloned() {
                return Err(Error::Foul { cycle, foul: foul.into() });
            }
            if let Some((capture, tap)) = capture.as_mut().zip(model.tap()) {
                capture.drain(tap, Cycle(now)).map_err(|error| Error::Capture(error.kind()))?;
            }
        }
        progress(done);
    }
    Ok(model.finish())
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
        let mut stats = Stats::new(&Scenario::default(), 1.0);
        (stats.counts.injected, stats.counts.delivered, stats.counts.in_flight) = (5, 3, 1);
        assert_eq!(
            conserved(stats.report()),
            Err(Error::Conservation { injected: 5, accounted: 4 })
        );
    }
}
