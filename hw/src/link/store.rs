use crosslane_spec::link::LinkShape;
use crosslane_spec::timing::SPACING;

use super::bundles::{Stored, unit_bits};
use crate::Sizes;
use crate::cells::PacketFifo;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// A buffer of packets, which leave with their starts spaced as on a core's port.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Store {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A word to add.
    pub word: Stored<kind::In>,
    /// Every word so far may leave.
    pub commit: In<bool>,
    /// The words since the last commit are taken back.
    pub abort: In<bool>,
    /// Removes the head. Only with `may_pop`.
    pub pop: In<bool>,
    /// The oldest word.
    pub head: Stored<kind::Out>,
    /// There is one, and it does not start a packet too soon.
    pub may_pop: Out<bool>,
    /// Part of a packet has left.
    pub mid_packet: OutReg<bool>,
    /// The words that it held two cycles ago.
    pub used: Out,
    /// It has no room for the largest packet.
    pub crowded: OutReg<bool>,
    fifo: PacketFifo<Word>,
    flags_in: Local<Word>,
    flags_out: Local,
    /// Cycles until `rested` is set.
    rest: Reg,
    rested: Reg<bool>,
    was_cleared: Reg<bool>,
    width: Const,
    room: Const,
    spacing: Const,
}

impl Store {
    pub fn new(sizes: &Sizes, depth: usize) -> Self {
        let (width, flags) = (sizes.config.width, unit_bits(sizes) + 2);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            word: Stored::new(sizes),
            commit: In::bit(),
            abort: In::bit(),
            pop: In::bit(),
            head: Stored::new(sizes),
            may_pop: Out::bit(),
            mid_packet: OutReg::bit(),
            used: Out::new(value_bits(depth)),
            crowded: OutReg::bit(),
            fifo: PacketFifo::new(depth, width + flags),
            flags_in: Local::new(flags),
            flags_out: Local::new(flags),
            rest: Reg::new(index_bits(SPACING as usize)),
            rested: Reg::bit(),
            was_cleared: Reg::bit(),
            width: Const::new(width),
            room: Const::new(LinkShape::of(&sizes.config).room(depth)),
            spacing: Const::new(SPACING),
        }
    }
}

impl Logic for Store {
    #[hdl_gen]
    fn update(&mut self) {
        self.flags_in.next = ((self.word.units.val() << 2)
            | (self.word.bad.val().to_bits() << 1)
            | self.word.last.val().to_bits())
        .into();
        self.fifo.clear.next = self.clear.val();
        self.fifo.push.next = self.word.valid.val();
        self.fifo.word.next = (self.flags_in.val() << self.width.val()) | self.word.data.val();
        self.fifo.commit.next = self.commit.val();
        self.fifo.abort.next = self.abort.val();
        self.fifo.pop.next = self.pop.val();

        self.flags_out.next = (self.fifo.head.val() >> self.width.val()).into();
        self.head.valid.next = self.fifo.valid.val();
        self.head.last.next = self.flags_out.val().get_bit(0);
        self.head.bad.next = self.flags_out.val().get_bit(1);
        self.head.units.next = self.flags_out.val() >> 2;
        self.head.data.next = self.fifo.head.val();
        self.may_pop.next = self.fifo.valid.val() && (self.mid_packet.val() || self.rested.val());

        if self.pop.val() {
            self.mid_packet.next = !self.head.last.val();
        }
        if self.pop.val() && !self.mid_packet.val() {
            self.rest.next = self.spacing.val() - 2;
            self.rested.next = false;
        } else if self.rest.val().any() {
            self.rest.next = self.rest.val() - 1;
        } else {
            self.rested.next = true;
        }

        // The FIFO's count is stale for one more cycle after it is cleared.
        self.used.next = self.fifo.used.val() * !self.was_cleared.val();
        self.crowded.next = self.fifo.used.val() > self.room.val();
        self.was_cleared.next = self.clear.val();
        if self.clear.val() {
            self.mid_packet.next = false;
            self.rest.next = 0.into();
        }
    }
}
