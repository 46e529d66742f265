//! The `crosslane` command line: arguments, tables, reports and sweeps.
//!
//! A program of your own gets all of it, with arbiters of your own, from [`main_with`].

mod arbiters;
mod checkup;
mod commands;
mod deadlock;
mod draft;
mod folder;
mod follow;
mod jobs;
mod outline;
mod output;
mod pcap;
mod report;
mod results;
mod scenario_args;
mod studies;
mod workload;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};
pub use crosslane_sim::arbiter::{Arbiter, Match, Registry, Requests, Setup};
pub use crosslane_spec::{Cycle, Lane, Sight};
use serde_json::json;

use arbiters::{Arbiters, Faulty};
use commands::{Command, Verdict};
use output::Output;

/// A set of up to 64 ports.
pub type PortSet = crosslane_sim::port_set::PortSet<1>;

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
    main_with(Registry::new())
}

/// The same, with more arbiters for `--arbiter` to name.
///
/// ```no_run
/// use crosslane::{Arbiter, Match, Registry, Requests};
///
/// struct OnePair;
///
/// impl Arbiter for OnePair {
///     fn choose(&mut self, requests: &Requests, matches: &mut Vec<Match>) {
///         matches.extend(requests.pairs().next());
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     crosslane::main_with(Registry::new().with("one-pair", |_| OnePair))
/// }
/// ```
pub fn main_with(registry: Registry) -> ExitCode {
    match run(registry) {
        Ok(Verdict::Sound) => ExitCode::SUCCESS,
        Ok(Verdict::Faulty) => ExitCode::from(1),
        Err(error) => {
            output::complain(&error);
            ExitCode::from(if error.is::<Faulty>() { 1 } else { 2 })
        }
    }
}

fn run(registry: Registry) -> Result<Verdict> {
    registry.check()?;
    let Cli { command, json } = parse(&registry.names());
    let output = if json { Output::Json } else { Output::Text };
    let verdict = command.run(&Arbiters::new(registry), output);
    if json
        && let Some(faulty) =
            verdict.as_ref().err().and_then(|error| error.downcast_ref::<Faulty>())
    {
        output.print(json!({ "status": "faulty", "failure": faulty }), &faulty.scenario)?;
    }
    verdict
}

/// The arguments. The help of `--arbiter` also names those that the program `adds`.
fn parse(adds: &[String]) -> Cli {
    let extend = |flag: Arg| match flag.get_help() {
        Some(help) if flag.get_id() == "arbiter" && !adds.is_empty() => {
            let help = format!("{help}\nThis program adds: {}", adds.join(", "));
            flag.help(help)
        }
        _ => flag,
    };
    let command = Cli::command().mut_subcommands(|command| command.mut_args(extend));
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}
