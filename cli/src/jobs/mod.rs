//! The jobs of a sweep: each is checked, looked for among the kept ones, and only then run.

mod demand;
mod job;
mod journal;
mod key;
mod local;
mod memory;
mod panics;
mod slurm;
mod store;
mod synth;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use itertools::{Itertools, izip};

pub use job::{Finding, Job};
pub use slurm::Task;

use crate::arbiters::Arbiters;
use crate::folder::Folder;
use demand::Demand;
use journal::Record;
use key::{Key, Keys};
use slurm::SlurmArgs;
use store::Store;

#[derive(Args)]
#[command(next_help_heading = "Big sweeps")]
pub struct JobArgs {
    /// The memory that runs may share, such as 8GiB; with --slurm, the most for one task
    /// [default: what is available]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse)]
    memory: Option<ByteSize>,
    #[command(flatten)]
    slurm: SlurmArgs,
}

/// What became of the jobs, in their order.
pub struct Finished {
    /// Each job's finding, or why it has none.
    pub findings: Vec<Result<Finding, String>>,
    /// Whether each job's finding was kept from an earlier run.
    pub was_reused: Vec<bool>,
    /// How many were.
    pub reused: usize,
}

/// A job that has yet to be run.
#[derive(Clone, Copy)]
struct Pending<'a> {
    key: &'a Key,
    job: &'a Job,
    demand: Demand,
}

impl JobArgs {
    /// Runs the jobs that `folder` does not keep yet, and keeps each as it finishes.
    pub fn execute(
        &self,
        jobs: &[Job],
        folder: &Folder,
        threads: Option<NonZeroUsize>,
        arbiters: &Arbiters,
    ) -> Result<Finished> {
        let mut namer = Keys::new()?;
        jobs.iter().try_for_each(|job| job.check(arbiters))?;
        let demands = demand::of_each(jobs)?;
        let keys: Vec<_> = jobs.iter().map(|job| namer.of(job)).try_collect()?;
        let wanted: HashSet<_> = keys.iter().collect();

        let store = Store::open(folder)?;
        let mut outcomes = store.kept(&wanted);
        let was_reused = keys.iter().map(|key| outcomes.contains_key(key)).collect_vec();
        let pending = izip!(&keys, jobs, demands)
            .map(|(key, job, demand)| Pending { key, job, demand })
            .filter(|pending| !outcomes.contains_key(pending.key))
            .unique_by(|pending| pending.key)
            // A long job that started last would leave the other cores idle.
            .sorted_by_key(|pending| Reverse(pending.demand.work))
            .collect_vec();

        if !pending.is_empty() {
            let records = if self.slurm.slurm {
                if let Some(limit) = self.memory {
                    memory::refuse_too_large(&pending, limit)?;
                }
                self.slurm.run(&pending, &store, threads)?
            } else {
                let budget = self.memory.map_or_else(memory::available, Ok)?;
                memory::refuse_too_large(&pending, budget)?;
                local::run(&pending, &store, threads, budget, arbiters)?
            };
            outcomes.extend(records.into_iter().map(Record::open));
        }
        // An untidy store serves as well as a tidy one, so this is no reason to lose the results.
        let _ = store.tidy(&wanted, slurm::is_over);

        Ok(Finished {
            findings: keys.iter().map(|key| outcomes[key].clone()).collect(),
            reused: was_reused.iter().filter(|&&reused| reused).count(),
            was_reused,
        })
    }
}
