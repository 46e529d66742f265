//! Area and clock after routing, which take minutes a figure.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Context, Result};
use itertools::Itertools;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::process::Crosslane;
use crate::{Figure, Measured};

const SEEDS: [u64; 3] = [1, 2, 3];
/// Each run takes a core and up to a few gigabytes.
const RUNS_AT_A_TIME: usize = 2;
const DEFAULT: &str = "synth -o out";

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "default on ECP5",
        target: "≥ 125 MHz, ≤ 20000 LUTs, ≤ 80 block RAMs",
        arguments: DEFAULT,
        measure: |arguments| {
            let routed = Routed::median(arguments)?;
            Ok(routed.measured(routed.mhz >= 125.0 && routed.luts <= 20e3 && routed.brams <= 80.0))
        },
    },
    Figure {
        name: "default, delivered per port",
        target: "≥ 7.4 Gb/s",
        arguments: "sim --load 1 --cycles 1000000",
        measure: delivered,
    },
    Figure {
        name: "default with cuckoo on ECP5",
        target: "≥ 125 MHz, ≤ 15% more LUTs",
        arguments: "synth -o out --arbiter cuckoo",
        measure: |arguments| {
            let routed = Routed::median(arguments)?;
            let most_luts = 1.15 * Routed::median(DEFAULT)?.luts;
            Ok(routed.measured(routed.mhz >= 125.0 && routed.luts <= most_luts))
        },
    },
    Figure {
        name: "4 ports, 1 lane on ECP5",
        target: "≥ 150 MHz, ≤ 5000 LUTs",
        arguments: "synth -o out --ports 4 --lanes 1 --clock-mhz 150",
        measure: small_and_quick,
    },
    Figure {
        name: "the same without its options",
        target: "≥ 150 MHz, ≤ 5000 LUTs",
        arguments: "synth -o out --ports 4 --lanes 1 --clock-mhz 150 --set switch.vl15=false \
            --set switch.lifetimes=false --set switch.port_counters=false",
        measure: small_and_quick,
    },
    Figure {
        name: "endpoint on ECP5",
        target: "≥ 125 MHz",
        arguments: "synth -o out --top endpoint",
        measure: at_125_mhz,
    },
    Figure {
        name: "link on ECP5",
        target: "≥ 125 MHz",
        arguments: "synth -o out --top link",
        measure: at_125_mhz,
    },
    Figure {
        name: "small and its self-test on iCE40",
        target: "fits, ≥ 50 MHz",
        arguments: "synth -o out --board hx8k",
        measure: |arguments| {
            let routed = Routed::median(arguments)?;
            Ok(routed.measured(routed.mhz >= 50.0))
        },
    },
];

/// Ports, lanes and width.
const DATASHEET: [[usize; 3]; 5] = [[2, 1, 64], [8, 1, 64], [4, 2, 64], [4, 4, 64], [4, 1, 128]];

#[derive(Clone, Copy)]
struct Routed {
    luts: f64,
    ffs: f64,
    brams: f64,
    mhz: f64,
}

impl Routed {
    fn run(arguments: &str) -> Result<Self> {
        eprintln!("routing: crosslane {arguments}");
        let run = Crosslane::run_faulty_or_not(arguments)?;
        Ok(Self {
            luts: run.number("/luts")?,
            ffs: run.number("/ffs")?,
            brams: run.number("/brams")?,
            mhz: run.number("/fmax_mhz")?,
        })
    }

    fn all(commands: &[String]) -> Result<Vec<Result<Self>>> {
        let pool = ThreadPoolBuilder::new().num_threads(RUNS_AT_A_TIME).build()?;
        let runs = commands.par_iter().with_max_len(1);
        Ok(pool.install(|| runs.map(|arguments| Self::run(arguments)).collect()))
    }

    /// The run with the median clock. Several figures share one, so it is remembered.
    fn median(arguments: &str) -> Result<Self> {
        static KNOWN: Mutex<BTreeMap<String, Routed>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().expect("no holder panics");
        if let Some(&median) = known.get(arguments) {
            return Ok(median);
        }
        let commands = SEEDS.map(|seed| format!("{arguments} --seed {seed}"));
        let mut runs: Vec<_> = Self::all(&commands)?.into_iter().try_collect()?;
        eprintln!("MHz by seed: {}", runs.iter().map(|run| run.mhz).join(", "));
        runs.sort_by(|a, b| a.mhz.total_cmp(&b.mhz));
        Ok(*known.entry(arguments.into()).or_insert(runs[runs.len() / 2]))
    }

    fn measured(self, met: bool) -> Measured {
        let Self { luts, ffs, brams, mhz } = self;
        Measured::new(format!("{mhz:.1} MHz, {luts} LUTs, {ffs} FFs, {brams} block RAMs"), met)
    }
}

fn small_and_quick(arguments: &str) -> Result<Measured> {
    let routed = Routed::median(arguments)?;
    Ok(routed.measured(routed.mhz >= 150.0 && routed.luts <= 5e3))
}

fn at_125_mhz(arguments: &str) -> Result<Measured> {
    let routed = Routed::median(arguments)?;
    Ok(routed.measured(routed.mhz >= 125.0))
}

fn delivered(arguments: &str) -> Result<Measured> {
    let run = Crosslane::run(arguments)?;
    let (accepted, width) = (run.number("/accepted")?, run.number("/scenario/switch/width")?);
    let mhz = Routed::median(DEFAULT)?.mhz;
    let gigabits = accepted * width * mhz / 1000.0;
    let value = format!("{gigabits:.2} Gb/s = {accepted:.4} × {width} bits × {mhz:.1} MHz");
    Ok(Measured::new(value, gigabits >= 7.4))
}

/// Prints area and clock over ports, lanes and width as Markdown. A point that fails loses no other.
pub fn print_datasheet() -> Result<()> {
    let commands = DATASHEET.map(|[ports, lanes, width]| {
        format!("{DEFAULT} --ports {ports} --lanes {lanes} --width {width}")
    });
    let runs = Routed::all(&commands)?;
    println!(
        "| ports | lanes | width | LUTs | flip-flops | block RAMs | Fmax, MHz | Gb/s a port |"
    );
    println!("|{}", "---:|".repeat(8));
    for ([ports, lanes, width], run) in DATASHEET.iter().zip(&runs) {
        if let Ok(Routed { luts, ffs, brams, mhz }) = run {
            let rate = *width as f64 * mhz / 1000.0;
            println!(
                "| {ports} | {lanes} | {width} | {luts} | {ffs} | {brams} | {mhz:.0} | {rate:.1} |"
            );
        }
    }
    runs.into_iter().try_for_each(|run| run.map(drop)).context("the table lacks a point")
}
