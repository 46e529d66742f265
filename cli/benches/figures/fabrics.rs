//! The speed of fabrics: beside the peers, on two threads, at full size, and on other shapes.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};

use crate::pace::{Pace, TURNS};
use crate::peers::Peer::{self, BookSim, Caminos, CnSim, QuickCnSim};
use crate::peers::{PACKET, Shape, Trial};
use crate::process::Crosslane;
use crate::{Figure, Measured};

const UNIT: &str = "word-hops";

/// A run on one thread, all of which is measured.
macro_rules! sim {
    ($flags:literal) => {
        concat!("sim --topology ", $flags, " --warmup 0 --threads 1")
    };
}

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "mesh, light load",
        target: "≥ 2× CNSim",
        arguments: sim!("mesh:8x8 --packet 128 --load 0.1 --cycles 2000000"),
        measure: |arguments| mesh(arguments, 900_000),
    },
    Figure {
        name: "mesh, heavy load",
        target: "≥ 2× CNSim",
        arguments: sim!("mesh:8x8 --packet 128 --load 0.3 --cycles 700000"),
        measure: |arguments| mesh(arguments, 210_000),
    },
    Figure {
        name: "tree of 512 hosts",
        target: "≥ 60× BookSim, ≥ 20× CAMINOS",
        arguments: sim!("tree:8,3 --packet 128 --load 0.5 --cycles 50000"),
        measure: |arguments| {
            let rivals = [(BookSim, 1500, Some(60.0)), (Caminos, 3000, Some(20.0))];
            race(arguments, Shape::Tree(8, 3), &rivals, None)
        },
    },
    Figure {
        name: "tree of 4,096 hosts",
        target: "≥ 100× BookSim, ≤ 80 MB",
        arguments: sim!("tree:16,3 --packet 128 --load 0.5 --cycles 10000"),
        measure: |arguments| {
            race(arguments, Shape::Tree(16, 3), &[(BookSim, 400, Some(100.0))], Some(80.0))
        },
    },
    Figure {
        name: "the same on two threads",
        target: "≥ 1.6× one, same results",
        arguments: "sim --topology tree:16,3 --packet 128 --load 0.5 --cycles 10000 --warmup 0",
        measure: two_threads,
    },
    Figure {
        name: "tree of 32,768 hosts, checked and started",
        target: "< 60 s, ≤ 2 GB",
        arguments: "sim --topology tree:32,3 --packet 128 --load 0.5 --cycles 1000 --warmup 0",
        measure: full_size,
    },
    Figure {
        name: "check of a dump of 648 hosts",
        target: "< 0.5 s",
        arguments: "check --topology DUMP/ibnetdiscover.txt --tables DUMP/opensm-lfts.dump",
        measure: check_time,
    },
    Figure {
        name: "dragonfly of 1,056 hosts",
        target: "",
        arguments: sim!("dragonfly:8,4,4 --packet 128 --load 0.3 --cycles 30000"),
        measure: |arguments| {
            let rivals = [(CnSim, 9000, None), (Caminos, 2000, None)];
            race(arguments, Shape::Dragonfly(4), &rivals, None)
        },
    },
    alone("torus", sim!("torus:8x8x8 --packet 128 --load 0.3 --cycles 30000")),
    alone(
        "random",
        sim!("random:64,4,4 --routing updown:4 --packet 128 --load 0.1 --cycles 300000"),
    ),
    alone("short packets", sim!("tree:8,3 --packet 64 --load 0.5 --cycles 20000")),
    alone("long packets", sim!("tree:8,3 --packet 1024 --load 0.5 --cycles 200000")),
    alone("near idle", sim!("tree:8,3 --packet 128 --load 0.01 --cycles 1000000")),
    alone("saturated", sim!("tree:8,3 --packet 128 --load 1 --cycles 20000")),
    alone("long links", sim!("tree:8,3 --packet 128 --load 0.5 --link-delay 100 --cycles 40000")),
];

const fn alone(name: &'static str, arguments: &'static str) -> Figure {
    Figure { name, target: "", arguments, measure: own_pace }
}

fn own_pace(arguments: &str) -> Result<Measured> {
    let mut pace = Pace::default();
    for _ in 0..TURNS {
        let run = Crosslane::run(arguments)?;
        pace.add(run.number("/word_hops")?, run.cost);
    }
    Ok(Measured { value: pace.describe(UNIT), met: None })
}

