//! The arbiters that a scenario can name, and the facts that their hardware and models share.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::InputFile;

/// A built-in way of matching inputs to outputs. `docs/arbiters.md` gives each one's rule.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ArbiterKind {
    /// Round-robin grants and accepts; only accepted grants move a pointer.
    Islip,
    /// Parallel iterative matching: random grants and accepts.
    Pim,
    /// Round-robin matching: as iSLIP, but every grant moves its pointer.
    Rrm,
    /// Dual round robin: each input asks one output, until it is granted.
    Drrm,
    /// Separable, input first, with matrix arbiters: whoever was served longest ago wins.
    #[strum(
        to_string = "input-first",
        serialize = "separable",
        serialize = "separable-input-first"
    )]
    InputFirst,
    /// Takes the diagonals of the request matrix one after another.
    Wavefront,
    /// Iterative longest queue first.
    Ilqf,
    /// Iterative oldest cell first.
    Iocf,
    /// Sliding-window queue-proportional sampling.
    SwQps,
    /// Crosslane's own: matches are kept, until an input that is left out evicts one.
    #[strum(to_string = "cuckoo", serialize = "best")]
    Cuckoo,
    /// A match with the most pairs.
    MaxSize,
    /// A match with the most waiting cells.
    MaxWeight,
    /// Merges the last match with one made of the latest arrivals.
    Serena,
    /// One queue an input, so only its oldest cell competes.
    Fifo,
    /// The ideal: cells wait only for their output.
    OutputQueued,
}

/// What an arbiter sees of the queues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// Only which of them ask.
    #[default]
    Requests,
    /// Also how many packets or cells each holds, and the arrivals.
    Lengths,
    /// Also how long each one's oldest has waited.
    Ages,
}

impl ArbiterKind {
    /// Whether the arbiter refines its match in iterations.
    pub fn iterates(self) -> bool {
        use ArbiterKind::*;
        matches!(self, Islip | Pim | Rrm | Drrm | InputFirst | Ilqf | Iocf)
    }

    /// Whether it exists as hardware. The others are yardsticks for the slot model.
    pub fn has_hardware(self) -> bool {
        use ArbiterKind::*;
        !matches!(self, MaxSize | MaxWeight | Serena | Fifo | OutputQueued)
    }

    /// Whether the switch can be built with it. SW-QPS books slots, which packets overrun.
    pub fn fits_switch(self) -> bool {
        self.has_hardware() && self != Self::SwQps
    }

    /// What it sees of the queues.
    pub fn sight(self) -> Sight {
        match self {
            Self::Ilqf | Self::SwQps | Self::MaxWeight | Self::Serena => Sight::Lengths,
            Self::Iocf => Sight::Ages,
            _ => Sight::Requests,
        }
    }
}

/// The arbiter of a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArbiterChoice {
    /// One of Crosslane's, written `wavefront` or `islip:4`.
    BuiltIn {
        /// Which.
        kind: ArbiterKind,
        /// Iterations a round; 1 for an arbiter that has none.
        iterations: usize,
    },
    /// The one that a user's program has registered under this name.
    Rust(String),
    /// A user's module, written `verilog:FILE`.
    Verilog(InputFile),
}

impl ArbiterChoice {
    /// iSLIP with this many iterations.
    pub const fn islip(iterations: usize) -> Self {
        Self::BuiltIn { kind: ArbiterKind::Islip, iterations }
    }

    /// Which built-in arbiter it is, if it is one.
    pub fn kind(&self) -> Option<ArbiterKind> {
        if let Self::BuiltIn { kind, .. } = self { Some(*kind) } else { None }
    }

    /// What the hardware must show it of the queues.
    pub fn sight(&self) -> Sight {
        self.kind().map_or(Sight::Requests, ArbiterKind::sight)
    }

    /// Iterations a round; 1 for an arbiter that has none.
    pub fn iterations(&self) -> usize {
        if let Self::BuiltIn { iterations, .. } = self { *iterations } else { 1 }
    }
}

impl From<ArbiterKind> for ArbiterChoice {
    fn from(kind: ArbiterKind) -> Self {
        Self::BuiltIn { kind, iterations: 1 }
    }
}

impl fmt::Display for ArbiterChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn { kind, iterations } if kind.iterates() => {
                write!(f, "{kind}:{iterations}")
            }
            Self::BuiltIn { kind, .. } => kind.fmt(f),
            Self::Rust(name) => name.fmt(f),
            Self::Verilog(file) => write!(f, "verilog:{file}"),
        }
    }
}

impl Serialize for ArbiterChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
