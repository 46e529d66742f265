//! The small sections of a scenario, and their limits.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Top;
use crate::SettingError;

pub(super) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub(super) const MOST_CYCLES: u64 = 1_000_000_000_000;
/// TOML's integers are signed.
pub(super) const MOST_SEED: u64 = i64::MAX as u64;
const SEEDS: RangeInclusive<u64> = 1..=1000;
const MOST_RESETS: u32 = 1000;
const LONGEST_PREFIX: usize = 64;

/// What is simulated.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// The golden model of the hardware, exact in every cycle.
    #[default]
    Switch,
    /// The textbook crossbar: one cell a slot, unbounded queues and no pipeline.
    Slots,
}

/// Which model runs, and for how long.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Run {
    /// What is simulated.
    pub model: Model,
    /// Measured cycles, or slots.
    pub cycles: u64,
    /// Cycles before the measured ones.
    pub warmup: u64,
    /// Fixes every random choice.
    pub seed: u64,
    /// How many seeds, from `seed` up, a sweep runs each point on. A single run does not read it.
    pub seeds: u64,
}

impl Default for Run {
    fn default() -> Self {
        Self { model: Model::Switch, cycles: 100_000, warmup: 10_000, seed: 1, seeds: 1 }
    }
}

impl Run {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        SettingError::check_range("run.cycles", self.cycles, 1..=MOST_CYCLES)?;
        SettingError::check_range("run.warmup", self.warmup, 0..=MOST_CYCLES)?;
        SettingError::check_range("run.seeds", self.seeds, SEEDS)?;
        SettingError::check_range("run.seed", self.seed, 0..=MOST_SEED - (self.seeds - 1))
    }
}

/// What co-simulation adds to the traffic, to reach the corners of the hardware.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stimulus {
    /// Share of packets followed by a random gap.
    pub gaps: f64,
    /// Share of packets with a random length, header kind, SL and DLID.
    pub odd_packets: f64,
    /// Share of packets that break a rule.
    pub bad_packets: f64,
    /// Share of the time that a lane's receiver is slow or stalled.
    pub slow_receivers: f64,
    /// Share of the time that a link is down or held.
    pub outages: f64,
    /// Management accesses a cycle.
    pub table_writes: f64,
    /// Resets in mid-traffic.
    pub resets: u32,
}

impl Default for Stimulus {
    fn default() -> Self {
        Self {
            gaps: 0.25,
            odd_packets: 0.25,
            bad_packets: 0.02,
            slow_receivers: 0.25,
            outages: 0.02,
            table_writes: 0.01,
            resets: 1,
        }
    }
}

impl Stimulus {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        SettingError::check_range("cosim.gaps", self.gaps, SHARE)?;
        SettingError::check_range("cosim.odd_packets", self.odd_packets, SHARE)?;
        SettingError::check_range("cosim.bad_packets", self.bad_packets, SHARE)?;
        SettingError::check_range("cosim.slow_receivers", self.slow_receivers, SHARE)?;
        SettingError::check_range("cosim.outages", self.outages, SHARE)?;
        SettingError::check_range("cosim.table_writes", self.table_writes, SHARE)?;
        SettingError::check_range("cosim.resets", self.resets, 0..=MOST_RESETS)
    }
}

/// What the Verilog holds, and how it is named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verilog {
    /// Starts every module's name. The top module is `<prefix>_<top>`.
    pub prefix: String,
    /// What is built.
    pub top: Top,
}

impl Default for Verilog {
    fn default() -> Self {
        Self { prefix: "crosslane".into(), top: Top::Switch }
    }
}

impl Verilog {
    pub(super) fn check(&self) -> Result<(), SettingError> {
        let prefix = &self.prefix;
        let plain = prefix.starts_with(|first: char| first.is_ascii_alphabetic())
            && prefix.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
        if plain && prefix.len() <= LONGEST_PREFIX {
            return Ok(());
        }
        Err(SettingError::new(
            "verilog.prefix",
            format!("`{prefix}` cannot start the name of a module"),
            format!("use a letter, then letters, digits or `_`, {LONGEST_PREFIX} at most"),
        ))
    }
}
