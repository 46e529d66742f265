//! What makes two jobs the same: kind, scenario, the contents of its files, program and tools.

use std::collections::HashMap;
use std::sync::Arc;
use std::{env, fs, mem};

use anyhow::{Context, Result};
use crosslane_spec::InputFile;
use crosslane_spec::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::{Job, synth};
use crate::folder::hash;

/// The hash of all that a job's finding depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub String);

/// Gives jobs their keys.
pub struct Keys {
    program: String,
    /// Asked for by the first job that needs them.
    tools: Option<Vec<String>>,
    contents: Contents,
}

impl Keys {
    pub fn new() -> Result<Self> {
        let program = env::current_exe().and_then(fs::read);
        let program = hash(program.context("cannot read this program's own file")?);
        Ok(Self { program, tools: None, contents: Contents::default() })
    }

    pub fn of(&mut self, job: &Job) -> Result<Key> {
        let tools = match (job, &mut self.tools) {
            (Job::Run(_) | Job::Sustained(_), _) => None,
            (Job::Synth(_), Some(tools)) => Some(tools),
            (Job::Synth(_), unknown) => Some(unknown.insert(synth::versions()?)),
        };
        let (scenario, _) = self.contents.rename(job.scenario());
        Ok(Key(hash(serde_json::to_vec(&(&self.program, tools, job.with(scenario)))?)))
    }
}

/// The hashes of input files. A sweep's points share each file's bytes, so it is hashed once.
#[derive(Default)]
pub struct Contents {
    /// By the address of the bytes, which are held so that no others can take it.
    known: HashMap<*const u8, (String, Arc<[u8]>)>,
}

impl Contents {
    /// The scenario with each of its files named by its hash, and the names that they had.
    pub fn rename(&mut self, scenario: &Scenario) -> (Scenario, Vec<String>) {
        let mut scenario = scenario.clone();
        let rename = |InputFile { path, bytes }: &mut InputFile| {
            let entry = self.known.entry(bytes.as_ptr());
            let (hash, _) = entry.or_insert_with(|| (hash(&bytes), bytes.clone()));
            mem::replace(path, hash.as_str().into()).display().to_string()
        };
        let names = scenario.input_files().into_iter().map(rename).collect();
        (scenario, names)
    }

    /// The new name and the bytes of every file that was renamed.
    pub fn files(&self) -> impl Iterator<Item = &(String, Arc<[u8]>)> {
        self.known.values()
    }
}
