//! The versions of the tools, on which every measurement depends.

use std::process::Command;

use super::tools::Tool;
use super::{Error, Family, Stage};

/// What Yosys and the family's nextpnr call themselves.
pub fn versions(family: Family) -> Result<Vec<String>, Error> {
    let names = [Stage::Synthesize, Stage::Route].map(|stage| stage.tool(family));
    let version = |Tool { path, .. }| {
        let output = Command::new(&path).arg("-V").output().map_err(Error::file("run", path))?;
        // nextpnr answers on standard error, where YoWASP also announces its first start.
        let said = [output.stderr, output.stdout].concat();
        Ok(String::from_utf8_lossy(&said).lines().last().unwrap_or_default().into())
    };
    Tool::find_all(names.into_iter())?.into_iter().map(version).collect()
}
