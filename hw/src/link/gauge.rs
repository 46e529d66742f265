use crosslane_spec::Blocks;
use crosslane_spec::link::LinkShape;
use crosslane_spec::packet::{LENGTH_UNIT, Lrh};

use super::bundles::{LANE_BITS, unit_bits};
use crate::Sizes;
use crate::bundles::claimed_credit_bits;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// Reads a packet's LRH, and tells where each word lies within its PktLen. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Gauge {
    title: Title,
    /// There is a word.
    pub valid: In<bool>,
    /// It starts a packet.
    pub first: In<bool>,
    /// Its lowest bits.
    pub lrh: In,
    /// The packet's lane.
    pub lane: OutReg,
    /// Its credit.
    pub blocks: OutReg,
    /// Its PktLen is out of range.
    pub malformed: OutReg<bool>,
    /// Its units from this word on. Once that is negative it stays so.
    pub left: OutReg,
    /// The word holds some of them.
    pub is_inside: Out<bool>,
    /// It holds the last of them.
    pub is_last: Out<bool>,
    length: Local,
    smallest: Const,
    largest: Const,
    units: Const,
    block_shift: Const,
    sign: Const,
}

impl Gauge {
    pub fn new(sizes: &Sizes) -> Self {
        let bytes = LinkShape::of(&sizes.config).packet_bytes;
        let length_bits = value_bits(Lrh::MAX_LENGTH.into());
        Self {
            title: Title::of::<Self>(),
            valid: In::bit(),
            first: In::bit(),
            lrh: In::new(48),
            lane: OutReg::new(LANE_BITS),
            blocks: OutReg::new(claimed_credit_bits()),
            malformed: OutReg::bit(),
            left: OutReg::new(length_bits + 1),
            is_inside: Out::bit(),
            is_last: Out::bit(),
            length: Local::new(length_bits),
            smallest: Const::new(bytes.start() / LENGTH_UNIT),
            largest: Const::new(bytes.end() / LENGTH_UNIT),
            units: Const::new(1 << unit_bits(sizes)),
            block_shift: Const::new(index_bits(Blocks::BYTES / LENGTH_UNIT)),
            sign: Const::new(length_bits),
        }
    }
}

impl Logic for Gauge {
    #[hdl_gen]
    fn update(&mut self) {
        self.length.next = (((self.lrh.val() >> 32) & 0x7) << 8) | (self.lrh.val() >> 40);
        if self.valid.val() && self.first.val() {
            self.lane.next = self.lrh.val() >> 4;
            self.blocks.next = (self.length.val() >> self.block_shift.val()) + 1;
            self.malformed.next =
                self.length.val() < self.smallest.val() || self.length.val() > self.largest.val();
            self.left.next = self.length.val();
        } else if self.valid.val() && !self.left.val().get_bit(self.sign.val()) {
            self.left.next = self.left.val() - self.units.val();
        }
        self.is_inside.next = self.left.val().any() && !self.left.val().get_bit(self.sign.val());
        self.is_last.next = self.left.val().any() && self.left.val() <= self.units.val();
    }
}
