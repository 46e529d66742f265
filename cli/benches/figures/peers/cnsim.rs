//! CNSim, on one thread.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use tempfile::NamedTempFile;

use super::{BUFFER, LANES, PACKET, Shape, Trial, number_after};
use crate::process::{self, Cost};

const ACCEPTED: &str = "Average receiving rate";

pub(super) fn run(binary: &Path, trial: Trial, router: &str) -> Result<(f64, Cost)> {
    let Trial { shape, load, cycles } = trial;
    let network = match shape {
        Shape::Mesh(side) => format!("topology = SingleChipMesh\nscale = {side}"),
        Shape::Dragonfly(hosts) => {
            format!("topology = DragonflySW\nsw_radix = {}\nchannel_latency = 1", 4 * hosts)
        }
        Shape::Tree(..) => bail!("it has no trees"),
    };
    // It warms up for half as long again.
    let measured = cycles / 3 * 2;
    let configuration = format!(
        "[Network]\n{network}\nrouter_stages = {router}\n\
         vc_number = {LANES}\nbuffer_size = {BUFFER}\n\
         [Workload]\ntraffic = uniform\npacket_length = {PACKET}\n\
         [Simulation]\nthreads = 1\ninjection_increment = {load}\nsimulation_time = {measured}\n\
         timeout_limit = 1000000000\n\
         [Files]\noutput_file = output.csv\nlog_file = log.txt\n"
    );
    let file = NamedTempFile::new()?;
    fs::write(&file, configuration)?;
    // It would go on to every multiple of the load, up to saturation.
    let run = process::run_until(Command::new(binary).arg(file.path()), ACCEPTED)?;
    Ok((number_after(&run.output, ACCEPTED)?, run.cost))
}
