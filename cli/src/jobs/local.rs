//! Running jobs on this machine, as many at a time as its cores and memory allow.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex};
use std::{mem, thread};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use itertools::Itertools;

use super::Pending;
use super::journal::{Journal, Record};
use super::store::Store;
use crate::arbiters::Arbiters;
use crate::output;
use crate::scenario_args::threads_or_cores;

const UNPOISONED: &str = "nothing panics under the lock";

/// Runs the jobs, and keeps each as it ends. None may need more than `budget`.
pub fn run(
    jobs: &[Pending],
    store: &Store,
    threads: Option<NonZeroUsize>,
    budget: ByteSize,
    arbiters: &Arbiters,
) -> Result<Vec<Record>> {
    let threads = threads_or_cores(threads);
    // Jobs side by side waste less than threads within one, so those get only what is left over.
    let threads_each = (threads / jobs.len()).max(1);
    let journal = Mutex::new(Journal::new_in(&store.path)?);
    let work = jobs.iter().map(|pending| pending.demand.work).sum();
    let bar = output::progress(format!("{} jobs", jobs.len()), work);
    let needs = jobs.iter().map(|pending| pending.demand.memory.as_u64()).collect_vec();
    within(&needs, budget.as_u64(), threads, |index| {
        let Pending { key, job, demand } = jobs[index];
        let mut counted = 0;
        let mut advance = |share: f64| {
            let done = counted.max((share.min(1.0) * demand.work as f64) as u64);
            bar.inc(done - mem::replace(&mut counted, done));
        };
        let finding = job.run(arbiters, &store.path, threads_each, &mut advance);
        let record = Record::new(key.clone(), finding);
        advance(1.0);
        journal.lock().expect(UNPOISONED).append(&record)?;
        Ok(record)
    })
}

/// Calls `work` with each index of `needs`, in order, so that the needs of the calls under way
/// never add up to more than `budget`. An error keeps the rest from starting.
fn within<T: Send>(
    needs: &[u64],
    budget: u64,
    threads: usize,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let state = Mutex::new(State { next: 0, free: budget });
    let gate = Gate { needs, state, freed: Condvar::new() };
    let worker = || {
        let mut done = Vec::new();
        while let Some(index) = gate.enter() {
            let outcome = work(index).inspect_err(|_| gate.close());
            gate.leave(index);
            done.push(outcome?);
        }
        anyhow::Ok(done)
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.min(needs.len()))
            .map(|_| thread::Builder::new().spawn_scoped(scope, worker))
            .try_collect()
            .inspect_err(|_| gate.close())
            .context("--threads: cannot start so many; ask for fewer")?;
        let done = workers.into_iter().map(|worker| worker.join().expect("jobs catch panics"));
        done.flatten_ok().collect()
    })
}

/// Lets each job start when there is memory for it.
struct Gate<'a> {
    needs: &'a [u64],
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    next: usize,
    free: u64,
}

impl Gate<'_> {
    /// Waits until the next job fits, and gives its index.
    fn enter(&self) -> Option<usize> {
        let is_full =
            |state: &mut State| self.needs.get(state.next).is_some_and(|&need| need > state.free);
        let state = self.state.lock().expect(UNPOISONED);
        let mut state = self.freed.wait_while(state, is_full).expect(UNPOISONED);
        let index = state.next;
        state.free -= self.needs.get(index)?;
        state.next += 1;
        Some(index)
    }

    fn leave(&self, index: usize) {
        self.state.lock().expect(UNPOISONED).free += self.needs[index];
        self.freed.notify_all();
    }

    fn close(&self) {
        self.state.lock().expect(UNPOISONED).next = self.needs.len();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::SeqCst;
    use std::time::Duration;

    use anyhow::bail;

    use super::*;

    #[test]
    fn jobs_under_way_fit_the_budget_and_each_runs_once() {
        let needs = (0..60).map(|index| 1 + index * 7 % 10).collect_vec();
        let (used, peak) = (AtomicU64::new(0), AtomicU64::new(0));
        let done = within(&needs, 10, 8, |index| {
            peak.fetch_max(used.fetch_add(needs[index], SeqCst) + needs[index], SeqCst);
            thread::sleep(Duration::from_millis(1));
            used.fetch_sub(needs[index], SeqCst);
            Ok(index)
        });
        assert_eq!(peak.into_inner(), 10);
        assert!(done.unwrap().into_iter().sorted().eq(0..60));
    }

    #[test]
    fn jobs_that_fit_together_run_together() {
        let all_three = Barrier::new(3);
        let leaders = within(&[3, 3, 4], 10, 3, |_| Ok(all_three.wait().is_leader())).unwrap();
        assert_eq!(leaders.into_iter().filter(|&leader| leader).count(), 1);
    }

    #[test]
    fn an_error_stops_the_rest() {
        let started = AtomicU64::new(0);
        let outcome = within::<()>(&[1; 9], 1, 4, |_| {
            started.fetch_add(1, SeqCst);
            bail!("the disk is full")
        });
        assert_eq!(outcome.unwrap_err().to_string(), "the disk is full");
        assert_eq!(started.into_inner(), 1);
    }
}
