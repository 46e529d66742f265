use crosslane_spec::endpoint::HEADER_BYTES;
use crosslane_spec::packet::{ICRC_BYTES, LENGTH_UNIT};

use super::bundles::{Payload, Piece};
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Takes the frame out of a packet, with its first byte lowest. Takes three cycles.
///
/// A word of the frame goes with the word of the packet in which it begins.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Unwrapper {
    title: Title,
    /// A word of the packet.
    pub piece: Piece<kind::In>,
    /// The word after it.
    pub following: In<Word>,
    /// The packet's pad count.
    pub pad: In,
    /// A word of the frame.
    pub payload: Payload<kind::OutReg>,
    /// Bit n is set from word n of the packet on.
    reached: Local,
    passed: Reg,
    units: Local,
    valids: Reg,
    lasts: Reg,
    shifted: Reg<Word>,
    shifted_bytes: Reg,
    waiting: Reg<Word>,
    waiting_bytes: Reg,
    keep: Reg,
    ones: Local<Word>,
    mask: Local<Word>,
    /// The word in which the frame begins, and the bits there before it and of it.
    first_word: Const,
    skipped: Const,
    kept: Const,
    /// The units of those skipped bits and of the ICRC.
    overhead: Const,
    word_units: Const,
    word_bytes: Const,
}

impl Unwrapper {
    pub fn new(sizes: &Sizes) -> Self {
        let (width, word_bytes) = (sizes.config.width, sizes.config.word_bytes());
        let (first_word, skipped) = (HEADER_BYTES / word_bytes, HEADER_BYTES % word_bytes);
        let count_bits = value_bits(word_bytes);
        Self {
            title: Title::of::<Self>(),
            piece: Piece::new(sizes),
            following: In::new(width),
            pad: In::new(2),
            payload: Payload::new(sizes),
            reached: Local::new(first_word + 2),
            passed: Reg::new(first_word + 1),
            units: Local::new(value_bits(word_bytes / LENGTH_UNIT)),
            valids: Reg::new(2),
            lasts: Reg::new(2),
            shifted: Reg::new(width),
            shifted_bytes: Reg::new(count_bits),
            waiting: Reg::new(width),
            waiting_bytes: Reg::new(count_bits),
            keep: Reg::new(word_bytes),
            ones: Local::new(8),
            mask: Local::new(width),
            first_word: Const::new(first_word),
            skipped: Const::new(8 * skipped),
            kept: Const::new(width - 8 * skipped),
            overhead: Const::new((skipped + ICRC_BYTES) / LENGTH_UNIT),
            word_units: Const::new(word_bytes / LENGTH_UNIT),
            word_bytes: Const::new(word_bytes),
        }
    }
}

impl Logic for Unwrapper {
    #[hdl_gen]
    fn update(&mut self) {
        self.reached.next = ((self.passed.val() * !self.piece.first.val()) << 1) | 1;
        self.passed.next = self.reached.val();
        self.valids.next = (self.valids.val() << 1)
            | (self.piece.valid.val()
                && self.reached.val().get_bit(self.first_word.val())
                && (self.piece.left.val() > self.overhead.val()
                    || !self.reached.val().get_bit(self.first_word.val() + 1)))
            .to_bits();
        self.units.next = self.piece.left.val() - self.overhead.val();
        if self.piece.left.val() > self.overhead.val() + self.word_units.val() {
            self.lasts.next = self.lasts.val() << 1;
            self.shifted_bytes.next = self.word_bytes.val();
        } else {
            self.lasts.next = (self.lasts.val() << 1) | 1;
            self.shifted_bytes.next = (self.units.val() << 2) - self.pad.val();
        }
        self.shifted.next = (self.piece.data.val() >> self.skipped.val())
            | (self.following.val() << self.kept.val());

        self.waiting.next = self.shifted.val();
        self.waiting_bytes.next = self.shifted_bytes.val();
        self.keep.next = !(!0.to_bits() << self.shifted_bytes.val());

        self.ones.next = 0xFF.to_bits().into();
        self.mask.next = 0.to_bits().into();
        for l in 0..self.keep.width() {
            self.mask.next = self.mask.val()
                | ((self.ones.val() * self.keep.val().get_bit(l)) << (l.to_bits() << 3));
        }
        self.payload.data.next = self.waiting.val() & self.mask.val();
        self.payload.bytes.next = self.waiting_bytes.val();
        self.payload.valid.next = self.valids.val().get_bit(1);
        self.payload.last.next = self.lasts.val().get_bit(1);
    }
}
