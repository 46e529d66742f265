//! The jobs of a sweep, and how they are run.
#![expect(dead_code)]

use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Context, Result};
use clap::Args;
use crosslane_gen::synth::{Flow, Stage, Target};
use crosslane_sim::Report;
use crosslane_spec::scenario::Scenario;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::output;

/// One piece of a sweep's work.
#[derive(Clone)]
pub enum Job {
    /// One run of a model.
    Run(Scenario),
    /// Place and route on the ECP5.
    Synth(Scenario),
}

/// What a job of the same name found.
#[derive(Clone)]
pub enum Finding {
    Run(Report),
    Synth(Cost),
}

/// Area and clock on the ECP5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub luts: u64,
    pub ffs: u64,
    pub brams: u64,
    pub fmax_mhz: f64,
}

#[derive(Args)]
pub struct JobArgs {}

/// What became of the jobs, in their order.
pub struct Finished {
    /// Each job's finding, or why it has none.
    pub findings: Vec<Result<Finding, String>>,
    /// Whether each job's finding was kept from an earlier run.
    pub was_reused: Vec<bool>,
    /// How many were.
    pub reused: usize,
}

impl JobArgs {
    /// Runs the jobs. An error means that none was run.
    pub fn execute(
        &self,
        jobs: &[Job],
        _folder: &Folder,
        threads: Option<NonZeroUsize>,
        arbiters: &Arbiters,
    ) -> Result<Finished> {
        let threads = threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.min(jobs.len()))
            .build()
            .context("--threads: cannot start so many; ask for fewer")?;
        let bar = output::progress(format!("{} points", jobs.len()), jobs.len() as u64);
        let run = |job: &Job| {
            let finding = job.run(arbiters).map_err(|error| format!("{error:#}"));
            bar.inc(1);
            finding
        };
        let findings = pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect());
        Ok(Finished { findings, was_reused: vec![false; jobs.len()], reused: 0 })
    }
}

impl Job {
    fn run(&self, arbiters: &Arbiters) -> Result<Finding> {
        match self {
            Self::Run(scenario) => Ok(Finding::Run(arbiters.run(scenario, &mut |_| {})?)),
            Self::Synth(scenario) => {
                let flow = Flow::in_harness(scenario, Target::default().into(), Stage::Route)?;
                let scratch = tempfile::tempdir()?;
                for file in flow.files() {
                    std::fs::write(scratch.path().join(&file.name), &file.text)?;
                }
                let outcome = flow.run(scratch.path(), &mut |_| {})?;
                Ok(Finding::Synth(Cost {
                    luts: outcome.area.luts as u64,
                    ffs: outcome.area.ffs as u64,
                    brams: outcome.area.brams as u64,
                    fmax_mhz: outcome.timing.context("nextpnr reported no clock")?.fmax_mhz,
                }))
            }
        }
    }
}
