//! The arbiters that this program can run: built in, registered in Rust, or written in Verilog.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::Result;
use crosslane_fabric::Fabric;
use crosslane_sim::arbiter::{Foul, Registry, Source};
use crosslane_sim::{Error, Options, Report, Sustained};
use crosslane_spec::scenario::{Scenario, Settings};
use crosslane_testbenches::OutsideArbiters;
use serde::Serialize;

/// Every arbiter of this program. Threads may share it.
pub struct Arbiters {
    pub registry: Registry,
    /// Where Verilator's builds are kept.
    pub cache: PathBuf,
    outside: OutsideArbiters,
}

impl Arbiters {
    pub fn new(registry: Registry) -> Self {
        let cache = match env::var_os("CROSSLANE_CACHE") {
            Some(chosen) if !chosen.is_empty() => chosen.into(),
            _ => dirs::cache_dir().unwrap_or_default().join("crosslane"),
        };
        Self { outside: OutsideArbiters::new(registry.clone(), cache.clone()), registry, cache }
    }

    /// No settings yet, but for knowing the arbiters' names.
    pub fn settings(&self) -> Settings {
        Settings::with_arbiters(self.registry.names())
    }

    /// Builds the scenario's Verilog arbiter ahead of its run, so that bad input shows early.
    pub fn prepare(&self, scenario: &Scenario) -> Result<()> {
        self.source(scenario).map(drop)
    }

    /// Runs a scenario. The error may be [`Faulty`].
    pub fn run(&self, scenario: &Scenario, options: Options) -> Result<Report> {
        match crosslane_sim::run_with(scenario, &self.source(scenario)?, options) {
            Err(Error::Foul { cycle, foul }) => {
                Err(Faulty { cycle, foul: *foul, scenario: scenario.clone() }.into())
            }
            outcome => Ok(outcome?),
        }
    }

    /// Searches for the highest load that the scenario's `fabric` keeps up with.
    pub fn sustained_load(
        &self,
        scenario: &Scenario,
        fabric: &Fabric,
        threads: usize,
    ) -> Result<Sustained> {
        crosslane_sim::sustained_load(scenario, &mut |trial| {
            self.run(trial, Options { fabric: Some(fabric), threads, ..Options::default() })
        })
    }

    fn source(&self, scenario: &Scenario) -> Result<Source> {
        scenario.check()?;
        Ok(self.outside.source(scenario, &mut |_| {})?)
    }
}

/// A run that its arbiter ended. Unlike other errors, this is a finding.
#[derive(Debug, Serialize)]
pub struct Faulty {
    cycle: u64,
    #[serde(flatten)]
    foul: Foul,
    #[serde(skip)]
    pub scenario: Scenario,
}

impl fmt::Display for Faulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cycle {}: {}", self.cycle, self.foul)
    }
}

impl std::error::Error for Faulty {}
