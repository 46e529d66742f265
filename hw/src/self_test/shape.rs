//! The shape of the test traffic, which follows from the switch's size.

use crosslane_spec::Blocks;
use crosslane_spec::packet::{LENGTH_UNIT, NextHeader};

use crate::Sizes;
use crate::hdl::bundle;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

bundle! {
    /// One cycle of a packet that every port is to send.
    Order(sizes) {
        valid: bool = 1,
        first: bool = 1,
        last: bool = 1,
        /// With `first`: the lane, which is also the service level.
        lane: Num = sizes.lane_bits,
        /// With `first`: the length in words.
        words: Num = length_bits(sizes),
        /// With `first`: the DLID, which is the port that it must leave by.
        dlid: Num = lid_bits(sizes),
    }
}

/// Holds a packet's length in words, which stays below the MTU.
pub fn length_bits(sizes: &Sizes) -> usize {
    index_bits(sizes.config.words(sizes.config.mtu))
}

/// Words in the shortest packet, which is legal and has more than a header.
pub fn fewest_words(sizes: &Sizes) -> usize {
    sizes.config.words(NextHeader::Raw.smallest_packet()).max(2)
}

/// Turns words into PktLen.
pub fn unit_shift(sizes: &Sizes) -> usize {
    index_bits(sizes.config.word_bytes() / LENGTH_UNIT)
}

/// Holds the LID of any port.
pub fn lid_bits(sizes: &Sizes) -> usize {
    value_bits(sizes.ports)
}

/// Numbers a packet within a batch.
///
/// An output may be granted a whole batch at once, so a batch stays well within the credit window.
pub fn batch_bits(sizes: &Sizes) -> usize {
    const MOST: usize = 128;
    let most_blocks = sizes.config.mtu / Blocks::BYTES;
    index_bits(MOST.min(usize::from(Blocks::WINDOW.0) / 2 / most_blocks))
}
