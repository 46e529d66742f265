//! The groups of signals that pass between blocks.

use crosslane_spec::packet::{self, Lrh};
use crosslane_spec::registers::{self, Register};

use crate::hdl::bundle;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// Holds the credit that any PktLen takes, a malformed one included.
pub fn claimed_credit_bits() -> usize {
    value_bits(Lrh { length: Lrh::MAX_LENGTH, ..Lrh::default() }.blocks().0.into())
}

bundle! {
    /// A word of a packet.
    Flit(sizes) {
        valid: bool = 1,
        last: bool = 1,
        /// With `last`: the packet is damaged.
        bad: bool = 1,
        data: Word = sizes.config.width,
    }
}

bundle! {
    /// Reset's walk through the memories.
    Sweep(sizes) {
        /// Also the reset of every register that needs one.
        active: bool = 1,
        /// The entry to write. Smaller memories take its low bits, and are written many times.
        index: Num = index_bits(sizes.timing.sweep as usize),
        /// Advertise the lane in the low four bits of `index`.
        advertise: bool = 1,
    }
}

bundle! {
    /// What an input has read from a header.
    Header(sizes) {
        lane: Num = sizes.lane_bits,
        lane_exists: bool = 1,
        malformed: bool = 1,
        /// The number of the word that PktLen makes the last.
        last_word: Num = sizes.word_bits,
        blocks: Num = claimed_credit_bits(),
        /// The packet has a BTH, and so a FECN bit.
        has_fecn: bool = 1,
    }
}

bundle! {
    /// A pulse that names a port and a lane, which hold until the next.
    Choice(sizes) {
        valid: bool = 1,
        port: Num = sizes.port_bits,
        lane: Num = sizes.lane_bits,
    }
}

bundle! {
    /// What an output needs to know of a matched packet.
    Ticket(sizes) {
        /// At m+2: what its ports' timers count down from.
        span: Num = sizes.span_bits,
        /// At m+1.
        blocks: Num = sizes.credit_bits,
        /// At m+1.
        markable: bool = 1,
    }
}

bundle! {
    /// When a port will be free.
    Outlook(sizes) {
        /// Soon enough for it to join the next round.
        soon: bool = 1,
        /// For a port in this round: the cycles that its next packet must wait.
        delay: Num = sizes.wait_bits,
    }
}

bundle! {
    /// Credit for an input to give back.
    Release(sizes) {
        valid: bool = 1,
        lane: Num = sizes.lane_bits,
        blocks: Num = sizes.credit_bits,
    }
}

bundle! {
    /// Blocks that have arrived for an output lane; 0 for none.
    Arrival(sizes) {
        port: Num = sizes.port_bits,
        lane: Num = sizes.lane_bits,
        blocks: Num = sizes.credit_bits,
    }
}

bundle! {
    /// A management access.
    Access(_sizes) {
        read: bool = 1,
        write: bool = 1,
        /// A bit for each register, in the order of the map.
        register: Num = Register::ALL.len(),
        address: Num = registers::ADDRESS_BITS,
        data: Num = writable_bits(),
    }
}

fn writable_bits() -> usize {
    let descriptions = Register::ALL.iter().map(|register| register.describe());
    let writable = descriptions.filter(|register| register.access != registers::Access::ReadOnly);
    writable.map(|register| register.bits).max().unwrap_or_default()
}

bundle! {
    /// A write to every input's forwarding table.
    RouteWrite(sizes) {
        valid: bool = 1,
        lid: Num = index_bits(sizes.config.lids),
        /// The port, above a bit that says whether there is one.
        entry: Num = sizes.port_bits + 1,
    }
}

bundle! {
    /// A write to an SL-to-lane table.
    LaneWrite(sizes) {
        valid: bool = 1,
        /// The output, above the service level.
        address: Num = sizes.port_bits + index_bits(packet::SERVICE_LEVELS),
        /// The lane, above a bit that says whether there is one.
        entry: Num = sizes.lane_bits + 1,
    }
}

bundle! {
    /// The marking registers, as an output sees them.
    MarkingRule(sizes) {
        /// The backlog to exceed, plus one largest packet.
        level: Num = sizes.backlog_bits,
        rate: Num = Register::MarkingRate.describe().bits,
        marks_as_victim: bool = 1,
    }
}
