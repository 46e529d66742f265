//! The self-test's own registers, above the switch's on the management bus.

use crosslane_spec::registers::{Access, Description, Index};
use strum::VariantArray;

/// The port of `RECEIVED`.
pub(super) const PORT: Index = Index { name: "port", shift: 2, bits: 8 };

/// A register of the self-test, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`describe` documents each one")]
pub enum TestRegister {
    Errors,
    Checked,
    Sent,
    Restart,
    Received,
}

impl TestRegister {
    /// Every register, in address order.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// This register's row of the map.
    #[rustfmt::skip]
    pub fn describe(self) -> Description {
        use Access::*;
        let (base, indices, bits, access, meaning): (_, &[Index], _, _, _) = match self {
            Self::Errors => (0x80_0000, &[], Finding::ALL.len(), ReadOnly,
                "A bit for each kind of error seen since the start."),
            Self::Checked => (0x80_0004, &[], 32, ReadOnly,
                "Packets that each port has received in complete batches; wraps."),
            Self::Sent => (0x80_0008, &[], 8, ReadOnly,
                "Packets that each port has sent in this batch."),
            Self::Restart => (0x80_000C, &[], 1, WriteOnly,
                "Any value resets the switch and starts the test again."),
            Self::Received => (0x80_0400, &[PORT], 8, ReadOnly,
                "Packets that this port has received in this batch."),
        };
        Description { base, indices, bits, access, meaning }
    }
}

/// A kind of error: a bit of `ERRORS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`meaning` documents each one")]
pub enum Finding {
    WrongData,
    WrongLength,
    WrongPort,
    EndedBad,
    Surplus,
    Stalled,
}

impl Finding {
    /// Every kind, lowest bit first.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its bit.
    pub fn mask(self) -> u32 {
        1 << self as u32
    }

    /// One line for the manual.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::WrongData => {
                "A word had the wrong parity, or did not follow from the one before."
            }
            Self::WrongLength => "A packet had a gap, or was not as long as its PktLen.",
            Self::WrongPort => "A packet left by a port other than its DLID.",
            Self::EndedBad => "A packet ended as bad.",
            Self::Surplus => "A port received more packets than were sent to it.",
            Self::Stalled => "Traffic stopped: a packet or credit was lost, or is stuck.",
        }
    }
}
