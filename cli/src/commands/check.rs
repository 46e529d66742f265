//! `crosslane check`: reachability, path lengths, link load and credit loops.

use anyhow::Result;
use clap::Args;
use crosslane_fabric::Fabric;

use super::Verdict;
use crate::arbiters::Arbiters;
use crate::checkup::Checkup;
use crate::output::Output;
use crate::scenario_args::ScenarioArgs;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Check {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = self.scenario.settings(arbiters)?.scenario()?;
        let checkup = Checkup::of(&Fabric::new(&scenario)?, &scenario);
        output.print(&checkup, &scenario)?;
        Ok(checkup.verdict())
    }
}
