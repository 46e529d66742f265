//! `crosslane route`: a fabric's tables, as OpenSM dumps them.

use std::fmt;

use anyhow::Result;
use clap::Args;
use crosslane_fabric::{Fabric, files};
use crosslane_gen::File;
use serde::Serialize;

use super::{FolderArgs, Verdict, shown, with_inputs};
use crate::arbiters::Arbiters;
use crate::checkup::Checkup;
use crate::folder::Folder;
use crate::output::Output;
use crate::scenario_args::ScenarioArgs;

const NEEDS_LANES: &str = "on one lane these tables have a credit loop, and OpenSM's file engine \
                           loads no SLs or lanes; --routing updown needs none";

#[derive(Args)]
pub struct Route {
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Route {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = self.scenario.settings(arbiters)?.scenario()?;
        let (fabric, mut portable) = (Fabric::new(&scenario)?, scenario.portable());
        let texts =
            files::write(&fabric)?.into_iter().chain([("scenario.toml", portable.to_toml())]);
        let files: Vec<_> = texts.map(|(name, text)| File { name: name.into(), text }).collect();
        let written = Folder::from(self.folder).write_bytes(&with_inputs(&files, &mut portable))?;
        let mut checkup = Checkup::of(&fabric, &scenario);
        if matches!(checkup.verdict(), Verdict::Sound) && fabric.loops_on_one_lane() {
            checkup.warnings.push(NEEDS_LANES.into());
        }
        let findings = Findings { checkup, files: shown(written) };
        output.print(&findings, &scenario)?;
        Ok(findings.checkup.verdict())
    }
}

#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    checkup: Checkup,
    files: Vec<String>,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nwrote {}", self.checkup, self.files.join(", "))
    }
}
