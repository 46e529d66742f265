use crosslane_spec::Blocks;
use crosslane_spec::endpoint::{LID_BITS, OVERHEAD, SL_BITS, UC_SEND_ONLY};
use crosslane_spec::packet::{LENGTH_UNIT, LRH_BYTES, NextHeader};

use super::bundles::{Claim, LENGTH_BITS, Piece};
use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Finds where packets begin and end, however closely they follow, and reads their headers.
///
/// All but `following` describes the word that was on the pins two cycles before.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Inspector {
    title: Title,
    /// Words count only while this is low.
    pub clear: In<bool>,
    /// The endpoint's own LID.
    pub lid: In,
    /// The pins.
    pub rx: Flit<kind::In>,
    /// The word.
    pub piece: Piece<kind::OutReg>,
    /// The word after it.
    pub following: OutReg<Word>,
    /// No more words of its packet follow.
    pub ends: OutReg<bool>,
    /// With `ends`: the packet ended as good, and where its PktLen says.
    pub whole: Out<bool>,
    /// With `whole`: it is a UC SEND for this endpoint.
    pub wanted: Out<bool>,
    /// The packet's credit, which is valid with its first word.
    pub claim: Claim<kind::OutReg>,
    pub slid: OutReg,
    pub sl: OutReg,
    /// From the word that holds it.
    pub pad: OutReg,
    valid: Reg<bool>,
    last: Reg<bool>,
    bad: Reg<bool>,
    first: Reg<bool>,
    ends_good: Reg<bool>,
    lrh: Local,
    bth: Local,
    length: Local,
    /// A bit for the first word, and one for the second.
    place: Local,
    is_ours: Reg<bool>,
    is_send: Reg<bool>,
    fits: Reg<bool>,
    is_empty: Reg<bool>,
    next_header: Const,
    opcode: Const,
    shortest: Const,
    longest: Const,
    bth_word: Const,
    bth_at: Const,
    word_units: Const,
    block_shift: Const,
}

impl Inspector {
    pub fn new(sizes: &Sizes) -> Self {
        let config = &sizes.config;
        let units = |bytes: usize| Const::new(bytes / LENGTH_UNIT);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            lid: In::new(LID_BITS),
            rx: Flit::new(sizes),
            piece: Piece::new(sizes),
            following: OutReg::new(config.width),
            ends: OutReg::bit(),
            whole: Out::bit(),
            wanted: Out::bit(),
            claim: Claim::new(sizes),
            slid: OutReg::new(LID_BITS),
            sl: OutReg::new(SL_BITS),
            pad: OutReg::new(2),
            valid: Reg::bit(),
            last: Reg::bit(),
            bad: Reg::bit(),
            first: Reg::bit(),
            ends_good: Reg::bit(),
            lrh: Local::new(64),
            bth: Local::new(16),
            length: Local::new(LENGTH_BITS),
            place: Local::new(2),
            is_ours: Reg::bit(),
            is_send: Reg::bit(),
            fits: Reg::bit(),
            is_empty: Reg::bit(),
            next_header: Const::new(NextHeader::Local as u8),
            opcode: Const::new(UC_SEND_ONLY),
            shortest: units(OVERHEAD),
            longest: units(config.mtu + OVERHEAD),
            bth_word: Const::new(LRH_BYTES / config.word_bytes()),
            bth_at: Const::new(8 * LRH_BYTES % config.width),
            word_units: units(config.word_bytes()),
            block_shift: Const::new(index_bits(Blocks::BYTES / LENGTH_UNIT)),
        }
    }
}

impl Logic for Inspector {
    #[hdl_gen]
    fn update(&mut self) {
        self.valid.next = self.rx.valid.val() && !self.clear.val();
        self.last.next = self.rx.last.val();
        self.bad.next = self.rx.bad.val();
        self.following.next = self.rx.data.val();
        self.first.next =
            self.rx.valid.val() && !self.clear.val() && (!self.valid.val() || self.last.val());

        self.piece.valid.next = self.valid.val();
        self.piece.first.next = self.first.val();
        self.piece.data.next = self.following.val();
        self.claim.valid.next = self.first.val();
        self.ends.next = self.valid.val() && (self.last.val() || !self.rx.valid.val());
        self.ends_good.next = self.last.val() && !self.bad.val();

        // Fields are big-endian, and the first byte is the word's lowest.
        self.lrh.next = self.following.val().into();
        self.length.next = (((self.lrh.val() >> 32) & 0x7) << 8) | ((self.lrh.val() >> 40) & 0xFF);
        if self.first.val() {
            self.piece.left.next = self.length.val();
            self.claim.lane.next = self.lrh.val() >> 4;
            // The VCRC makes the part block always count, even an empty one.
            self.claim.blocks.next = (self.length.val() >> self.block_shift.val()) + 1;
            self.sl.next = self.lrh.val() >> 12;
            self.slid.next = (((self.lrh.val() >> 48) & 0xFF) << 8) | (self.lrh.val() >> 56);
            self.is_ours.next = (self.lrh.val() & 0xF) == 0
                && ((self.lrh.val() >> 8) & 0x3) == self.next_header.val()
                && ((self.lrh.val() >> 16) & 0xFF) == (self.lid.val() >> 8)
                && ((self.lrh.val() >> 24) & 0xFF) == (self.lid.val() & 0xFF);
            self.fits.next =
                self.length.val() >= self.shortest.val() && self.length.val() <= self.longest.val();
            self.is_empty.next = self.length.val() == self.shortest.val();
        } else {
            self.piece.left.next = (self.piece.left.val() - self.word_units.val())
                * (self.piece.left.val() > self.word_units.val());
        }
        self.place.next = (self.piece.first.val().to_bits() << 1) | self.first.val().to_bits();
        self.bth.next = (self.following.val() >> self.bth_at.val()).into();
        if self.place.val().get_bit(self.bth_word.val()) {
            // The four bits after the pad count are the transport version.
            self.is_send.next = (self.bth.val() & 0xFFF) == self.opcode.val();
            self.pad.next = self.bth.val() >> 12;
        }

        self.whole.next = self.ends_good.val()
            && self.piece.left.val().any()
            && self.piece.left.val() <= self.word_units.val();
        self.wanted.next = self.is_ours.val()
            && self.is_send.val()
            && self.fits.val()
            && !(self.is_empty.val() && self.pad.val().any());
    }
}
