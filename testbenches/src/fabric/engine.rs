//! A run of the fabric model, on a thread of its own, so that it can be read a cycle at a time.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use crosslane_gen::Blueprint;
use crosslane_sim::arbiter::Source;
use crosslane_sim::observe::{Interest, Observer, Sighting};
use crosslane_sim::{Error, Options, Report, run_with};
use crosslane_spec::Cycle;
use crosslane_spec::scenario::Scenario;

/// All sightings before a cycle that have not been passed on.
type Stretch = (Vec<Sighting>, Cycle);

/// Dropping it ends the run.
pub struct Engine {
    stretches: Receiver<Stretch>,
    thread: Option<JoinHandle<Result<Report, Error>>>,
    sightings: VecDeque<Sighting>,
    known_before: Cycle,
    has_deadlocked: bool,
}

struct Relay {
    switches: Vec<usize>,
    stretches: SyncSender<Stretch>,
}

impl Observer for Relay {
    fn interest(&self) -> Interest {
        Interest::Switches(self.switches.clone())
    }

    fn see(&mut self, sightings: &[Sighting], end: Cycle) -> ControlFlow<()> {
        match self.stretches.send((sightings.into(), end)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

impl Engine {
    /// The scenario's run, whose hosts send nothing while the hardware loads its tables. It
    /// is watched at `switches`.
    pub fn start(
        scenario: &Scenario,
        blueprint: &Arc<Blueprint>,
        source: &Source,
        switches: Vec<usize>,
    ) -> Self {
        let (mut scenario, blueprint, source) =
            (scenario.clone(), blueprint.clone(), source.clone());
        let (sender, stretches) = mpsc::sync_channel(1);
        let thread = thread::spawn(move || {
            let loading = blueprint.plan.loading();
            scenario.run.warmup += loading;
            let mut relay = Relay { switches, stretches: sender };
            let options = Options {
                fabric: Some(&blueprint.fabric),
                observer: Some(&mut relay),
                hosts_wait_until: Cycle(loading),
                ..Options::default()
            };
            run_with(&scenario, &source, options)
        });
        Self {
            stretches,
            thread: Some(thread),
            sightings: VecDeque::new(),
            known_before: Cycle(0),
            has_deadlocked: false,
        }
    }

    /// Whether the run has this cycle.
    pub fn reaches(&mut self, cycle: Cycle) -> Result<bool, Error> {
        while self.known_before <= cycle {
            let Ok((sightings, end)) = self.stretches.recv() else {
                if let Some(thread) = self.thread.take() {
                    let report = thread.join().unwrap_or_else(|panic| resume_unwind(panic))?;
                    self.has_deadlocked = report.deadlock.is_some();
                }
                return Ok(false);
            };
            self.sightings.extend(sightings);
            self.known_before = end;
        }
        Ok(true)
    }

    /// The next sighting up to a cycle that the run has reached.
    pub fn next_by(&mut self, cycle: Cycle) -> Option<Sighting> {
        self.sightings.pop_front_if(|sighting| sighting.at <= cycle)
    }

    /// Whether a deadlock has ended the run.
    pub fn has_deadlocked(&self) -> bool {
        self.has_deadlocked
    }
}
