//! An array's folder, which holds all that its tasks need and all that they leave.

use std::path::{self, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use bytesize::{ByteSize, MIB};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::jobs::journal::{self, Record};
use crate::jobs::key::{Contents, Key};
use crate::jobs::store::{ARRAY, Store};
use crate::jobs::{Job, Pending};

/// The keys of each task's jobs.
const PLAN: &str = "plan.json";
/// Lines of a task's log that a failure quotes.
const LAST_LINES: usize = 3;

/// A job as a task receives it.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub key: Key,
    /// Its scenario is TOML, and names the copies of its input files.
    pub job: Job<String>,
    /// What the user calls those files.
    pub names: Vec<String>,
}

pub struct Array {
    pub path: PathBuf,
}

impl Array {
    /// Fills a new folder for these tasks. It stays only if `submit` succeeds.
    pub fn create(
        store: &Store,
        batches: &[Vec<Pending>],
        memory: ByteSize,
        submit: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Self> {
        let unwritable = || format!("cannot prepare a Slurm array in {}", store.path.display());
        let folder = path::absolute(&store.path)
            .and_then(|store| tempfile::Builder::new().prefix(ARRAY).tempdir_in(store))
            .with_context(unwritable)?;
        let array = Self { path: folder.path().into() };
        array.fill(batches, memory).with_context(unwritable)?;
        submit(&array)?;
        Ok(Self { path: folder.keep() })
    }

    /// Copies the program and the input files too, so that no later edit reaches a task.
    fn fill(&self, batches: &[Vec<Pending>], memory: ByteSize) -> io::Result<()> {
        fs::copy(env::current_exe()?, self.path.join("crosslane"))?;
        let mebibytes = memory.as_u64().div_ceil(MIB);
        fs::write(self.script(), format!(include_str!("task.sh"), mebibytes = mebibytes))?;

        let mut contents = Contents::default();
        for (task, batch) in batches.iter().enumerate() {
            let orders = batch.iter().map(|&Pending { key, job, .. }| {
                let (scenario, names) = contents.rename(job.scenario());
                Order { key: key.clone(), job: job.with(scenario.to_toml()), names }
            });
            fs::write(self.orders(task), serde_json::to_vec(&orders.collect_vec())?)?;
        }
        contents.files().try_for_each(|(name, bytes)| fs::write(self.path.join(name), bytes))?;

        let keys = |batch: &Vec<Pending>| batch.iter().map(|job| job.key.clone()).collect_vec();
        let plan = batches.iter().map(keys).collect_vec();
        fs::write(self.path.join(PLAN), serde_json::to_vec(&plan)?)
    }

    /// Its name in Slurm.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn plan(&self) -> Result<Vec<Vec<Key>>> {
        Ok(serde_json::from_slice(&fs::read(self.path.join(PLAN))?)?)
    }

    pub fn script(&self) -> PathBuf {
        self.path.join("task.sh")
    }

    /// What `sbatch` answered.
    pub fn receipt(&self) -> PathBuf {
        self.path.join("receipt")
    }

    pub fn orders(&self, task: usize) -> PathBuf {
        self.path.join(format!("{task}.json"))
    }

    pub fn journal(&self, task: usize) -> PathBuf {
        self.path.join(format!("{task}{}", journal::SUFFIX))
    }

    pub fn records(&self, task: usize) -> Vec<Record> {
        journal::read(&self.journal(task))
    }

    /// What the log of a task adds to the news that it has ended.
    pub fn last_words(&self, task: usize) -> String {
        let Ok(log) = fs::read(self.path.join(format!("{task}.log"))) else {
            return "; it never started, or its node cannot reach the output folder".into();
        };
        let log = String::from_utf8_lossy(&log);
        let lines = log.lines().filter(|line| !line.trim().is_empty()).tail(LAST_LINES);
        lines.map(|line| format!("; {line}")).join("")
    }
}
