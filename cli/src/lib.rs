//! The `crosslane` command line: arguments, tables, reports and sweeps.

mod arbiters;
mod commands;
mod folder;
mod jobs;
mod output;
mod report;
mod results;
mod scenario_args;
mod wave;

use std::process::ExitCode;

use clap::Parser;

use arbiters::Arbiters;
use commands::{Command, Verdict};
use output::Output;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A lossless InfiniBand-style switch: its Verilog, and a model that is exact in every cycle
#[derive(Parser)]
#[command(name = "crosslane", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 success; 1 the thing examined is faulty; \
                        2 bad input or a missing tool.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

/// Runs the command in this process's arguments, and gives its exit status.
pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    match command.run(&Arbiters::default(), if json { Output::Json } else { Output::Text }) {
        Ok(Verdict::Sound) => ExitCode::SUCCESS,
        Ok(Verdict::Faulty) => ExitCode::from(1),
        Err(error) => {
            output::complain(&error);
            ExitCode::from(2)
        }
    }
}
