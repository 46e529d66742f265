use crosslane_spec::endpoint::Timing;
use crosslane_spec::packet::{ICRC_BYTES, LENGTH_UNIT};

use super::bundles::Piece;
use super::icrc::Icrc;
use crate::Sizes;
use crate::bundles::Flit;
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Holds a packet's words back until its ICRC is known, and puts that in its last unit.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Sealer {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A word of the packet, with zeros where the ICRC goes.
    pub piece: Piece<kind::In>,
    /// The data pins.
    pub tx: Flit<kind::OutReg>,
    icrc: Icrc,
    /// A bit for the unit that ends the packet, if it is in this word.
    ending: Local,
    valids: Delay<bool>,
    endings: Delay,
    words: Delay<Word>,
    sum: Local<Word>,
    sealed: Local<Word>,
}

impl Sealer {
    pub fn new(sizes: &Sizes) -> Self {
        let (width, units) = (sizes.config.width, sizes.config.word_bytes() / LENGTH_UNIT);
        let summing = Timing::of(&sizes.config).summing as usize;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            piece: Piece::new(sizes),
            tx: Flit::new(sizes),
            icrc: Icrc::making(sizes),
            ending: Local::new(units),
            valids: Delay::new(1, summing),
            endings: Delay::new(units, summing),
            words: Delay::new(width, summing),
            sum: Local::new(8 * ICRC_BYTES),
            sealed: Local::new(width),
        }
    }
}

impl Logic for Sealer {
    #[hdl_gen]
    fn update(&mut self) {
        Piece::join(&mut self.piece, &mut self.icrc.piece);
        self.sum.next = self.icrc.sum.val().into();
        self.sealed.next = self.words.late.val();
        for u in 0..self.ending.width() {
            self.ending.next = self
                .ending
                .val()
                .replace_bit(u, self.piece.valid.val() && self.piece.left.val() == u + 1);
            self.sealed.next = self.sealed.val()
                | ((self.sum.val() * self.endings.late.val().get_bit(u)) << (u.to_bits() << 5));
        }
        self.valids.early.next = self.piece.valid.val();
        self.endings.early.next = self.ending.val();
        self.words.early.next = self.piece.data.val();

        self.tx.valid.next = !self.clear.val() && self.valids.late.val();
        self.tx.last.next = !self.clear.val() && self.endings.late.val().any();
        self.tx.bad.next = false;
        self.tx.data.next = self.sealed.val();
    }
}
