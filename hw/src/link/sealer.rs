use super::bundles::{WireWord, unit_bits};
use super::vcrc::{CRC_BITS, Vcrc};
use crate::Sizes;
use crate::hdl::prelude::*;

/// Puts each frame's CRC behind its last unit, and zeros behind that.
///
/// A damaged packet gets its CRC inverted, so that it stays bad even if the wire loses `bad`.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Sealer {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The frames.
    pub word: WireWord<kind::In>,
    /// The pins.
    pub sealed: WireWord<kind::OutReg>,
    vcrc: Vcrc,
    seal: Local,
    units: Vec<Local<Word>>,
    data: Local<Word>,
}

impl Sealer {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            word: WireWord::new(sizes),
            sealed: WireWord::new(sizes),
            vcrc: Vcrc::new(sizes),
            seal: Local::new(CRC_BITS),
            units: many(1 << unit_bits(sizes), || Local::new(32)),
            data: Local::new(sizes.config.width),
        }
    }
}

impl Logic for Sealer {
    #[hdl_gen]
    fn update(&mut self) {
        self.vcrc.clear.next = self.clear.val();
        WireWord::join(&mut self.word, &mut self.vcrc.early);
        if self.vcrc.late.bad.val() {
            self.seal.next = !self.vcrc.crc.val();
        } else {
            self.seal.next = self.vcrc.crc.val();
        }
        for u in 0..self.units.len() {
            if !self.vcrc.late.last.val() || self.vcrc.late.units.val() > u {
                self.units[u].next = self.vcrc.late.data.val() >> (u.to_bits() << 5);
            } else {
                self.units[u].next = (self.seal.val() * (self.vcrc.late.units.val() == u)).into();
            }
        }
        self.data.next = self.units[0].val();
        for u in 1..self.units.len() {
            self.data.next = self.data.val() | (self.units[u].val() << (u.to_bits() << 5));
        }

        WireWord::join(&mut self.vcrc.late, &mut self.sealed);
        self.sealed.data.next = self.data.val();
        if self.clear.val() || !self.vcrc.late.valid.val() {
            self.sealed.valid.next = false;
            self.sealed.last.next = false;
            self.sealed.flow.next = false;
            self.sealed.bad.next = false;
            self.sealed.units.next = 0.into();
        }
    }
}
