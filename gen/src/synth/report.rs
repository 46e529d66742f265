//! The JSON files that nextpnr writes, as far as they are needed.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Error;

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let parsed = fs::read(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    parsed.map_err(Error::file("read", path))
}

/// What `--report` writes.
#[derive(Deserialize)]
pub struct Report {
    /// By type of cell.
    pub utilization: BTreeMap<String, Usage>,
    /// By clock.
    #[serde(default)]
    pub fmax: BTreeMap<String, Clock>,
    #[serde(default)]
    pub critical_paths: Vec<CriticalPath>,
}

impl Report {
    /// Whether some clock is slower than nextpnr was asked to make it.
    pub fn misses_a_clock(&self) -> bool {
        self.fmax.values().any(|clock| clock.achieved < clock.constraint)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Usage {
    pub used: usize,
    pub available: usize,
}

#[derive(Deserialize)]
pub struct Clock {
    pub achieved: f64,
    pub constraint: f64,
}

#[derive(Deserialize)]
pub struct CriticalPath {
    /// An edge and a clock, such as `posedge clock`.
    pub from: String,
    pub to: String,
    pub path: Vec<Hop>,
}

/// A delay through a cell, or along a net to a cell.
#[derive(Deserialize)]
pub struct Hop {
    pub delay: f64,
    pub to: Terminal,
}

#[derive(Deserialize)]
pub struct Terminal {
    pub cell: String,
}

/// What `--write` writes: one flat module.
#[derive(Deserialize)]
pub struct Packed {
    pub modules: BTreeMap<String, Netlist>,
}

#[derive(Default, Deserialize)]
pub struct Netlist {
    pub cells: BTreeMap<String, Cell>,
    pub netnames: BTreeMap<String, Net>,
}

#[derive(Deserialize)]
pub struct Cell {
    #[serde(rename = "type")]
    pub kind: String,
    pub parameters: Parameters,
    port_directions: BTreeMap<String, Direction>,
    connections: BTreeMap<String, Vec<Bit>>,
}

impl Cell {
    /// The bits on its inputs, or on its outputs.
    pub fn bits(&self, direction: Direction) -> impl Iterator<Item = Bit> {
        let ports = self.port_directions.iter().filter(move |(_, way)| **way == direction);
        ports.filter_map(|(port, _)| self.connections.get(port)).flatten().copied()
    }
}

#[derive(Deserialize)]
pub struct Parameters {
    /// In binary: whether an iCE40 logic cell uses its flip-flop.
    #[serde(rename = "DFF_ENABLE", default)]
    pub flip_flop: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Input,
    Output,
    Inout,
}

#[derive(Deserialize)]
pub struct Net {
    pub bits: Vec<Bit>,
}

/// The number of a net.
pub type Bit = u64;
