//! The steps of a flow, and the shell script that repeats them.

use std::path::Path;

use itertools::Itertools;

use super::part::Family;
use super::tools::Tool;

/// What the tools write. It is all in one folder, which every run clears of these.
pub mod product {
    pub const FOLDER: &str = "crosslane-build";
    pub const NETLIST: &str = "crosslane-build/netlist.json";
    pub const PACKED: &str = "crosslane-build/packed.json";
    pub const UTILISATION: &str = "crosslane-build/utilisation.json";
    pub const TIMING: &str = "crosslane-build/timing.json";
    /// The routed design as text, from which the bitstream is packed.
    pub const LAYOUT: &str = "crosslane-build/layout.txt";
    pub const ECP5_BITSTREAM: &str = "crosslane-build/bitstream.bit";
    pub const ICE40_BITSTREAM: &str = "crosslane-build/bitstream.bin";

    pub const ALL: [&str; 7] =
        [NETLIST, PACKED, UTILISATION, TIMING, LAYOUT, ECP5_BITSTREAM, ICE40_BITSTREAM];
}

/// A step of a flow.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray,
)]
pub enum Stage {
    /// nextpnr, with no design, accepts or refuses the part.
    #[strum(to_string = "checking the part")]
    Check,
    /// Yosys maps the Verilog to the family's cells.
    #[strum(to_string = "synthesizing")]
    Synthesize,
    /// nextpnr packs those into the part's, which gives the area.
    #[strum(to_string = "packing cells")]
    Pack,
    /// nextpnr places and routes, which gives the clock.
    #[strum(to_string = "placing and routing")]
    Route,
    /// The family's packer writes the bitstream.
    #[strum(to_string = "writing the bitstream")]
    Bitstream,
}

impl Stage {
    pub(super) fn tool(self, family: Family) -> &'static str {
        match (self, family) {
            (Self::Synthesize, _) => "yosys",
            (Self::Check | Self::Pack | Self::Route, Family::Ecp5) => "nextpnr-ecp5",
            (Self::Check | Self::Pack | Self::Route, Family::Ice40) => "nextpnr-ice40",
            (Self::Bitstream, Family::Ecp5) => "ecppack",
            (Self::Bitstream, Family::Ice40) => "icepack",
        }
    }

    pub(super) fn log(self) -> String {
        format!("{}/{self:?}.log", product::FOLDER).to_lowercase()
    }
}

/// One run of one tool. Its paths lie within the flow's folder, which is all that YoWASP can see.
pub struct Step {
    pub stage: Stage,
    pub tool: Tool,
    pub arguments: Vec<String>,
}

/// A POSIX shell script that runs the steps, and stops at the first that fails.
pub fn shell_script(steps: &[Step]) -> String {
    let commands = steps.iter().map(|Step { stage, tool, arguments }| {
        format!(
            "echo {stage}\nrun {} {} {}\n",
            stage.log(),
            tool.name,
            shell_words::join(arguments)
        )
    });
    let products = product::ALL.map(|path| Path::new(path).file_name().unwrap_or_default());
    format!(
        r#"#!/bin/sh
# Repeats this folder's flow without Crosslane: sh run.sh
set -eu
cd -- "$(dirname -- "$0")"
mkdir -p {folder}
(cd {folder} && rm -f {products})

# run LOG TOOL ARGUMENT...: the tool on PATH, or else its YoWASP build.
run() {{
    log=$1 tool=$2
    shift 2
    command -v "$tool" >/dev/null || tool=yowasp-$tool
    "$tool" "$@" >"$log" 2>&1 && return
    grep ERROR: "$log" >&2 || tail -n 5 "$log" >&2
    echo "$tool failed; its log is $PWD/$log" >&2
    exit 1
}}

{commands}"#,
        folder = product::FOLDER,
        products = products.iter().map(|name| name.display()).format(" "),
        commands = commands.format(""),
    )
}
