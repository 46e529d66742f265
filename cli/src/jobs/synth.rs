//! The job that measures area and clock.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use bytesize::ByteSize;
use crosslane_gen::synth::{Error, Flow, Outcome, Part, Stage, Target};
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::store::SCRATCH;
use crate::folder::Folder;

/// What Yosys and nextpnr are allowed.
pub const MEMORY: ByteSize = ByteSize::gib(2);

/// Area and clock on the ECP5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub luts: u64,
    pub ffs: u64,
    pub brams: u64,
    pub fmax_mhz: f64,
}

fn part() -> Part {
    Target::Ecp5.into()
}

pub fn flow(scenario: &Scenario) -> Result<Flow> {
    Ok(Flow::in_harness(scenario, part(), Stage::Route)?)
}

/// What the tools call themselves.
pub fn versions() -> Result<Vec<String>> {
    Ok(crosslane_gen::synth::versions(part().family())?)
}

/// Places and routes in a folder of its own within `scratch`. A slow clock is a result.
pub fn cost(scenario: &Scenario, scratch: &Path) -> Result<Cost> {
    let flow = flow(scenario)?;
    let build = tempfile::Builder::new().prefix(SCRATCH).tempdir_in(scratch)?;
    let files = flow.files().iter().map(|file| (file.name.as_str(), file.text.as_str()));
    Folder { path: build.path().into(), force: false }.write(&files.collect_vec())?;
    let Outcome { area, timing, .. } = flow.run(build.path(), &mut |_| {}).map_err(without_log)?;
    Ok(Cost {
        luts: area.luts as u64,
        ffs: area.ffs as u64,
        brams: area.brams as u64,
        fmax_mhz: timing.context("nextpnr found no path to time")?.fmax_mhz,
    })
}

/// The log goes with the scratch folder.
fn without_log(error: Error) -> anyhow::Error {
    match error {
        Error::Tool { tool, cause, .. } => {
            anyhow!("{tool} failed: {cause}; `crosslane synth` on this point keeps the log")
        }
        error => error.into(),
    }
}
