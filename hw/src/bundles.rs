//! The groups of signals that pass between blocks.

use crosslane_spec::counters::Event;
use crosslane_spec::lanes::{Entry, Priority};
use crosslane_spec::packet::{self, Lrh};
use crosslane_spec::registers::{self, Register};

use crate::hdl::bundle;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// Holds the credit that any PktLen takes, a malformed one included.
pub fn claimed_credit_bits() -> usize {
    value_bits(Lrh { length: Lrh::MAX_LENGTH, ..Lrh::default() }.blocks().0.into())
}

/// Bits in a PktLen.
pub const LENGTH_BITS: usize = Lrh::MAX_LENGTH.count_ones() as usize;

/// Bits in a set of events.
pub fn event_bits() -> usize {
    Event::all().count()
}

/// An event's bit in such a set. A fault's is its own number.
pub fn event_bit(event: Event) -> usize {
    Event::all().position(|other| other == event).expect("every event is listed")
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
    /// How reset fills the free lists: it empties them, and then frees each block in turn.
    Stock(sizes) {
        clear: bool = 1,
        valid: bool = 1,
        block: Num = sizes.block_bits,
    }
}

bundle! {
    /// What an input has read from a header.
    Header(sizes) {
        lane: Num = sizes.lane_bits,
        lane_exists: bool = 1,
        /// It is on VL15, and the switch has that lane.
        urgent: bool = 1,
        malformed: bool = 1,
        length: Num = LENGTH_BITS,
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
        /// At m+1: it is a multicast copy, which is in no backlog.
        multicast: bool = 1,
    }
}

/// Inputs that share a chain of multiplexers in the crossbar.
pub const CHAIN: usize = 8;

bundle! {
    /// The input whose data an output takes. With every bit low it takes zeros.
    Steering(sizes) {
        /// A bit for each pair of inputs.
        pairs: Num = sizes.ports.div_ceil(2),
        /// A bit for each chain, set if it has that pair and the input is the second of it.
        seconds: Num = sizes.ports.div_ceil(CHAIN),
    }
}

bundle! {
    /// What becomes of a matched packet.
    Fate(_sizes) {
        /// It is on VL15, whatever lane its booking names.
        urgent: bool = 1,
        /// It leaves the buffer, but not the switch.
        discard: bool = 1,
    }
}

bundle! {
    /// The inputs of a round, a bit for each.
    Roster(sizes) {
        /// Those that take part for their data lanes.
        joining: Num = sizes.ports,
        /// Those that guards have reserved.
        reserved: Num = sizes.ports,
        /// The one that takes part for VL15, if any.
        called: Num = sizes.ports,
    }
}

bundle! {
    /// Where the copies of a packet go.
    Fanout(sizes) {
        multicast: bool = 1,
        /// There is more than one.
        more: bool = 1,
        outputs: Num = sizes.ports,
        sl: Num = index_bits(packet::SERVICE_LEVELS),
    }
}

bundle! {
    /// What happens at a port, two cycles after it counts.
    Events(_sizes) {
        /// A bit for each event.
        flags: Num = event_bits(),
        /// The PktLen of a packet that is received.
        received: Num = LENGTH_BITS,
        /// That of one that is sent.
        sent: Num = LENGTH_BITS,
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
    /// The management access that started in cycle a. It holds from a+2 until its response.
    Access(sizes) {
        /// A bit for each register, in the order of the map.
        register: Num = sizes.config.registers().len(),
        address: Num = registers::ADDRESS_BITS,
        /// The address lies in a port's page.
        has_port: bool = 1,
        port: Num = sizes.port_bits,
        data: Num = registers::DATA_BITS,
        /// It is a write.
        writes: bool = 1,
        /// The same, at a+2 only.
        write: bool = 1,
        /// From a+7, for as long as all ports' counters take to have their turns.
        counting: bool = 1,
    }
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
        /// The same two cycles sooner, for what is looked up together with the DLID.
        early: bool = 1,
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

bundle! {
    /// What a marking scheme sees of an input.
    InputNews(sizes) {
        /// At h+3: a unicast packet's credit; 0 for none.
        blocks: Num = sizes.credit_bits,
        /// At h+3: its output.
        output: Num = sizes.port_bits,
        /// At h+3: its lane there.
        output_lane: Num = sizes.lane_bits,
        /// At h+3: the lane that it came on.
        lane: Num = sizes.lane_bits,
        /// At h+3: the credit that it leaves that lane.
        room: Num = sizes.share_bits,
        /// At m: a packet or copy is matched on a data lane.
        matched: bool = 1,
        /// At m+1: the lane that it came on.
        leaving_lane: Num = sizes.lane_bits,
        /// At m+1: it is a multicast copy.
        leaving_copy: bool = 1,
    }
}

bundle! {
    /// What a marking scheme sees of an output.
    OutputNews(sizes) {
        /// After sample: the lane that competes in this round.
        picked: Num = sizes.lane_bits,
        /// At m: a packet or copy is matched on a data lane.
        matched: bool = 1,
        /// From m: its input.
        input: Num = sizes.port_bits,
        /// From m: its lane.
        lane: Num = sizes.lane_bits,
        /// At m+2: it leaves the backlog.
        leaves: bool = 1,
        /// At m+2: its credit.
        blocks: Num = sizes.credit_bits,
    }
}

bundle! {
    /// A write to every input's multicast table.
    GroupWrite(sizes) {
        /// A bit for each half of the mask to write.
        halves: Num = sizes.ports.div_ceil(registers::DATA_BITS),
        group: Num = index_bits(sizes.config.multicast),
        mask: Num = sizes.ports,
    }
}

bundle! {
    /// A write to an output's lane tables.
    EntryWrite(sizes) {
        /// A bit for each table to write.
        tables: Num = Priority::ALL.len(),
        entry: Num = sizes.entry_bits,
        /// A bit for the lane, unless the weight is 0.
        lanes: Num = sizes.lanes,
        /// The weight, less 1.
        spare: Num = Entry::WEIGHT_BITS,
    }
}

bundle! {
    /// An output's registers for its lanes.
    LaneRules(_sizes) {
        high_limit: Num = Register::HighLimit.describe().bits,
        lifetime: Num = Register::Lifetime.describe().bits,
        stall_count: Num = Register::StallCount.describe().bits,
    }
}
