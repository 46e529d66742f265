//! Other simulators, each run from the binary that an environment variable names.

pub mod booksim;
mod caminos;
mod cnsim;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::process::Cost;

/// Lanes, the words that each has room for at an input, and the words of a packet.
const LANES: u32 = 4;
const BUFFER: u32 = 64;
pub const PACKET: u32 = 16;

#[derive(Clone, Copy, strum::Display)]
pub enum Peer {
    BookSim,
    #[strum(to_string = "CAMINOS")]
    Caminos,
    /// With its default router, whose three stages are the nearest to our pipeline.
    #[strum(to_string = "CNSim")]
    CnSim,
    /// With its quickest.
    #[strum(to_string = "CNSim of one stage")]
    QuickCnSim,
}

/// A topology that several simulators have, with shortest paths and links of one cycle.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A square, by its side.
    Mesh(u32),
    /// By the hosts of a leaf, and the levels.
    Tree(u32, u32),
    /// The balanced one, by the hosts of a switch.
    Dragonfly(u32),
}

/// Uniform traffic for some cycles.
#[derive(Clone, Copy)]
pub struct Trial {
    pub shape: Shape,
    pub load: f64,
    pub cycles: u32,
}

impl Peer {
    pub fn variable(self) -> &'static str {
        match self {
            Self::BookSim => "BOOKSIM",
            Self::Caminos => "CAMINOS",
            Self::CnSim | Self::QuickCnSim => "CNSIM",
        }
    }

    pub fn binary(self) -> Result<Option<PathBuf>> {
        let variable = self.variable();
        let Some(name) = env::var_os(variable).filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        let missing = || format!("{variable} names {name:?}; give the absolute path of the binary");
        fs::canonicalize(&name).with_context(missing).map(Some)
    }

    /// The words that it carried, and the cost.
    pub fn run(self, binary: &Path, trial: Trial) -> Result<(f64, Cost)> {
        let (carried, cost) = match self {
            Self::BookSim => booksim::run(binary, trial),
            Self::Caminos => caminos::run(binary, trial),
            Self::CnSim => cnsim::run(binary, trial, "ThreeStage"),
            Self::QuickCnSim => cnsim::run(binary, trial, "OneStage"),
        }
        .with_context(|| format!("{self} on {:?}", trial.shape))?;
        // A saturated simulator spends its time on waiting packets, which would flatter us.
        if !(0.8..1.1).contains(&(carried / trial.load)) {
            bail!("{self} carried {carried} of load {} on {:?}", trial.load, trial.shape);
        }
        Ok((carried * f64::from(trial.shape.hosts()) * f64::from(trial.cycles), cost))
    }
}

impl Shape {
    fn hosts(self) -> u32 {
        match self {
            Self::Mesh(side) => side * side,
            Self::Tree(arity, levels) => arity.pow(levels),
            Self::Dragonfly(hosts) => 2 * hosts * hosts * (2 * hosts * hosts + 1),
        }
    }
}

/// The number after the first `label` in a simulator's output.
fn number_after(output: &str, label: &str) -> Result<f64> {
    let (_, rest) = output.split_once(label).with_context(|| format!("it printed no `{label}`"))?;
    let mut words = rest.split([' ', '=', ':', ',', '\t', '\n']).filter(|word| !word.is_empty());
    Ok(words.next().unwrap_or_default().parse()?)
}

/// The share of line rate that a run carried. Words still on their way at its end count as half.
fn carried(output: &str, injected: &str, accepted: &str) -> Result<f64> {
    Ok(number_after(output, injected)?.midpoint(number_after(output, accepted)?))
}
