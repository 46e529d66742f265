//! The sizes and delays of an endpoint that show at its pins.

use crate::packet::LENGTH_UNIT;
use crate::timing::SPACING;
use crate::{Blocks, SwitchConfig};

/// What an endpoint's two buffers hold. Each size is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// Words of frames that wait to be sent.
    pub outbox_words: usize,
    /// Those frames.
    pub outbox_frames: usize,
    /// Words of frames that wait to be delivered: at least every lane's credit.
    pub inbox_words: usize,
    /// Those frames.
    pub inbox_frames: usize,
}

impl Capacity {
    /// The stream stops this many words or frames short of a full outbox, for the beats under way.
    pub const MARGIN: usize = 16;

    /// The buffers of an endpoint.
    pub fn of(config: &SwitchConfig) -> Self {
        // For line rate, the longest frame must come in and start while those ahead of it leave.
        let ahead = config.words(config.endpoint.max_frame) + 2 * Self::MARGIN;
        let blocks = config.lanes * usize::from(config.lane_blocks().0);
        Self {
            outbox_words: (ahead + Self::MARGIN).next_power_of_two(),
            outbox_frames: (ahead.div_ceil(SPACING as usize) + Self::MARGIN).next_power_of_two(),
            inbox_words: config.words(blocks * Blocks::BYTES).next_power_of_two(),
            inbox_frames: blocks.next_power_of_two(),
        }
    }
}

/// The delays that depend on an endpoint's width, in cycles.
///
/// A packet is *launched* when it is charged its credit, and can no longer be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// From a frame's last beat to its last word being stored, or to its refusal. Any other word is
    /// stored one cycle sooner after the beat that starts the next.
    pub packing: u64,
    /// What an ICRC takes.
    pub summing: u64,
}

impl Timing {
    /// From the last cycle of reset to the last in which words are ignored.
    pub const CLEARING: u64 = 16;
    /// From a change in the outbox to `s_axis_tready`.
    pub const ROOM: u64 = 3;
    /// From a frame's last word being stored to its launch, at the earliest.
    pub const LAUNCH: u64 = 8;
    /// From a credit limit on the pins to the first launch that it governs.
    pub const CREDIT: u64 = 5;
    /// From a packet's first word on the pins to the cycle whose limit it is held to.
    pub const ADMISSION: u64 = 3;
    /// From a packet's verdict to its frame's first beat, at the earliest.
    pub const DELIVERY: u64 = 3;
    /// From a drop or a frame's last beat to the rise of a limit, or of a count.
    pub const RISE: u64 = 2;

    /// The timing of an endpoint.
    pub fn of(config: &SwitchConfig) -> Self {
        let bytes = config.word_bytes();
        Self {
            packing: u64::from(bytes.ilog2()) + 3,
            summing: u64::from((bytes / LENGTH_UNIT).ilog2()) + 2,
        }
    }

    /// From a launch to the packet's first word on the pins.
    pub fn sealing(&self) -> u64 {
        self.summing + 3
    }

    /// From a packet's last word on the pins to its verdict.
    pub fn judging(&self) -> u64 {
        self.summing + 3
    }

    /// From a frame's last beat in to its packet's first word out, if nothing holds it up.
    pub fn sending(&self) -> u64 {
        self.packing + Self::LAUNCH + self.sealing()
    }

    /// From a packet's last word in to its frame's first beat out, likewise.
    pub fn receiving(&self) -> u64 {
        self.judging() + Self::DELIVERY
    }

    /// From the last cycle in which `hold` is low to the last in which a packet may start.
    pub fn holding(&self) -> u64 {
        1 + self.sealing()
    }
}
