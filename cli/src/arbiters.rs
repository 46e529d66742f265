//! The arbiters that this program can run: built in, registered in Rust, or written in Verilog.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::Result;
use crosslane_sim::arbiter::{Foul, Registry, Source};
use crosslane_sim::capture::Capture;
use crosslane_sim::{Error, Report};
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

    /// Runs a scenario, and tells `progress` how many cycles are done. The error may be [`Faulty`].
    pub fn run(&self, scenario: &Scenario, progress: &mut dyn FnMut(u64)) -> Result<Report> {
        self.run_captured(scenario, None, progress)
    }

    /// The same, with its packets written to any `capture`.
    pub fn run_captured(
        &self,
        scenario: &Scenario,
        capture: Option<&mut Capture>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Report> {
        match crosslane_sim::run_captured(scenario, &self.source(scenario)?, capture, progress) {
            Err(Error::Foul { cycle, foul }) => {
                Err(Faulty { cycle, foul: *foul, scenario: scenario.clone() }.into())
            }
            outcome => Ok(outcome?),
        }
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
