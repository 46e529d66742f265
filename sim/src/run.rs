//! Running a scenario.

use std::io::ErrorKind;

use crosslane_fabric::Fabric;
use crosslane_spec::scenario::{Model, Scenario};
use crosslane_spec::{Cycle, SettingError};

use crate::arbiter::{Foul, Registry, Source, built_in};
use crate::capture::{Capture, Tap};
use crate::network::{Network, Watchers, World};
use crate::observe::{Observer, Sighting};
use crate::port_set::PortSet;
use crate::report::{Counts, Report};
use crate::slots::Crossbar;
use crate::stats::Stats;

const PROGRESS_CALLS: u64 = 32;
/// The most cycles that a run goes on for after a foul, or before it writes to its capture.
const STRIDE: u64 = 1 << 16;
/// The same, before an observer sees what has happened.
const OBSERVED_STRIDE: u64 = 1 << 11;

/// Why a run gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The scenario cannot be run.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// Its fabric cannot be built.
    #[error(transparent)]
    Fabric(#[from] crosslane_fabric::Error),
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

/// How a run is carried out, and who watches. None of it changes a result but the last.
#[derive(Default)]
pub struct Options<'a, 'file> {
    /// The scenario's, if [`Fabric::connected`] has built it already.
    pub fabric: Option<&'a Fabric>,
    /// The most threads that it may use, if more than one.
    pub threads: usize,
    /// Is told now and then how many cycles are done, warm-up included. A finite workload
    /// scales its progress to the scenario's cycles.
    pub progress: Option<&'a mut dyn FnMut(u64)>,
    /// Takes packets for Wireshark.
    pub capture: Option<&'a mut Capture<'file>>,
    /// Sees the pins of switches.
    pub observer: Option<&'a mut dyn Observer>,
    /// Whether to fill in [`Report::survey`].
    pub survey: bool,
    /// Whether to fill in [`Outcome::messages`](crate::Outcome::messages).
    pub messages: bool,
    /// Hosts create packets from cycle 0, and send none before this.
    pub hosts_wait_until: Cycle,
}

/// A model in mid-run.
pub(crate) trait Simulation {
    /// Simulates every cycle before `end`.
    fn run_until(&mut self, end: Cycle);

    /// Nothing happens before this.
    fn next_due(&self) -> Cycle {
        Cycle(0)
    }

    /// The first cycle after the run, as far as is known.
    fn end(&self) -> Cycle;

    /// Ends the run early.
    fn end_by(&mut self, end: Cycle);

    /// How many of the scenario's cycles count as done at `now`.
    fn progress(&self, now: Cycle) -> u64 {
        now.0
    }

    /// What an observer has yet to see before `end`, in order.
    fn take_sightings(&mut self, _end: Cycle) -> Vec<Sighting> {
        Vec::new()
    }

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
    scenario.check()?;
    run_with(scenario, &Source::new(scenario, &Registry::new(), None)?, Options::default())
}

/// The same, with any arbiter and [`Options`]. `source` must be this scenario's, and serves one run.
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
/// let report = crosslane_sim::run_with(&scenario, &source, Default::default())?;
/// assert_eq!(report.status, crosslane_sim::Status::Saturated);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// With a capture:
///
/// ```
/// use crosslane_sim::arbiter::{Registry, Source};
/// use crosslane_sim::capture::Capture;
/// use crosslane_spec::scenario::Scenario;
///
/// let (scenario, mut file) = (Scenario::default(), Vec::new());
/// let source = Source::new(&scenario, &Registry::new(), None)?;
/// let mut capture = Capture::new(&["hosts".parse()?], &mut file)?;
/// let options = crosslane_sim::Options { capture: Some(&mut capture), ..Default::default() };
/// let report = crosslane_sim::run_with(&scenario, &source, options)?;
/// assert_eq!(capture.packets(), report.counts.delivered);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run_with(scenario: &Scenario, source: &Source, options: Options) -> Result<Report, Error> {
    scenario.check()?;
    let stats = match (scenario.run.model, options.fabric) {
        (Model::Slots, _) => run_slots(scenario, source, options),
        (Model::Switch, Some(fabric)) => run_network(scenario, fabric, source, options),
        (Model::Switch, None) => {
            run_network(scenario, &Fabric::connected(scenario)?, source, options)
        }
    };
    conserved(stats?.report())
}

fn run_slots(scenario: &Scenario, source: &Source, options: Options) -> Result<Stats, Error> {
    if options.capture.is_some() {
        let cause = "`slots` moves cells, and has no packets to capture";
        return Err(
            SettingError::new("run.model", cause, "use `switch`, or leave out --pcap").into()
        );
    }
    if scenario.switch.ports <= PortSet::<1>::CAPACITY {
        drive(Crossbar::new(scenario, source.arbiter()), source, options)
    } else {
        drive(Crossbar::<4>::new(scenario, built_in(&scenario.switch)), source, options)
    }
}

fn run_network(
    scenario: &Scenario,
    fabric: &Fabric,
    source: &Source,
    options: Options,
) -> Result<Stats, Error> {
    let world = World::new(scenario, fabric, options.hosts_wait_until, options.messages)?;
    let (topology, capture) = (&fabric.topology, options.capture.as_ref());
    let watchers = Watchers {
        interest: options.observer.as_ref().map(|observer| observer.interest()),
        tap: capture.map(|capture| capture.tap(scenario, topology.hosts.len())).transpose()?,
        survey: options.survey,
    };
    // Threads would race to the first foul.
    let threads = if capture.is_none() && source.is_built_in() { options.threads } else { 1 };
    let widest = (0..topology.switches.len()).max_by_key(|&at| topology.switches[at].links.len());
    let widest = fabric.switch_config(widest.expect("a fabric has a switch"));
    widest.check_golden()?;
    if widest.crossbar_ports() <= PortSet::<1>::CAPACITY {
        let arbiter = |switch| source.arbiter_of(&fabric.switch_config(switch));
        drive(Network::new(world, threads, watchers, arbiter), source, options)
    } else {
        let arbiter = |switch| built_in(&fabric.switch_config(switch));
        drive(Network::<4>::new(world, threads, watchers, arbiter), source, options)
    }
}

fn drive(
    mut model: impl Simulation,
    source: &Source,
    mut options: Options,
) -> Result<Stats, Error> {
    let longest = if options.observer.is_some() { OBSERVED_STRIDE } else { STRIDE };
    let stride = model.end().0.div_ceil(PROGRESS_CALLS).min(longest);
    let mut now = Cycle(0);
    while now < model.end() {
        let stop = model.next_due().clamp(now, model.end()) + stride;
        model.run_until(model.end().min(stop));
        now = model.end().clamp(now, stop);
        if let Some((Cycle(cycle), foul)) = source.foul().cloned() {
            return Err(Error::Foul { cycle, foul: foul.into() });
        }
        if let Some((capture, tap)) = options.capture.as_mut().zip(model.tap()) {
            capture.drain(tap, now).map_err(|error| Error::Capture(error.kind()))?;
        }
        if let Some(observer) = &mut options.observer
            && observer.see(&model.take_sightings(now), now).is_break()
        {
            model.end_by(now);
        }
        if let Some(progress) = &mut options.progress {
            progress(model.progress(now));
        }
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
        let mut stats = Stats::new(&Scenario::default(), 1, 1.0);
        (stats.counts.injected, stats.counts.delivered, stats.counts.in_flight) = (5, 3, 1);
        assert_eq!(
            conserved(stats.report()),
            Err(Error::Conservation { injected: 5, accounted: 4 })
        );
    }
}
