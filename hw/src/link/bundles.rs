//! The groups of signals that pass between the link's blocks.

use crosslane_spec::Blocks;
use crosslane_spec::link::LinkShape;

use crate::Sizes;
use crate::bundles::claimed_credit_bits;
use crate::hdl::bundle;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Bits in a lane's number on the wire, where it may be one that the link lacks.
pub const LANE_BITS: usize = 4;

/// Bits that number the 4-byte units of a word.
pub fn unit_bits(sizes: &Sizes) -> usize {
    index_bits(LinkShape::of(&sizes.config).units)
}

bundle! {
    /// A word of a frame. Inside the link, `last` is low without `valid`.
    WireWord(sizes) {
        valid: bool = 1,
        last: bool = 1,
        /// With `last`: the frame is a flow-control packet.
        flow: bool = 1,
        /// With `last`: the frame is damaged.
        bad: bool = 1,
        /// With `last`: the units before the CRC.
        units: Num = unit_bits(sizes),
        data: Word = sizes.config.width,
    }
}

bundle! {
    /// A word of a packet in a buffer.
    Stored(sizes) {
        valid: bool = 1,
        last: bool = 1,
        /// With `last`: the packet is damaged.
        bad: bool = 1,
        /// With `last`: its units, or 0 for all.
        units: Num = unit_bits(sizes),
        data: Word = sizes.config.width,
    }
}

bundle! {
    /// The credit of one packet.
    Charge(_sizes) {
        valid: bool = 1,
        lane: Num = LANE_BITS,
        blocks: Num = claimed_credit_bits(),
    }
}

bundle! {
    /// What a flow-control packet says.
    Report(_sizes) {
        valid: bool = 1,
        /// Its sender has not heard the other end on this lane, so `limit` means nothing.
        is_initial: bool = 1,
        lane: Num = LANE_BITS,
        /// FCTBS.
        sent: Num = Blocks::BITS,
        /// FCCL.
        limit: Num = Blocks::BITS,
    }
}
