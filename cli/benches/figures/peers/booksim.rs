//! BookSim 2 with iSLIP under uniform traffic: as one 16-port switch, and as a fabric.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use tempfile::NamedTempFile;

use super::{BUFFER, LANES, PACKET, Shape, Trial, carried, number_after};
use crate::process::{self, Cost, Finished};

const PORTS: u32 = 16;
const ACCEPTED: &str = "Accepted flit rate average";
/// One sample with no warm-up fixes the length of the run.
const COMMON: &str = "routing_delay=0 vc_allocator=islip sw_allocator=islip alloc_iters=1 \
    traffic=uniform injection_rate_uses_flits=1 sim_type=throughput warmup_periods=0 max_samples=1";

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

impl Case {
    /// The words that BookSim delivered, and the cost.
    pub fn run(&self, binary: &Path) -> Result<(f64, Cost)> {
        // A butterfly of one stage is one switch.
        let switch = format!("topology=fly k={PORTS} n=1 routing_function=dest_tag");
        let run = simulate(binary, self.cycles, &format!("{switch} {}", self.settings))?;
        Ok((number_after(&run.output, ACCEPTED)? * f64::from(PORTS * self.cycles), run.cost))
    }
}

pub(super) fn run(binary: &Path, Trial { shape, load, cycles }: Trial) -> Result<(f64, Cost)> {
    let network = match shape {
        Shape::Mesh(side) => format!("topology=mesh k={side} n=2 routing_function=dor"),
        Shape::Tree(k, n) => format!("topology=fattree k={k} n={n} routing_function=nca"),
        Shape::Dragonfly(_) => bail!("its links there take 10 and 100 cycles"),
    };
    let settings = format!(
        "{network} num_vcs={LANES} vc_buf_size={BUFFER} packet_size={PACKET} injection_rate={load}"
    );
    let run = simulate(binary, cycles, &settings)?;
    Ok((carried(&run.output, "Injected flit rate average", ACCEPTED)?, run.cost))
}

/// Its exit status tells whether its estimates converged, which one sample never does.
fn simulate(binary: &Path, cycles: u32, settings: &str) -> Result<Finished> {
    // It insists on a file with at least one setting.
    let file = NamedTempFile::new()?;
    fs::write(&file, format!("sample_period = {cycles};\n"))?;
    let settings = COMMON.split(' ').chain(settings.split(' '));
    process::run(Command::new(binary).arg(file.path()).args(settings))
}
