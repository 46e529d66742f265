//! The groups of signals that pass between an endpoint's blocks.

use crosslane_spec::endpoint::{LID_BITS, SL_BITS};

use crate::bundles::claimed_credit_bits;
use crate::hdl::bundle;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Bits in PktLen.
pub const LENGTH_BITS: usize = 11;
/// Bits in the LRH's lane, which can name more lanes than there are.
pub const VL_BITS: usize = 4;

bundle! {
    /// A beat of AXI4-Stream, less its handshake's answer and its address.
    Beat(sizes) {
        tvalid: bool = 1,
        tlast: bool = 1,
        tkeep: Num = sizes.config.word_bytes(),
        tdata: Word = sizes.config.width,
        tuser: Num = SL_BITS,
    }
}

bundle! {
    /// A whole frame that waits to be sent.
    Frame(sizes) {
        valid: bool = 1,
        dlid: Num = LID_BITS,
        sl: Num = SL_BITS,
        bytes: Num = value_bits(sizes.config.endpoint.max_frame),
    }
}

bundle! {
    /// A word of a packet, with its place.
    Piece(sizes) {
        valid: bool = 1,
        first: bool = 1,
        /// The 4-byte units that PktLen leaves from the start of this word on.
        left: Num = LENGTH_BITS,
        data: Word = sizes.config.width,
    }
}

bundle! {
    /// The credit that a packet has taken, whether or not it or its lane should exist.
    Claim(_sizes) {
        valid: bool = 1,
        lane: Num = VL_BITS,
        blocks: Num = claimed_credit_bits(),
    }
}

bundle! {
    /// A word of a frame that has arrived. A frame with no bytes is one such word.
    Payload(sizes) {
        valid: bool = 1,
        last: bool = 1,
        bytes: Num = value_bits(sizes.config.word_bytes()),
        /// With zeros above its bytes.
        data: Word = sizes.config.width,
    }
}

bundle! {
    /// A count for each `Loss`.
    Losses(sizes) {
        oversized: Num = sizes.config.counter_bits,
        unroutable: Num = sizes.config.counter_bits,
        overrun: Num = sizes.config.counter_bits,
        broken: Num = sizes.config.counter_bits,
        foreign: Num = sizes.config.counter_bits,
        corrupt: Num = sizes.config.counter_bits,
    }
}
