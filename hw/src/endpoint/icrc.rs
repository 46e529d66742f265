use crosslane_spec::endpoint::Timing;
use crosslane_spec::packet::{ICRC_BYTES, ICRC_POLYNOMIAL, LENGTH_UNIT, NextHeader};

use super::bundles::Piece;
use crate::Sizes;
use crate::cells::Crc;
use crate::hdl::prelude::*;

/// The ICRC of a packet with no GRH: a CRC that takes the lane and FECN's byte as all ones.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Icrc {
    title: Title,
    /// A word of the packet.
    pub piece: Piece<kind::In>,
    /// Some cycles after its last word: the result.
    pub sum: Out,
    after_first: Reg<bool>,
    /// A bit for the first word, and one for the second.
    place: Local,
    lane_mask: Local<Word>,
    fecn_mask: Local<Word>,
    summer: Crc,
    /// The units at the packet's end that do not count.
    spared: Const,
    word_units: Const,
    fecn_word: Const,
    fecn_at: Const,
}

impl Icrc {
    /// Gives the ICRC that belongs at the packet's end.
    pub fn making(sizes: &Sizes) -> Self {
        Self::new(sizes, ICRC_BYTES)
    }

    /// Gives `ICRC_RESIDUE` if the packet ends with the right one.
    pub fn checking(sizes: &Sizes) -> Self {
        Self::new(sizes, 0)
    }

    fn new(sizes: &Sizes, spared: usize) -> Self {
        let (width, word_bytes) = (sizes.config.width, sizes.config.word_bytes());
        let fecn_byte = NextHeader::Local.fecn_byte().expect("it has a BTH");
        assert_eq!(Crc::latency(width), Timing::of(&sizes.config).summing as usize);
        Self {
            title: Title::of::<Self>(),
            piece: Piece::new(sizes),
            sum: Out::new(8 * ICRC_BYTES),
            after_first: Reg::bit(),
            place: Local::new(2),
            lane_mask: Local::new(8),
            fecn_mask: Local::new(8),
            summer: Crc::new(ICRC_POLYNOMIAL, 8 * ICRC_BYTES, width),
            spared: Const::new(spared / LENGTH_UNIT),
            word_units: Const::new(word_bytes / LENGTH_UNIT),
            fecn_word: Const::new(fecn_byte / word_bytes),
            fecn_at: Const::new(8 * (fecn_byte % word_bytes)),
        }
    }
}

impl Logic for Icrc {
    #[hdl_gen]
    fn update(&mut self) {
        self.after_first.next = self.piece.first.val();
        self.place.next = ((self.after_first.val() && !self.piece.first.val()).to_bits() << 1)
            | self.piece.first.val().to_bits();
        self.lane_mask.next = (0xF0.to_bits() * self.piece.first.val()).into();
        self.fecn_mask.next =
            (0xFF.to_bits() * self.place.val().get_bit(self.fecn_word.val())).into();

        self.summer.valid.next =
            self.piece.valid.val() && self.piece.left.val() > self.spared.val();
        self.summer.first.next = self.piece.first.val();
        self.summer.units.next = (self.piece.left.val() - self.spared.val())
            * (self.piece.left.val() <= self.word_units.val());
        self.summer.data.next = self.piece.data.val()
            | self.lane_mask.val()
            | (self.fecn_mask.val() << self.fecn_at.val());
        self.sum.next = self.summer.crc.val();
    }
}
