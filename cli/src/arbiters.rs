//! The arbiters that this program can run: built in, registered in Rust, or written in Verilog.

use anyhow::Result;
use crosslane_sim::Report;
use crosslane_spec::scenario::{Scenario, Settings};

/// Every arbiter of this program. Threads may share it.
#[derive(Default)]
pub struct Arbiters {
    names: Vec<String>,
}

impl Arbiters {
    /// No settings yet, but for knowing the arbiters' names.
    pub fn settings(&self) -> Settings {
        Settings::with_arbiters(self.names.clone())
    }

    /// Builds the scenario's Verilog arbiter ahead of its run, so that bad input shows early.
    pub fn prepare(&self, scenario: &Scenario) -> Result<()> {
        Ok(scenario.check()?)
    }

    /// Runs a scenario, and tells `progress` how many cycles are done.
    pub fn run(&self, scenario: &Scenario, progress: &mut dyn FnMut(u64)) -> Result<Report> {
        self.prepare(scenario)?;
        Ok(crosslane_sim::run_with_progress(scenario, progress)?)
    }
}
