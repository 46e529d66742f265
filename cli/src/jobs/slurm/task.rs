//! `crosslane slurm-task`: what each task of an array runs.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::array::{Array, Order};
use crate::arbiters::Arbiters;
use crate::jobs::Job;
use crate::jobs::journal::{Journal, Record};
use crate::jobs::key::Keys;

#[derive(Args)]
pub struct Task {
    /// The array's folder
    array: PathBuf,
    /// The task's index
    index: usize,
}

impl Task {
    /// Runs its jobs one by one. A task that Slurm has requeued goes on where it was stopped.
    pub fn run(self, arbiters: &Arbiters) -> Result<()> {
        let array = Array { path: self.array };
        let orders = fs::read(array.orders(self.index)).context("cannot read the task's jobs")?;
        let orders: Vec<Order> = serde_json::from_slice(&orders)?;
        let done: HashSet<_> = array.records(self.index).into_iter().map(|done| done.key).collect();
        let mut journal = Journal::resume(array.journal(self.index))?;
        let mut keys = Keys::new()?;
        for order in orders.into_iter().filter(|order| !done.contains(&order.key)) {
            let finding = job(&order, &array, arbiters).and_then(|job| {
                ensure!(
                    keys.of(&job)? == order.key,
                    "the node's Yosys, nextpnr or input files are not those that it was submitted with"
                );
                job.run(arbiters, &array.path, 1, &mut |_| {})
            });
            journal.append(&Record::new(order.key, finding))?;
        }
        journal.sync()
    }
}

/// The job as it was submitted, so that its messages name the user's files and not their copies.
fn job(order: &Order, array: &Array, arbiters: &Arbiters) -> Result<Job> {
    let beside_the_copies = array.path.join("scenario").display().to_string();
    let mut settings = arbiters.settings();
    settings.file(&beside_the_copies, order.job.scenario())?;
    let mut scenario = match order.job {
        Job::Run(_) | Job::Sustained(_) => settings.scenario()?,
        Job::Synth(_) => settings.hardware()?,
    };
    for (file, name) in scenario.input_files().into_iter().zip(&order.names) {
        file.path = name.into();
    }
    Ok(order.job.with(scenario))
}
