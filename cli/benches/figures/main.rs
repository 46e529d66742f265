//! The manual's figures, measured through the `crosslane` binary as a user would run it.
//!
//! A missed target shows in the table. Only a figure that cannot be measured fails the run.
//! The argument `quick`, `arbiters`, `fabrics` or `fpga` picks some of the figures, and `datasheet`
//! prints that instead.

mod arbiters;
mod fabrics;
mod fpga;
mod pace;
mod peers;
mod process;
mod speed;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use comfy_table::{Table, presets};
use crosslane_spec::SwitchConfig;
use crosslane_spec::packet::LENGTH_UNIT;

use crate::process::Crosslane;

struct Figure {
    name: &'static str,
    target: &'static str,
    /// The arguments of `crosslane`, in which `BYTES` stands for every packet length in turn.
    arguments: &'static str,
    measure: fn(&str) -> Result<Measured>,
}

struct Measured {
    value: String,
    /// None if there is nothing to compare with.
    met: Option<bool>,
}

impl Measured {
    fn new(value: String, met: bool) -> Self {
        Self { value, met: Some(met) }
    }
}

const QUICK: &[Figure] = &[
    Figure {
        name: "saturated throughput, 4 lanes",
        target: "≥ 0.93",
        arguments: "sim --load 1 --cycles 1000000",
        measure: |arguments| throughput(arguments, 0.93),
    },
    Figure {
        name: "saturated throughput, 1 lane",
        target: "≥ 0.88",
        arguments: "sim --load 1 --cycles 1000000 --lanes 1",
        measure: |arguments| throughput(arguments, 0.88),
    },
    Figure {
        name: "permutation, worst length",
        target: "≥ 0.99",
        arguments: "sim --traffic random-permutation --load 1 --packet BYTES",
        measure: worst_throughput,
    },
    Figure {
        name: "idle latency, any length",
        target: "≤ 16 cycles",
        arguments: "sim --traffic random-permutation --load 0.01 --cycles 1000000 --packet BYTES",
        measure: idle_latency,
    },
    Figure {
        name: "link, words on the wire",
        target: "one in every cycle",
        arguments: "cosim --top link --against native --load 1 --set cosim.gaps=0 \
            --set cosim.odd_packets=0 --set cosim.bad_packets=0 --set cosim.slow_receivers=0 \
            --set cosim.resets=0",
        measure: link_rate,
    },
    Figure {
        name: "speed of the switch model",
        target: "≥ 50× BookSim, < 20 MB",
        arguments: "sim --ports 16 --packet 128 --load 0.5 --warmup 0 --cycles 10000000",
        measure: speed::switch_model,
    },
    Figure {
        name: "speed of the slot model",
        target: "≥ 200× BookSim",
        arguments: "sim --model slots --ports 16 --load 0.9 --warmup 0 --cycles 5000000",
        measure: speed::slot_model,
    },
    Figure {
        name: "model and harness in cosim",
        target: "≤ 25% of the time",
        arguments: "cosim --against verilator",
        measure: harness_share,
    },
    Figure {
        name: "export of the large preset",
        target: "< 5 s",
        arguments: "gen --preset large -o large",
        measure: export_time,
    },
];

fn main() -> ExitCode {
    // `cargo test --all-targets` starts this too, in a profile whose timings mean nothing.
    let (flags, words): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|word| word == "--bench");
    if flags.is_empty() {
        return ExitCode::SUCCESS;
    }
    match words.join(" ").as_str() {
        "" => measure(
            QUICK.iter().chain(arbiters::FIGURES).chain(fabrics::FIGURES).chain(fpga::FIGURES),
        ),
        "quick" => measure(QUICK),
        "arbiters" => measure(arbiters::FIGURES),
        "fabrics" => measure(fabrics::FIGURES),
        "fpga" => measure(fpga::FIGURES),
        "datasheet" => fpga::print_datasheet().map_or_else(complain, |()| ExitCode::SUCCESS),
        other => complain(anyhow!(
            "there are no figures `{other}`; use quick, arbiters, fabrics, fpga or datasheet"
        )),
    }
}

