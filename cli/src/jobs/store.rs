//! Where an output folder keeps its finished jobs. `docs/sweeps.md` gives the layout.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::{Itertools, chain};

use super::Finding;
use super::journal::{self, Journal, Record};
use super::key::Key;
use crate::folder::{Folder, entries};

const STORE: &str = ".crosslane-points";
const LOCK: &str = "lock";
/// Starts the name of a Slurm array, and of its folder.
pub const ARRAY: &str = "crosslane-";
/// Starts the name of a folder that a job works in.
pub const SCRATCH: &str = "scratch-";

/// Records that the latest sweep had no use for, but that the next may have.
const MOST_SPARE: usize = 100_000;

pub struct Store {
    pub path: PathBuf,
    /// Shared by every run in the folder, so that only the last to leave tidies it.
    lock: File,
}

impl Store {
    pub fn open(folder: &Folder) -> Result<Self> {
        let path = folder.path.join(STORE);
        let mut options = File::options();
        options.read(true).append(true).create(true);
        let lock = fs::create_dir_all(&path).and_then(|()| options.open(path.join(LOCK)));
        let lock = lock.map_err(|error| folder.unwritable(&error))?;
        // On a file system without locks nobody gets to tidy, which is as safe.
        let _ = lock.lock_shared();
        Ok(Self { path, lock })
    }

    /// The findings that it has for these keys. Failures are not among them.
    pub fn kept(&self, wanted: &HashSet<&Key>) -> HashMap<Key, Result<Finding, String>> {
        let journals = journals_in(chain([&self.path], &self.arrays()));
        let found = successes(&journals).filter(|record| wanted.contains(&record.key));
        found.map(Record::open).filter(|(_, finding)| finding.is_ok()).collect()
    }

    /// The folders of Slurm arrays.
    pub fn arrays(&self) -> Vec<PathBuf> {
        entries(&self.path, |name| name.starts_with(ARRAY))
    }

    /// Unless another run is here, merges the journals into one, and removes what killed runs and
    /// the arrays that are over have left.
    pub fn tidy(self, wanted: &HashSet<&Key>, is_over: impl Fn(&Path) -> bool) -> Result<()> {
        self.lock.unlock()?;
        self.lock.try_lock()?;
        let over = self.arrays().into_iter().filter(|array| is_over(array)).collect_vec();
        let journals = journals_in(chain([&self.path], &over));
        if journals.len() > 1 || !over.is_empty() {
            let mut merged = Journal::new_in(&self.path)?;
            let records = worth_keeping(successes(&journals), wanted, MOST_SPARE);
            records.iter().try_for_each(|record| merged.append(record))?;
            merged.sync()?;
            journals.iter().try_for_each(fs::remove_file)?;
        }
        let scratch = entries(&self.path, |name| name.starts_with(SCRATCH));
        Ok(chain(over, scratch).try_for_each(fs::remove_dir_all)?)
    }
}

/// The journals in these folders, oldest first.
fn journals_in<'a>(folders: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    folders
        .flat_map(|folder| entries(folder, |name| name.ends_with(journal::SUFFIX)))
        .sorted_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok())
        .collect()
}

fn successes(journals: &[PathBuf]) -> impl DoubleEndedIterator<Item = Record> {
    let records = journals.iter().flat_map(|path| journal::read(path));
    records.filter(|record| record.outcome.is_ok())
}

/// The `most_spare` latest records that are not wanted, and then all that are, each once.
fn worth_keeping(
    records: impl DoubleEndedIterator<Item = Record>,
    wanted: &HashSet<&Key>,
    most_spare: usize,
) -> Vec<Record> {
    let latest_first = records.rev().unique_by(|record| record.key.clone());
    let (used, spare): (Vec<_>, Vec<_>) =
        latest_first.partition(|record| wanted.contains(&record.key));
    chain(used, spare.into_iter().take(most_spare)).rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_spare_records_go_and_wanted_ones_never_do() {
        let key = |name: char| Key(name.into());
        let record = |name| Record { key: key(name), outcome: Ok(Box::default()) };
        let records = "abcdbe".chars().map(record);
        let kept = worth_keeping(records, &HashSet::from([&key('a')]), 3);
        assert_eq!(kept.into_iter().map(|record| record.key.0).join(""), "dbea");
    }
}
