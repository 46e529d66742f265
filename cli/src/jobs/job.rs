//! The kinds of job: what each does, and what it is likely to take.

use std::path::Path;

use anyhow::Result;
use bytesize::ByteSize;
use crosslane_sim::{Report, Sustained};
use crosslane_spec::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::panics;
use super::synth::{self, Cost};
use crate::arbiters::Arbiters;

/// About how many runs' work a search for the sustained load is.
const SEARCH_RUNS: u64 = 16;
/// The work, as [`Job::work`] counts it, of placing and routing one port.
const PORT_SYNTHESIS: u64 = 1_000_000;

/// One piece of a sweep's work. Its scenario is text on the way to a Slurm task.
#[derive(Clone, Serialize, Deserialize)]
pub enum Job<S = Scenario> {
    /// One run of a model.
    Run(S),
    /// A search for the highest load that is sustained.
    Sustained(S),
    /// Place and route on the ECP5.
    Synth(S),
}

/// What a job of the same name found.
#[derive(Clone, Serialize, Deserialize)]
pub enum Finding {
    Run(Report),
    Sustained(Sustained),
    Synth(Cost),
}

impl<S> Job<S> {
    pub(super) fn scenario(&self) -> &S {
        let (Self::Run(scenario) | Self::Sustained(scenario) | Self::Synth(scenario)) = self;
        scenario
    }

    /// The same kind of job, for another scenario.
    pub(super) fn with<T>(&self, scenario: T) -> Job<T> {
        match self {
            Self::Run(_) => Job::Run(scenario),
            Self::Sustained(_) => Job::Sustained(scenario),
            Self::Synth(_) => Job::Synth(scenario),
        }
    }
}

impl Job {
    /// Finds bad input and missing tools.
    pub(super) fn check(&self, arbiters: &Arbiters) -> Result<()> {
        match self {
            Self::Run(scenario) | Self::Sustained(scenario) => arbiters.prepare(scenario),
            Self::Synth(scenario) => synth::flow(scenario).map(drop),
        }
    }

    /// Does the job, with any files that it needs below `scratch`, and tells `progress` how much
    /// of its work is done. A panic is an error like any other.
    pub(super) fn run(
        &self,
        arbiters: &Arbiters,
        scratch: &Path,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Finding> {
        panics::caught(|| {
            Ok(match self {
                Self::Run(scenario) => Finding::Run(
                    arbiters.run(scenario, &mut |cycles| progress(work(scenario, cycles)))?,
                ),
                Self::Sustained(scenario) => {
                    Finding::Sustained(crosslane_sim::sustained_load(scenario, &mut |trial| {
                        arbiters.run(trial, &mut |_| {})
                    })?)
                }
                Self::Synth(scenario) => Finding::Synth(synth::cost(scenario, scratch)?),
            })
        })
    }

    /// A guess at its length, in the time that a model takes for a thousand cycles of one port.
    pub(super) fn work(&self) -> u64 {
        let scenario = self.scenario();
        let one_run = work(scenario, scenario.run.warmup + scenario.run.cycles);
        match self {
            Self::Run(_) => one_run,
            Self::Sustained(_) => one_run * SEARCH_RUNS,
            Self::Synth(_) => scenario.switch.ports as u64 * PORT_SYNTHESIS,
        }
    }

    /// The most memory that it may need.
    pub(super) fn memory(&self) -> ByteSize {
        match self {
            Self::Run(scenario) | Self::Sustained(scenario) => {
                ByteSize(crosslane_sim::memory_bound(scenario))
            }
            Self::Synth(_) => synth::MEMORY,
        }
    }
}

fn work(scenario: &Scenario, cycles: u64) -> u64 {
    (cycles * scenario.switch.ports as u64).div_ceil(1000)
}
