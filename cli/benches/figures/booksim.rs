//! BookSim 2 as one 16-port iSLIP switch under uniform traffic.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::process::{self, Cost};

const PORTS: u32 = 16;
/// A butterfly of one stage is one switch. One sample with no warm-up fixes the length of the run.
const SWITCH: &str = "n=1 routing_function=dest_tag routing_delay=0 vc_allocator=islip \
    sw_allocator=islip alloc_iters=1 traffic=uniform injection_rate_uses_flits=1 \
    sim_type=throughput warmup_periods=0 max_samples=1";

pub struct Case {
    settings: &'static str,
    pub cycles: u32,
}

/// Four lanes and packets of 16 words, at load 0.5.
pub const PACKETS: Case = Case {
    settings: "num_vcs=4 vc_buf_size=64 packet_size=16 injection_rate=0.5",
    cycles: 100_000,
};

/// A queue for each output and packets of one word, at load 0.9.
pub const CELLS: Case = Case {
    settings: "noq=1 num_vcs=16 vc_buf_size=256 packet_size=1 injection_rate=0.9",
    cycles: 20_000,
};

/// The binary that the environment variable `BOOKSIM` names.
pub fn binary() -> Result<Option<PathBuf>> {
    let Some(name) = env::var_os("BOOKSIM").filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let missing = || format!("BOOKSIM names {name:?}; give the absolute path of the binary");
    fs::canonicalize(&name).with_context(missing).map(Some)
}

impl Case {
    /// The words that BookSim delivered, and the cost.
    pub fn run(&self, binary: &Path) -> Result<(f64, Cost)> {
        // It insists on a file with at least one setting.
        let file = NamedTempFile::new()?;
        fs::write(&file, "topology = fly;\n")?;
        let settings =
            format!("k={PORTS} sample_period={} {SWITCH} {}", self.cycles, self.settings);
        // Its exit status tells whether its estimates converged, which one sample never does.
        let run = process::run(Command::new(binary).arg(file.path()).args(settings.split(' ')))?;
        let line =
            run.output.lines().find_map(|line| line.strip_prefix("Accepted flit rate average"));
        let rate = line.context("BookSim printed no accepted flit rate")?;
        let rate: f64 = rate.trim_matches([' ', '=']).parse()?;
        Ok((rate * f64::from(PORTS * self.cycles), run.cost))
    }
}
