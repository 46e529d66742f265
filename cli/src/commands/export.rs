//! `crosslane gen`: the Verilog and the files that go with it.

use std::fmt;

use anyhow::Result;
use clap::Args;
use crosslane_fabric::Fabric;
use crosslane_spec::scenario::{Scenario, Top};
use serde::Serialize;

use super::{FolderArgs, Verdict, shown, with_inputs};
use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::output::{self, Output};
use crate::scenario_args::ScenarioArgs;

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    folder: FolderArgs,
    /// Write nothing, and exit with 1 if a file is missing or differs
    #[arg(long, conflicts_with = "force")]
    check: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Export {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = self.scenario.settings(arbiters)?.hardware()?;
        let folder = Folder::from(self.folder);
        crosslane_testbenches::check_verilog(&scenario.switch)?;
        let (files, mut portable) = (crosslane_gen::files(&scenario)?, scenario.portable());
        if scenario.top() == Top::Fabric {
            warn_of_fabric(&scenario)?;
        }
        let files = with_inputs(&files, &mut portable);
        let paths = |names: Vec<&str>| shown(names.iter().map(|name| folder.path.join(name)));
        let findings = if self.check {
            match folder.stale(&files) {
                stale if stale.is_empty() => Findings::Fresh,
                stale => Findings::Stale { files: paths(stale) },
            }
        } else {
            Findings::Written { files: shown(folder.write_bytes(&files)?) }
        };
        output.print(&findings, &scenario)?;
        Ok(match findings {
            Findings::Stale { .. } => Verdict::Faulty,
            Findings::Written { .. } | Findings::Fresh => Verdict::Sound,
        })
    }
}

fn warn_of_fabric(scenario: &Scenario) -> Result<()> {
    let fabric = Fabric::new(scenario)?;
    fabric.topology.warnings.iter().for_each(output::warn);
    if fabric.check().credit_loop.is_some() {
        output::warn(
            "this fabric has a credit loop, and can deadlock; `crosslane check` shows where",
        );
    }
    Ok(())
}

#[derive(Serialize)]
#[serde(tag = "result", rename_all = "lowercase")]
enum Findings {
    Written { files: Vec<String> },
    Fresh,
    Stale { files: Vec<String> },
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Written { files } => write!(f, "wrote {}", files.join(", ")),
            Self::Fresh => write!(f, "fresh: every file is as `gen` would write it"),
            Self::Stale { files } => {
                write!(f, "stale: {}; run again without --check", files.join(", "))
            }
        }
    }
}
