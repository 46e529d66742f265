//! Runs the hardware in lock step with the golden model, and compares every pin in every cycle.
//!
//! ```
//! use crosslane_spec::scenario::Scenario;
//! use crosslane_testbenches::{Against, Options, cosim};
//!
//! let mut scenario = Scenario::preset("small")?;
//! (scenario.run.cycles, scenario.run.warmup) = (2_000, 0);
//! let options = Options { against: vec![Against::Native], ..Options::default() };
//! let outcome = cosim(&scenario, &options, &mut |_| {})?;
//! assert!(outcome.failure.is_none() && outcome.packets > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alone;
mod bench;
#[cfg(test)]
mod captured;
mod device;
mod fabric;
mod failure;
#[cfg(test)]
mod four_state;
mod link;
mod listed;
mod lock_step;
mod netlist;
mod outside;
mod scoreboard;
mod stimulus;
mod streams;
mod switch;
mod verilator;
mod wave;

use std::path::PathBuf;

use crosslane_sim::arbiter::Registry;
use crosslane_spec::SettingError;
use crosslane_spec::counters::Fault;
use serde::Serialize;

pub use alone::RoundCoverage;
pub use fabric::{FabricCoverage, cosim_fabric};
pub use failure::{Cause, Failure};
pub use link::LinkCoverage;
pub use lock_step::{cosim, cosim_arbiter, cosim_link};
pub use outside::{OutsideArbiters, check_verilog};
pub use streams::{StreamCoverage, cosim_endpoint, cosim_system};

/// A form of the hardware.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Against {
    /// The rust-hdl blocks, simulated in Rust.
    Native,
    /// The Verilog, under Verilator.
    Verilator,
    /// The gates that Yosys maps the Verilog to, under Verilator.
    Netlist,
}

/// What to check, and where files go.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The forms to check.
    pub against: Vec<Against>,
    /// A Verilog file to check instead of a fresh export.
    pub rtl: Option<PathBuf>,
    /// In a fabric: the name or GUID of the one switch that is hardware, if not all are.
    pub switch: Option<String>,
    /// Where to write a VCD of the whole run.
    pub wave: Option<PathBuf>,
    /// The folder that keeps Verilator's builds and Yosys's netlists.
    pub cache: PathBuf,
    /// The arbiters in Rust that a scenario may name.
    pub registry: Registry,
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Yosys is mapping a netlist that the cache did not have.
    Mapping,
    /// Verilator is building a model that the cache did not have.
    Building,
    /// This many cycles of traffic have been compared.
    Cycle(u64),
}

/// What a run found.
#[derive(Clone, Debug)]
pub struct Outcome<C = Coverage> {
    /// Cycles run, with the resets before the traffic and the draining after it.
    pub cycles: u64,
    /// Packets delivered whole; for the arbiter alone, pairs matched.
    pub packets: u64,
    /// What else happened.
    pub coverage: C,
    /// Where the time went.
    pub seconds: Seconds,
    /// The first thing that was wrong.
    pub failure: Option<Failure>,
}

/// How often a run reached the switch's less common paths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Coverage {
    /// Packets sent that had to be dropped.
    pub dropped: u64,
    /// Packets that left ended as bad.
    pub ended_bad: u64,
    /// Packets that left with a new FECN mark.
    pub marked: u64,
    /// Packets that left on VL15.
    pub urgent: u64,
    /// Copies of multicast packets that left.
    pub copies: u64,
    /// Matches that the starvation guard forced.
    pub forced: u64,
    /// Times that a credit limit passed 4095, in either direction.
    pub credit_wraps: u64,
    /// Management reads and writes.
    pub accesses: u64,
    /// Resets in mid-traffic.
    pub resets: u64,
    /// Packets that met each fault, in the order of [`Fault::ALL`].
    #[serde(skip)]
    pub faults: [u64; Fault::COUNT],
}

/// Seconds spent in each part of a run, builds aside.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Seconds {
    /// The golden model, stimulus, scoreboard and comparisons.
    pub harness: f64,
    /// The native simulation.
    pub native: f64,
    /// The Verilated model.
    pub verilator: f64,
    /// The Verilated netlist.
    pub netlist: f64,
}

/// Why a run could not take place.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scenario cannot be run.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The switch cannot be exported.
    #[error(transparent)]
    Export(#[from] crosslane_gen::Error),
    /// A user's Verilog cannot be an arbiter.
    #[error(transparent)]
    Outside(#[from] crosslane_gen::outside::Flaw),
    /// Yosys gave no netlist.
    #[error(transparent)]
    Mapping(#[from] crosslane_gen::synth::Error),
    /// A program is missing.
    #[error(
        "{tool} is not on PATH; install it, as only the built-in arbiters and --against native run without it"
    )]
    MissingTool {
        /// Its name.
        tool: &'static str,
    },
    /// Verilator refuses the Verilog.
    #[error("Verilator refuses {design}:\n{log}")]
    Verilog {
        /// What it was given.
        design: String,
        /// What it said.
        log: String,
    },
    /// The Verilog did not become a model.
    #[error("Verilator cannot build {design}; it needs version 5, make and a C++ compiler:\n{log}")]
    Build {
        /// What it was given.
        design: String,
        /// What the tools said.
        log: String,
    },
    /// A file or folder cannot be used.
    #[error("cannot {action} {}: {}; {fix}", path.display(), cause.kind())]
    File {
        /// What was tried.
        action: &'static str,
        /// On what.
        path: PathBuf,
        /// What happened.
        cause: std::io::Error,
        /// What to do.
        fix: &'static str,
    },
}

impl Error {
    fn file(
        action: &'static str,
        path: &std::path::Path,
        fix: &'static str,
    ) -> impl Fn(std::io::Error) -> Self + use<> {
        let path = path.to_path_buf();
        move |cause| Self::File { action, path: path.clone(), cause, fix }
    }
}
