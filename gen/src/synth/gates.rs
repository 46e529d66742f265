//! A switch as mapped gates, for simulation.

use std::fs;
use std::path::Path;

use crosslane_spec::scenario::Scenario;

use super::tools::Tool;
use super::{Error, options};

const SOURCE: &str = "switch.v";
const SCRIPT: &str = "gates.ys";
const NETLIST: &str = "gates.v";
/// Without this, Yosys's models give their ports default values, which is SystemVerilog.
const PREAMBLE: &[u8] = b"`define NO_ICE40_DEFAULT_ASSIGNMENTS\n";

/// Yosys, set to map one top module.
#[derive(Debug)]
pub struct GateMapper {
    yosys: Tool,
    script: String,
}

impl GateMapper {
    /// Fails unless Yosys is installed.
    pub fn new(scenario: &Scenario) -> Result<Self, Error> {
        let yosys = Tool::find("yosys").ok_or(Error::MissingTools(vec!["yosys"]))?;
        let (read, top) = (options::read_command(scenario, SOURCE)?, crate::top_module(scenario));
        Ok(Self { yosys, script: options::gate_level_script(&read, &top, NETLIST) })
    }

    /// All that decides a netlist, but for the Verilog: Yosys's version and its script.
    pub fn recipe(&self) -> Result<String, Error> {
        Ok(self.yosys.version()? + &self.script)
    }

    /// The mapped netlist, followed by Yosys's models of its cells. `scratch` is an empty folder.
    pub fn map(&self, verilog: &[u8], scratch: &Path, log: &Path) -> Result<Vec<u8>, Error> {
        for (name, text) in [(SOURCE, verilog), (SCRIPT, self.script.as_bytes())] {
            fs::write(scratch.join(name), text).map_err(Error::file("write in", scratch))?;
        }
        self.yosys.run(&["-s".into(), SCRIPT.into()], scratch, log)?;
        let netlist = scratch.join(NETLIST);
        Ok([PREAMBLE, &fs::read(&netlist).map_err(Error::file("read", &netlist))?].concat())
    }
}
