//! Running jobs as a Slurm job array.
//!
//! An array outlives the run that submitted it. Its tasks keep their findings in its folder, and
//! its name is that folder's, so any later run can find it and wait for it.

mod array;
mod client;
mod task;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use clap::Args;
use indicatif::ProgressBar;
use itertools::{Itertools, chain};

pub use task::Task;

use super::Pending;
use super::journal::Record;
use super::key::Key;
use super::store::Store;
use crate::output;
use array::Array;
use client::{Queue, State};

/// Slurm's default limit is 1001, and many sites allow a user fewer jobs than that.
const MOST_TASKS: usize = 200;
/// Work of about a minute, below which a task is not worth scheduling.
const TASK_WORK: u64 = 2_000_000;
/// For the program itself, and for `slurmstepd`, which is charged to the task.
const TASK_OVERHEAD: ByteSize = ByteSize::mib(256);

/// Every user shares the controller, so the pauses between questions to it grow.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// Questions in a row that may go unanswered, as they do while a controller restarts.
const PATIENCE: usize = 10;

#[derive(Args)]
pub struct SlurmArgs {
    /// Run as a Slurm job array, and wait for it; --threads limits the tasks at a time
    #[arg(long)]
    pub slurm: bool,
    /// Options for sbatch, such as "--partition=short --time=2:00:00"
    #[arg(long, value_name = "OPTIONS", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Tasks in the array [default: one for about a minute's work, and at most 200]
    #[arg(long, value_name = "N", requires = "slurm")]
    slurm_tasks: Option<NonZeroUsize>,
}

/// An array, and the keys that are awaited from each of its tasks.
struct Awaited {
    array: Array,
    tasks: BTreeMap<usize, Vec<Key>>,
}

impl SlurmArgs {
    /// Submits the jobs that no earlier array is still working on, and waits for all.
    pub(super) fn run(
        &self,
        jobs: &[Pending],
        store: &Store,
        at_a_time: Option<NonZeroUsize>,
    ) -> Result<Vec<Record>> {
        let options: Vec<_> = (self.sbatch.iter().map(|text| shell_words::split(text)))
            .flatten_ok()
            .try_collect()
            .context("--sbatch: write the options as a shell would read them")?;
        let mut unclaimed: HashSet<_> = jobs.iter().map(|pending| pending.key).collect();
        let mut awaited = Vec::new();
        for path in store.arrays() {
            awaited.extend(Awaited::adopt(Array { path }, &mut unclaimed)?);
        }
        let rest = jobs.iter().filter(|pending| unclaimed.contains(pending.key)).collect_vec();
        if !rest.is_empty() {
            awaited.push(submit(&self.deal(&rest), store, options, at_a_time)?);
        }

        let bar = output::progress("Slurm", jobs.len() as u64);
        for Awaited { array, .. } in &awaited {
            bar.println(format!(
                "Waiting for the array {0}. It goes on without this command, which resumes if you \
                 repeat it; `scancel --name={0}` ends it.",
                array.name()
            ));
        }
        awaited.into_iter().map(|awaited| awaited.wait(&bar)).flatten_ok().collect()
    }

    /// Deals the jobs, which come longest first, to tasks of about equal length.
    fn deal<'a>(&self, jobs: &[&Pending<'a>]) -> Vec<Vec<Pending<'a>>> {
        let work: u64 = jobs.iter().map(|pending| pending.demand.work).sum();
        let worthwhile = MOST_TASKS.min(work.div_ceil(TASK_WORK) as usize);
        let tasks = self.slurm_tasks.map_or(worthwhile, usize::from).min(jobs.len());
        let hand = |task| jobs[task..].iter().step_by(tasks).map(|&&pending| pending).collect();
        (0..tasks).map(hand).collect()
    }
}

/// Whether the array in this folder is known to have ended.
pub fn is_over(folder: &Path) -> bool {
    let queue = client::squeue(&Array { path: folder.into() });
    queue.is_ok_and(|queue| !queue.values().any(State::is_live))
}

fn submit(
    batches: &[Vec<Pending>],
    store: &Store,
    options: Vec<String>,
    at_a_time: Option<NonZeroUsize>,
) -> Result<Awaited> {
    let largest = batches.iter().flatten().map(|pending| pending.demand.memory).max();
    let memory = largest.unwrap_or_default() + TASK_OVERHEAD;
    let throttle = at_a_time.map(|most| format!("%{most}")).unwrap_or_default();
    let indices = format!("--array=0-{}{throttle}", batches.len() - 1);
    let options = chain(options, [indices]).collect_vec();
    let array = Array::create(store, batches, memory, |array| client::sbatch(array, &options))?;
    Ok(Awaited { tasks: array.plan()?.into_iter().enumerate().collect(), array })
}

impl Awaited {
    /// Claims the keys that an earlier array's live tasks have, if there are any.
    fn adopt(array: Array, unclaimed: &mut HashSet<&Key>) -> Result<Option<Self>> {
        // Without a whole plan it was never submitted.
        let Ok(plan) = array.plan() else { return Ok(None) };
        let queue = client::squeue(&array)?;
        let mut tasks = BTreeMap::new();
        for (task, mut keys) in plan.into_iter().enumerate() {
            let is_live = queue.get(&task).is_some_and(State::is_live);
            keys.retain(|key| is_live && unclaimed.remove(key));
            if !keys.is_empty() {
                tasks.insert(task, keys);
            }
        }
        Ok((!tasks.is_empty()).then_some(Self { array, tasks }))
    }

    /// Gives a record for every key, when the tasks have ended.
    fn wait(mut self, bar: &ProgressBar) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        let (mut pause, mut unanswered) = (FIRST_PAUSE, 0);
        while !self.tasks.is_empty() {
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause.mul_f32(1.25));
            match client::squeue(&self.array) {
                Ok(queue) => {
                    let ended = self.collect(&queue);
                    bar.set_message(format!("Slurm: {}", summary(&queue)));
                    bar.inc(ended.len() as u64);
                    records.extend(ended);
                    unanswered = 0;
                }
                Err(error) => {
                    unanswered += 1;
                    ensure!(
                        unanswered < PATIENCE,
                        "{error:#}; the array {} goes on, so repeat this command later",
                        self.array.name()
                    );
                }
            }
        }
        Ok(records)
    }

    /// The records of the tasks that have just ended. A job that has none failed with its task.
    fn collect(&mut self, queue: &Queue) -> Vec<Record> {
        let mut records = Vec::new();
        let has_ended = |task: &_, _: &mut _| !queue.get(task).is_some_and(State::is_live);
        for (task, keys) in self.tasks.extract_if(.., has_ended) {
            let found = self.array.records(task).into_iter();
            let mut found: HashMap<_, _> = found.map(|found| (found.key, found.outcome)).collect();
            let ending = queue.get(&task).map(|state| format!(" as {state}")).unwrap_or_default();
            let death = format!("its Slurm task ended{ending}{}", self.array.last_words(task));
            records.extend(keys.into_iter().map(|key| {
                let outcome = found.remove(&key).unwrap_or_else(|| Err(death.clone()));
                Record { key, outcome }
            }));
        }
        records
    }
}

/// Such as `4 PENDING (Priority), 2 RUNNING`.
fn summary(queue: &Queue) -> String {
    let counts = queue.values().filter(|state| state.is_live()).map(State::explained).counts();
    counts.iter().sorted().map(|(state, tasks)| format!("{tasks} {state}")).join(", ")
}
