//! The arbiter lab: what cuckoo carries, and how quickly each arbiter is simulated.

use anyhow::Result;
use itertools::Itertools;

use crate::process::Crosslane;
use crate::{Figure, Measured, speed};

/// Every arbiter that has hardware, with the iterations that people choose.
const IN_HARDWARE: &[&str] = &[
    "islip:1",
    "islip:4",
    "pim:1",
    "pim:4",
    "rrm:1",
    "drrm:1",
    "input-first:1",
    "wavefront",
    "ilqf:1",
    "ilqf:4",
    "iocf:1",
    "iocf:4",
    "sw-qps",
    "cuckoo",
];

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "cuckoo, worst pattern and size",
        target: "≥ 0.95",
        arguments: "compare -o out --model slots --arbiter cuckoo --ports 8..32:1 --load 1 \
            --traffic uniform,diagonal,log-diagonal,quasi-diagonal",
        measure: least_throughput,
    },
    Figure {
        name: "cuckoo, worst of 60 random matrices",
        target: "≥ 0.95",
        arguments: "compare -o out --model slots --arbiter cuckoo --ports 8,16,32 --load 1 \
            --traffic doubly-stochastic --set traffic.permutations=2,4,8,32 --seed 1..5:1",
        measure: least_throughput,
    },
    Figure {
        name: "cuckoo's wait against islip:4's",
        target: "≤ 2×",
        arguments: "compare -o out --model slots --arbiter cuckoo,islip:4 --ports 8..32:1 --load 0.9",
        measure: |arguments| {
            let waits = Crosslane::run(arguments)?.of_each_point("/latency/mean")?;
            let worst =
                waits.iter().tuples().map(|(ours, theirs)| ours / theirs).fold(0.0, f64::max);
            Ok(Measured::new(format!("at most {worst:.2}×"), worst <= 2.0))
        },
    },
    Figure {
        name: "speed of each arbiter, 16 ports",
        target: "≥ 100× BookSim",
        arguments: "sim --model slots --ports 16 --load 0.9 --warmup 0 --cycles 1000000",
        measure: |arguments| speed::arbiters(arguments, IN_HARDWARE, true),
    },
    Figure {
        name: "speed of each arbiter, 64 ports",
        target: "",
        arguments: "sim --model slots --ports 64 --load 0.9 --warmup 0 --cycles 200000",
        measure: |arguments| speed::arbiters(arguments, IN_HARDWARE, false),
    },
    Figure {
        name: "a sweep of 400 points",
        target: "< 60 s",
        arguments: "compare -o out --model slots --ports 16 --threads 2 --load 0.1..1:0.1 \
            --arbiter islip,pim,rrm,drrm,input-first,wavefront,ilqf,iocf,sw-qps,cuckoo \
            --traffic uniform,diagonal,log-diagonal,quasi-diagonal",
        measure: |arguments| {
            let seconds = Crosslane::run(arguments)?.cost.wall_seconds;
            Ok(Measured::new(format!("{seconds:.1} s"), seconds < 60.0))
        },
    },
];

fn least_throughput(arguments: &str) -> Result<Measured> {
    let accepted = Crosslane::run(arguments)?.of_each_point("/accepted")?;
    Ok(crate::share_of_line_rate(accepted.into_iter().fold(1.0, f64::min), 0.95))
}
