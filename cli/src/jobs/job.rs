//! The kinds of job, and what each does.

use std::path::Path;

use anyhow::Result;
use crosslane_fabric::Fabric;
use crosslane_sim::{Options, Report, Sustained};
use crosslane_spec::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::panics;
use super::synth::{self, Cost};
use crate::arbiters::Arbiters;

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
    Run(Box<Report>),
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

    /// Does the job, with any files that it needs below `scratch`, and tells `progress` what share
    /// of it is done. A panic is an error like any other.
    pub(super) fn run(
        &self,
        arbiters: &Arbiters,
        scratch: &Path,
        threads: usize,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Finding> {
        panics::caught(|| {
            Ok(match self {
                Self::Run(scenario) => {
                    let length = (scenario.run.warmup + scenario.run.cycles) as f64;
                    let tell = &mut |cycles| progress(cycles as f64 / length);
                    let options = Options { threads, progress: Some(tell), ..Options::default() };
                    Finding::Run(arbiters.run(scenario, options)?.into())
                }
                Self::Sustained(scenario) => {
                    let fabric = Fabric::connected(scenario)?;
                    Finding::Sustained(arbiters.sustained_load(scenario, &fabric, threads)?)
                }
                Self::Synth(scenario) => Finding::Synth(synth::cost(scenario, scratch)?),
            })
        })
    }
}
