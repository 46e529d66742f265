//! The arbiters that a scenario can name.

use std::fmt;

use serde::{Serialize, Serializer};

/// A way of matching inputs to outputs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum ArbiterKind {
    /// Round-robin grants and accepts; only accepted grants move a pointer.
    Islip,
    /// Parallel iterative matching: random grants and accepts.
    Pim,
    /// Round-robin matching: as iSLIP, but every grant moves its pointer.
    Rrm,
    /// One queue an input, so only its oldest cell competes.
    Fifo,
    /// The ideal: cells wait only for their output.
    OutputQueued,
}

impl ArbiterKind {
    /// Whether the arbiter refines its match in iterations.
    pub fn iterates(self) -> bool {
        matches!(self, Self::Islip | Self::Pim | Self::Rrm)
    }

    /// Whether the switch can be built with it. The others run in the slot model only.
    pub fn in_hardware(self) -> bool {
        self == Self::Islip
    }
}

/// An arbiter and its iterations, written `islip:4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArbiterChoice {
    /// Which arbiter.
    pub kind: ArbiterKind,
    /// Iterations a round; 1 for an arbiter that has none.
    pub iterations: usize,
}

impl ArbiterChoice {
    /// iSLIP with this many iterations.
    pub const fn islip(iterations: usize) -> Self {
        Self { kind: ArbiterKind::Islip, iterations }
    }
}

impl fmt::Display for ArbiterChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind.iterates() {
            write!(f, "{}:{}", self.kind, self.iterations)
        } else {
            self.kind.fmt(f)
        }
    }
}

impl Serialize for ArbiterChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
