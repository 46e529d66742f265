//! The commands, one a file.

mod check;
mod compare;
mod cosim;
mod export;
mod route;
mod sim;
mod study;
mod synth;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use crosslane_gen::File;
use crosslane_spec::InputFile;
use crosslane_spec::scenario::{Scenario, Top};

use crate::arbiters::Arbiters;
use crate::folder::{Folder, Named};
use crate::output::Output;

#[derive(Subcommand)]
pub enum Command {
    /// Write the switch as Verilog, with its register header, datasheet and scenario
    Gen(export::Export),
    /// Check the hardware against the golden model, on every pin in every cycle
    Cosim(cosim::Cosim),
    /// Run the model once, and measure throughput and latency
    Sim(sim::Sim),
    /// Run every combination of the settings given as lists or ranges, and write a report
    Compare(compare::Compare),
    /// Measure area and clock on an FPGA, or build a bitstream for a board
    Synth(synth::Synth),
    /// Compute a fabric's tables, and write them as OpenSM dumps them
    Route(route::Route),
    /// Find a fabric's unreachable hosts, path lengths, link load and credit loops
    Check(check::Check),
    /// Repeat an experiment from the literature, and set its results beside the paper's
    Study(study::Study),
    /// Run one task of the array that `compare --slurm` submitted
    #[command(hide = true)]
    SlurmTask(crate::jobs::Task),
}

/// What a command found the thing that it examined to be.
pub enum Verdict {
    Sound,
    Faulty,
}

impl Command {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        match self {
            Self::Gen(command) => command.run(arbiters, output),
            Self::Cosim(command) => command.run(arbiters, output),
            Self::Sim(command) => command.run(arbiters, output),
            Self::Compare(command) => command.run(arbiters, output),
            Self::Synth(command) => command.run(arbiters, output),
            Self::Route(command) => command.run(arbiters, output),
            Self::Check(command) => command.run(arbiters, output),
            Self::Study(command) => command.run(arbiters, output),
            Self::SlurmTask(task) => task.run(arbiters).map(|()| Verdict::Sound),
        }
    }
}

#[derive(Args)]
struct FolderArgs {
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files there that were edited, or that crosslane did not write
    #[arg(long)]
    force: bool,
}

impl From<FolderArgs> for Folder {
    fn from(arguments: FolderArgs) -> Self {
        Self { path: arguments.output, force: arguments.force }
    }
}

/// The length of a run with its warm-up, which is what a progress bar counts.
fn total_cycles(scenario: &Scenario) -> u64 {
    scenario.run.warmup + scenario.run.cycles
}

/// `files`, and the copies of input files that the `portable` scenario among them names.
fn with_inputs<'a>(files: &'a [File], portable: &'a mut Scenario) -> Vec<Named<'a, [u8]>> {
    let copies = portable.input_files().into_iter().map(|InputFile { path, bytes }| {
        (path.to_str().expect("a portable name is ASCII"), &**bytes)
    });
    files.iter().map(|file| (file.name.as_str(), file.text.as_bytes())).chain(copies).collect()
}

/// A line for a result that is not about the whole switch.
fn top_row(top: Top) -> Option<[String; 2]> {
    (top != Top::Switch).then(|| ["top".into(), format!("the {}", top.about().name)])
}

/// Paths as text. JSON has no form for a name that is not Unicode.
fn shown(paths: impl IntoIterator<Item = PathBuf>) -> Vec<String> {
    paths.into_iter().map(|path| path.display().to_string()).collect()
}
