//! The marking schemes and their settings. `docs/congestion.md` gives their rules.

use serde::Serialize;

use crate::registers::Register;
use crate::{Port, SettingError, SwitchConfig, limits};

/// The marking logic that a switch is built with.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Marking {
    /// No marking logic.
    None,
    /// InfiniBand's rule: mark on an output lane whose backlog passes a threshold.
    Threshold,
    /// Mark what leaves an input buffer that has filled.
    FullBuffer,
    /// Mark all that waits for the outputs that such a buffer wants.
    InputTriggered,
    /// The same, and all that waits for an output whose backlog passes a level.
    InputOutputTriggered,
    /// Mark at random, with a chance that rises with the backlog.
    Red,
}

impl Marking {
    /// Whether it is one of the schemes that hardware and model keep in a detector.
    pub fn has_detector(self) -> bool {
        !matches!(self, Self::None | Self::Threshold)
    }

    /// The registers that set it.
    pub fn registers(self) -> &'static [Register] {
        use Register::*;
        match self {
            Self::None => &[],
            Self::Threshold => &[PacketSize, Threshold, MarkingRate, Victim],
            Self::FullBuffer | Self::InputTriggered => &[PacketSize, Headroom],
            Self::InputOutputTriggered => &[PacketSize, Headroom, OutputLevel],
            Self::Red => &[PacketSize, RedMin, RedMax, RedChance],
        }
    }
}

/// FECN marking. All but `marking` are the reset values of registers, and those that are none,
/// written `auto`, scale with the buffer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Congestion {
    /// The logic to build.
    pub marking: Marking,
    /// 0 marks nothing; 1 is loose and 15 aggressive.
    pub threshold: u8,
    /// Eligible packets left unmarked between two marks.
    pub marking_rate: u16,
    /// Packets of fewer blocks are never marked.
    pub packet_size: u8,
    /// Ports that mark even when they are victims of congestion further on.
    pub victim_mask: Vec<Port>,
    /// A packet fills its buffer if it leaves fewer blocks of credit.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub headroom: Option<u16>,
    /// A backlog of more blocks triggers its output lane.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub output_level: Option<u16>,
    /// The backlog in blocks up to which `red` marks nothing.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub red_min: Option<u16>,
    /// The backlog above which it marks everything.
    #[serde(serialize_with = "crate::scenario::or_auto")]
    pub red_max: Option<u16>,
    /// The chance of a mark at `red_max`, in 256ths.
    pub red_chance: u8,
}

impl Default for Congestion {
    fn default() -> Self {
        Self {
            marking: Marking::Threshold,
            threshold: 0,
            marking_rate: 0,
            packet_size: 0,
            victim_mask: Vec::new(),
            headroom: None,
            output_level: None,
            red_min: None,
            red_max: None,
            red_chance: 64,
        }
    }
}

impl Congestion {
    /// The keys that are not at their defaults, each with its register.
    fn changed(&self) -> impl Iterator<Item = (&'static str, Register)> {
        let default = Self::default();
        [
            ("threshold", Register::Threshold, self.threshold != default.threshold),
            ("marking_rate", Register::MarkingRate, self.marking_rate != default.marking_rate),
            ("packet_size", Register::PacketSize, self.packet_size != default.packet_size),
            ("victim_mask", Register::Victim, self.victim_mask != default.victim_mask),
            ("headroom", Register::Headroom, self.headroom != default.headroom),
            ("output_level", Register::OutputLevel, self.output_level != default.output_level),
            ("red_min", Register::RedMin, self.red_min != default.red_min),
            ("red_max", Register::RedMax, self.red_max != default.red_max),
            ("red_chance", Register::RedChance, self.red_chance != default.red_chance),
        ]
        .into_iter()
        .filter_map(|(key, register, changed)| changed.then_some((key, register)))
    }
}

/// The random numbers of `red`. They are a function of a round's cycle, so that a model can skip
/// idle rounds: that cycle times `STRIDE`, mixed by adding, rotating and exclusive or.
pub mod draw {
    /// The golden ratio's fraction, in 32 bits.
    pub const STRIDE: u32 = 0x9E37_79B9;
    /// Bits in each half of the number being mixed.
    pub const HALF_BITS: usize = 16;
    /// In each mix the high half is rotated and gains the low, and the low is rotated and takes
    /// the new high by exclusive or.
    pub const MIXES: usize = 4;
    /// How far the high half and the low are rotated, to the left.
    pub const ROTATIONS: [usize; 2] = [9, 2];
    /// The highest bits of the high half choose a place on the ramp.
    pub const PLACE_BITS: usize = 6;
    /// The highest bits of the low half are compared with `RED_CHANCE`.
    pub const CHANCE_BITS: usize = 8;
}

impl SwitchConfig {
    /// The backlog in blocks that an output lane must exceed to be congested; none for threshold 0.
    pub fn marking_level(&self, threshold: u8) -> Option<u32> {
        (threshold > 0).then(|| u32::from(16 - threshold) * u32::from(self.lane_blocks().0) / 16)
    }

    /// What reset leaves in a marking register that the whole switch shares; 0 for any other.
    pub fn marking_setting(&self, register: Register) -> u16 {
        let (congestion, buffer) = (&self.congestion, self.lane_blocks().0);
        // Below one largest packet, a sender would stall unseen, or a lone packet be marked.
        let quarter = (buffer / 4).max(self.largest_blocks().0);
        match register {
            Register::Threshold => congestion.threshold.into(),
            Register::MarkingRate => congestion.marking_rate,
            Register::PacketSize => congestion.packet_size.into(),
            Register::Headroom => congestion.headroom.unwrap_or(quarter),
            Register::OutputLevel => congestion.output_level.unwrap_or(buffer),
            Register::RedMin => congestion.red_min.unwrap_or(quarter),
            Register::RedMax => congestion.red_max.unwrap_or(buffer),
            Register::RedChance => congestion.red_chance.into(),
            _ => 0,
        }
    }

    pub(crate) fn check_congestion(&self) -> Result<(), SettingError> {
        let congestion = &self.congestion;
        SettingError::check_range("congestion.threshold", congestion.threshold, limits::THRESHOLD)?;
        for port in &congestion.victim_mask {
            SettingError::check_range("congestion.victim_mask", port.0.into(), 1..=self.ports)?;
        }
        for (key, register) in congestion.changed() {
            check_built(congestion.marking, key, register)?;
            if register.describe().max() == u32::from(*limits::LEVEL.end()) {
                let level = self.marking_setting(register);
                SettingError::check_range(&format!("congestion.{key}"), level, limits::LEVEL)?;
            }
        }
        let [min, max] = [Register::RedMin, Register::RedMax].map(|end| self.marking_setting(end));
        if min > max {
            return Err(SettingError::new(
                "congestion.red_min",
                format!("{min} blocks is above congestion.red_max, which is {max}"),
                "lower the one, or raise the other",
            ));
        }
        Ok(())
    }
}

fn check_built(marking: Marking, key: &str, register: Register) -> Result<(), SettingError> {
    let has_it = |marking: &&Marking| marking.registers().contains(&register);
    if has_it(&&marking) {
        return Ok(());
    }
    let schemes = <Marking as strum::VariantArray>::VARIANTS.iter().filter(has_it);
    let schemes: Vec<_> = schemes.map(|scheme| format!("`{scheme}`")).collect();
    Err(SettingError::new(
        "congestion.marking",
        format!("`{marking}` builds no logic for congestion.{key} to act on"),
        format!("use {}, or remove that setting", schemes.join(" or ")),
    ))
}