fn mesh(arguments: &str, cycles: u32) -> Result<Measured> {
    let rivals = [(CnSim, cycles, Some(2.0)), (QuickCnSim, cycles, None)];
    race(arguments, Shape::Mesh(8), &rivals, None)
}

/// A peer, the cycles that it runs for, and how many times as fast we aim to be.
type Rival = (Peer, u32, Option<f64>);

fn race(
    arguments: &str,
    shape: Shape,
    rivals: &[Rival],
    most_megabytes: Option<f64>,
) -> Result<Measured> {
    let (mut ours, mut theirs) = (Pace::default(), vec![None::<Pace>; rivals.len()]);
    for _ in 0..TURNS {
        let run = Crosslane::run(arguments)?;
        ours.add(run.number("/word_hops")?, run.cost);
        let (load, hops) = (run.number("/scenario/traffic/load")?, switches_crossed(&run)?);
        for (&(peer, cycles, _), pace) in rivals.iter().zip(&mut theirs) {
            let Some(binary) = peer.binary()? else { continue };
            let (words, cost) = peer.run(&binary, Trial { shape, load, cycles })?;
            pace.get_or_insert_default().add(words * hops, cost);
        }
    }
    let mut lines = vec![ours.describe(UNIT)];
    let mut verdicts = Vec::from_iter(most_megabytes.map(|most| Some(ours.megabytes <= most)));
    for (&(peer, _, goal), pace) in rivals.iter().zip(theirs) {
        let ratio = pace.map(|pace| ours.per_second / pace.per_second);
        verdicts.extend(goal.map(|goal| ratio.map(|ratio| ratio >= goal)));
        lines.push(match pace.zip(ratio) {
            Some((pace, ratio)) => format!("{ratio:.1}× {peer}: {}", pace.describe(UNIT)),
            None => format!("{peer} was not run: set {} to its binary", peer.variable()),
        });
    }
    let met = verdicts.into_iter().reduce(|one, other| Some(one? & other?)).flatten();
    Ok(Measured { value: lines.join("\n"), met })
}

/// By the mean word. All take the same shortest paths, so this also counts the peers' hops.
fn switches_crossed(run: &Crosslane) -> Result<f64> {
    let words = run.number("/delivered")? * f64::from(PACKET);
    Ok(run.number("/word_hops")? / words)
}

/// In wall time.
fn two_threads(arguments: &str) -> Result<Measured> {
    let (mut one, mut two, mut same) = (f64::INFINITY, f64::INFINITY, true);
    for _ in 0..TURNS {
        let on = |threads| Crosslane::run(&format!("{arguments} --threads {threads}"));
        let (single, double) = (on(1)?, on(2)?);
        (one, two) = (one.min(single.cost.wall_seconds), two.min(double.cost.wall_seconds));
        same &= single.json == double.json;
    }
    let results = if same { "the same" } else { "DIFFERENT" };
    let value = format!("{:.2}×: {two:.2} s for {one:.2} s, {results} results", one / two);
    Ok(Measured::new(value, same && one >= 1.6 * two))
}

/// Both commands route the fabric for themselves.
fn full_size(arguments: &str) -> Result<Measured> {
    let check = Crosslane::run(&arguments.replacen("sim", "check", 1))?.cost;
    let sim = Crosslane::run(arguments)?.cost;
    let megabytes = check.peak_megabytes.max(sim.peak_megabytes);
    let (checking, running) = (check.wall_seconds, sim.wall_seconds);
    let value = format!("check {checking:.1} s and sim {running:.1} s, in {megabytes:.0} MB");
    Ok(Measured::new(value, checking + running < 60.0 && megabytes <= 2000.0))
}

fn check_time(arguments: &str) -> Result<Measured> {
    let Some(folder) = env::var_os("DUMP").filter(|folder| !folder.is_empty()) else {
        let value = "not run: set DUMP to a folder with these files".into();
        return Ok(Measured { value, met: None });
    };
    let folder = Path::new(&folder).to_str().context("DUMP is not Unicode")?;
    let run = Crosslane::run(&arguments.replace("DUMP", &shell_words::quote(folder)))?;
    let (hosts, seconds) = (run.number("/hosts")?, run.cost.wall_seconds);
    Ok(Measured::new(format!("{seconds:.3} s for {hosts} hosts"), seconds < 0.5))
}
