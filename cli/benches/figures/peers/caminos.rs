//! CAMINOS, with its basic router and virtual cut-through.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{BUFFER, LANES, PACKET, Shape, Trial, carried};
use crate::process::{self, Cost};

pub(super) fn run(binary: &Path, Trial { shape, load, cycles }: Trial) -> Result<(f64, Cost)> {
    let (topology, routing) = match shape {
        Shape::Mesh(side) => (
            format!("Mesh {{ sides: [{side}, {side}], servers_per_router: 1 }}"),
            "DOR { order: [0, 1] }",
        ),
        Shape::Tree(arity, levels) => {
            let (height, stages) = (levels - 1, vec![arity; levels as usize - 1]);
            let sizes = format!("down: {stages:?}, up: {stages:?}, servers_per_leaf: {arity}");
            (format!("XGFT {{ height: {height}, {sizes} }}"), "UpDown")
        }
        Shape::Dragonfly(each) => (
            format!("Dragonfly {{ global_ports_per_router: {each}, servers_per_router: {each} }}"),
            "Shortest",
        ),
    };
    let (hosts, links) = (shape.hosts(), ["LinkClass { delay: 1 }"; 4].join(", "));
    let configuration = format!(
        "Configuration {{
            random_seed: 1, warmup: 0, measured: {cycles},
            topology: {topology}, routing: {routing}, link_classes: [{links}],
            traffic: HomogeneousTraffic {{
                pattern: Uniform, servers: {hosts}, load: {load}, message_size: {PACKET},
            }},
            maximum_packet_size: {PACKET},
            router: Basic {{
                virtual_channels: {LANES}, virtual_channel_policies: [EnforceFlowControl, Random],
                buffer_size: {BUFFER}, output_buffer_size: 32, flit_size: {PACKET}, delay: 0,
                bubble: false, intransit_priority: false, allow_request_busy_port: true,
                output_prioritize_lowest_label: false,
            }},
        }}"
    );
    let (file, results) = (NamedTempFile::new()?, NamedTempFile::new()?);
    fs::write(&file, configuration)?;
    let mut command = Command::new(binary);
    let run = process::run(command.arg(file.path()).arg("--results").arg(results.path()))?;
    Ok((carried(&fs::read_to_string(results)?, "injected_load", "accepted_load")?, run.cost))
}
