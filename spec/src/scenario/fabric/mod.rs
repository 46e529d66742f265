//! The `[fabric]` section: what joins hosts and switches, and how packets find their way.

mod failures;
mod routing;
#[cfg(test)]
mod tests;
mod topology;

use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

pub use failures::{Failures, NamedPort};
pub use routing::Routing;
pub use topology::{Census, Level, MOST_SWITCHES, TopologyChoice};

use super::error::Refusal;
use super::parse::{self, Context};
use super::sections::{MOST_SEED, Model};
use crate::{InputFile, SettingError};

/// What joins hosts and switches, and how packets find their way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fabric {
    /// What is wired to what.
    pub topology: TopologyChoice,
    /// How the tables are computed, unless they are given.
    pub routing: Routing,
    /// A real fabric's forwarding tables.
    pub tables: Vec<InputFile>,
    /// The service level of each of its paths.
    pub path_sl: Vec<InputFile>,
    /// Its SL-to-lane tables.
    pub sl2vl: Vec<InputFile>,
    /// Cycles that a word or a credit spends on a link.
    pub link_delay: u64,
    /// Words a cycle on a generated topology's links to hosts.
    pub host_rate: f64,
    /// Words a cycle on its links between switches.
    pub switch_rate: f64,
    /// The links that have failed, each by one of its ends.
    pub failed: Vec<NamedPort>,
    /// How many more links between switches fail at random.
    pub failures: Failures,
    /// Fixes a random topology and random failures. None, written `auto`, is `run.seed`.
    #[serde(serialize_with = "super::or_auto")]
    pub seed: Option<u64>,
}

impl Default for Fabric {
    fn default() -> Self {
        Self {
            topology: TopologyChoice::Switch,
            routing: Routing::Auto,
            tables: Vec::new(),
            path_sl: Vec::new(),
            sl2vl: Vec::new(),
            link_delay: 1,
            host_rate: 1.0,
            switch_rate: 1.0,
            failed: Vec::new(),
            failures: Failures::Count(0),
            seed: None,
        }
    }
}

impl Fabric {
    /// The cycles that a link may take.
    pub const LINK_DELAY: RangeInclusive<u64> = 1..=10_000;
    /// The words a cycle that it may carry.
    pub const RATE: RangeInclusive<f64> = 0.001..=1.0;

    /// Whether the topology is `switch`: one switch of `switch.ports`, with a host on each.
    pub fn is_one_switch(&self) -> bool {
        self.topology == TopologyChoice::Switch
    }

    pub(super) fn input_files(&mut self) -> impl Iterator<Item = &mut InputFile> {
        let topology = match &mut self.topology {
            TopologyChoice::File(file) => Some(file),
            _ => None,
        };
        itertools::chain!(topology, &mut self.tables, &mut self.path_sl, &mut self.sl2vl)
    }

    pub(super) fn check(&self, model: Model) -> Result<(), SettingError> {
        self.topology.check()?;
        SettingError::check_range("fabric.link_delay", self.link_delay, Self::LINK_DELAY)?;
        SettingError::check_range("fabric.seed", self.seed.unwrap_or(0), 0..=MOST_SEED)?;
        if model == Model::Slots && !(self.is_one_switch() && self.failed.is_empty()) {
            let key = if self.is_one_switch() { "fabric.failed" } else { "fabric.topology" };
            let cause = "the slot model is one crossbar, with no links";
            return Err(SettingError::new(key, cause, "leave it out, or use --model switch"));
        }
        self.check_rates()?;
        self.check_dumps()
    }

    fn check_rates(&self) -> Result<(), SettingError> {
        let rates =
            [("fabric.host_rate", self.host_rate), ("fabric.switch_rate", self.switch_rate)];
        for (key, rate) in rates.into_iter().filter(|&(_, rate)| rate != 1.0) {
            SettingError::check_range(key, rate, Self::RATE)?;
            let (cause, fix) = match self.topology.census() {
                None if !self.is_one_switch() => ("a file gives its own rates", "leave it at 1"),
                None | Some(Census { switches: 1, .. }) => {
                    ("one switch has only one kind of link", "leave it at 1, or set --topology")
                }
                _ if self.host_rate.max(self.switch_rate) < 1.0 => (
                    "a cycle is one word on the fastest link",
                    "leave one of fabric.host_rate and fabric.switch_rate at 1",
                ),
                _ => continue,
            };
            return Err(SettingError::new(key, cause, fix));
        }
        Ok(())
    }

    fn check_dumps(&self) -> Result<(), SettingError> {
        if self.tables.is_empty() {
            let lanes = [("fabric.path_sl", &self.path_sl), ("fabric.sl2vl", &self.sl2vl)];
            return match lanes.into_iter().find(|(_, files)| !files.is_empty()) {
                Some((key, _)) => Err(SettingError::new(
                    key,
                    "a computed routing chooses its own service levels and lanes",
                    "give the fabric's forwarding tables too, with --tables",
                )),
                None => Ok(()),
            };
        }
        if self.is_one_switch() {
            let fix = "name the fabric that they belong to, with --topology";
            return Err(SettingError::new("fabric.tables", "tables do not say what is wired", fix));
        }
        if self.routing != Routing::Auto {
            let cause = format!("`{}` would compute the tables that --tables gives", self.routing);
            return Err(SettingError::new("fabric.routing", cause, "leave out one of the two"));
        }
        Ok(())
    }
}

/// The files of a list, in which a folder stands for those in it, by name.
pub(super) fn dumps(text: &str, context: &Context) -> Result<Vec<InputFile>, Refusal> {
    let paths: Vec<_> =
        parse::items(text).map(|item| files_at(context.folder.join(item))).try_collect()?;
    let paths = paths.into_iter().flatten().unique();
    paths.map(|path| parse::read(&path, InputFile::MOST_DUMP_BYTES)).collect()
}

fn files_at(path: PathBuf) -> Result<Vec<PathBuf>, Refusal> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let refuse = |cause| Refusal::new(format!("`{}` {cause}", path.display()), "name the files");
    let entries: Vec<_> = (fs::read_dir(&path).and_then(Iterator::collect))
        .map_err(|error| refuse(format!("cannot be listed: {error}")))?;
    let shown =
        entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let files = shown.map(fs::DirEntry::path).filter(|path| !path.is_dir()).sorted().collect_vec();
    if files.is_empty() { Err(refuse("is a folder with no files".into())) } else { Ok(files) }
}
