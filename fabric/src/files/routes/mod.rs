//! A real fabric's routes, from the dumps of its tables and of its paths.

mod forwarding;
mod lanes;
mod levels;
mod owners;
mod paths;

use std::sync::Arc;

use crosslane_spec::scenario::Scenario;
use crosslane_spec::tables::Tables;
use crosslane_spec::{InputFile, SettingError};
use itertools::Itertools;

use super::lines::{Text, pattern};
use crate::{Error, Routes, Topology};
use paths::ListedPaths;

/// What a dump may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dump {
    /// Forwarding tables.
    Tables,
    /// The service levels of paths.
    PathSl,
    /// SL-to-lane tables.
    Sl2vl,
}

impl Dump {
    /// The scenario's files that hold it. A folder may have others beside them.
    pub fn files(self, scenario: &Scenario) -> Vec<&InputFile> {
        self.texts(scenario).map(|text| text.file).collect()
    }

    fn given(self, Scenario { fabric, .. }: &Scenario) -> &[InputFile] {
        match self {
            Self::Tables => &fabric.tables,
            Self::PathSl => &fabric.path_sl,
            Self::Sl2vl => &fabric.sl2vl,
        }
    }

    fn texts(self, scenario: &Scenario) -> impl Iterator<Item = Text<'_>> {
        let sign = match self {
            Self::Tables => pattern!(r"Unicast lids|dump_ucast_routes:"),
            Self::PathSl => {
                pattern!(r"PathRecord dump|^\s*(0x[0-9a-f]+|\*)([\s&&[^\n]]+[0-9]+){2}\s*$")
            }
            Self::Sl2vl => pattern!(
                r", base LID |SL2VL table:|^\s*0x\S+(\s+[0-9]+){2}(\s+0x[0-9a-f]{2}){8}\s*$"
            ),
        };
        self.given(scenario).iter().map(Text::of).filter(|text| sign.is_match(&text.text))
    }

    /// The error for files that say nothing of this fabric.
    fn missing(self, scenario: &Scenario) -> Error {
        let (key, what, sources) = match self {
            Self::Tables => (
                "fabric.tables",
                "forwarding table",
                "opensm-lfts.dump, or the output of dump_fts or ibroute",
            ),
            Self::PathSl => (
                "fabric.path_sl",
                "path",
                "the output of `saquery -p`, or lines of GUID, LID and SL",
            ),
            Self::Sl2vl => (
                "fabric.sl2vl",
                "SL-to-lane table",
                "opensm-sl2vl.dump, or the output of `smpquery sl2vl`",
            ),
        };
        let files = match self.given(scenario) {
            [file] => format!("`{file}` has"),
            files => format!("the {} files have", files.len()),
        };
        let cause = format!("{files} no {what} of `{}`", scenario.fabric.topology);
        SettingError::new(key, cause, format!("give {sources}, from that fabric")).into()
    }
}

/// Reads the scenario's dumps. Ports take the LIDs that the tables give them, and what the dumps
/// leave in doubt joins the topology's warnings.
pub fn read_routes(topology: &mut Topology, scenario: &Scenario) -> Result<Routes, Error> {
    let forwarding = forwarding::read(topology, scenario)?;
    let levels = levels::read(topology, scenario)?;
    let lanes = lanes::read(topology, scenario, levels.used())?;
    let tables = forwarding.into_iter().zip(lanes.switches);
    Ok(Routes {
        tables: tables.map(|(forwarding, lanes)| Tables { forwarding, lanes }).collect_vec(),
        addressing: Arc::new(ListedPaths::new(levels, lanes.hosts)),
    })
}