fn complain(error: anyhow::Error) -> ExitCode {
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn measure(figures: impl IntoIterator<Item = &'static Figure>) -> ExitCode {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(["figure", "measured", "target", "", "command"]);
    let mut status = ExitCode::SUCCESS;
    for Figure { name, target, arguments, measure } in figures {
        eprintln!("measuring: {name}");
        let Measured { value, met } = measure(arguments).unwrap_or_else(|error| {
            status = complain(error);
            Measured { value: "failed: see above".into(), met: None }
        });
        let verdict = met.map_or("", |met| if met { "met" } else { "MISSED" });
        let command = format!("crosslane {arguments}");
        table.add_row([*name, &value, target, verdict, &command]);
    }
    let table = table.trim_fmt();
    println!("{table}");
    if table.contains("BYTES") {
        let longest = longest();
        println!(
            "\nBYTES is every length from {SHORTEST} to {longest}, in steps of {LENGTH_UNIT}."
        );
    }
    status
}

const SHORTEST: usize = 64;

fn longest() -> usize {
    SwitchConfig::default().largest_packet()
}

fn at_every_length(arguments: &str) -> impl Iterator<Item = Result<Crosslane>> {
    let lengths = (SHORTEST..=longest()).step_by(LENGTH_UNIT);
    lengths.map(|bytes| Crosslane::run(&arguments.replace("BYTES", &bytes.to_string())))
}

fn share_of_line_rate(accepted: f64, floor: f64) -> Measured {
    Measured::new(format!("{accepted:.4} of line rate"), accepted >= floor)
}

fn throughput(arguments: &str, floor: f64) -> Result<Measured> {
    Ok(share_of_line_rate(Crosslane::run(arguments)?.number("/accepted")?, floor))
}

fn worst_throughput(arguments: &str) -> Result<Measured> {
    let mut worst = f64::INFINITY;
    for run in at_every_length(arguments) {
        worst = worst.min(run?.number("/accepted")?);
    }
    Ok(share_of_line_rate(worst, 0.99))
}

fn idle_latency(arguments: &str) -> Result<Measured> {
    let (mut best, mut worst) = (f64::INFINITY, 0.0f64);
    for run in at_every_length(arguments) {
        let run = run?;
        // With no contention, every packet spends the same time outside the switch.
        let outside = run.number("/latency/mean")? - run.number("/switch_latency/mean")?;
        best = best.min(run.number("/switch_latency/min")?);
        worst = worst.max((run.number("/latency/max")? - outside).round());
    }
    Ok(Measured::new(format!("{best} to {worst} cycles"), worst <= 16.0))
}

fn link_rate(arguments: &str) -> Result<Measured> {
    let run = Crosslane::run(arguments)?;
    let words = |kind: &str| run.number(&format!("/coverage/{kind}_words"));
    let (packets, cycles) = (words("packet")?, run.number("/scenario/run/cycles")?);
    let all = packets + words("crc")? + words("flow")?;
    let value = format!("{:.4} a cycle, {:.4} of packets", all / cycles, packets / cycles);
    Ok(Measured::new(value, all == cycles))
}

fn harness_share(arguments: &str) -> Result<Measured> {
    let run = Crosslane::run(arguments)?;
    let harness = run.number("/seconds/harness")?;
    let share = harness / (harness + run.number("/seconds/verilator")?);
    Ok(Measured::new(format!("{:.1}%", 100.0 * share), share <= 0.25))
}

fn export_time(arguments: &str) -> Result<Measured> {
    let seconds = Crosslane::run(arguments)?.cost.wall_seconds;
    Ok(Measured::new(format!("{seconds:.2} s"), seconds < 5.0))
}
