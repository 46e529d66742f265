use crosslane_spec::packet::VCRC_BYTES;
use crosslane_spec::wire::VCRC_POLYNOMIAL;

use super::bundles::{WireWord, unit_bits};
use crate::Sizes;
use crate::cells::{Crc, Delay};
use crate::hdl::prelude::*;

/// Bits in a frame's CRC.
pub const CRC_BITS: usize = 8 * VCRC_BYTES;

/// Delays frames until their last word can have their CRC beside it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Vcrc {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The frames.
    pub early: WireWord<kind::In>,
    /// The same, later.
    pub late: WireWord<kind::Out>,
    /// The late word starts a frame.
    pub first: Out<bool>,
    /// With its `last`: the CRC of the units before, if there are any.
    pub crc: Out,
    mid_frame: Reg<bool>,
    units: Local,
    engine: Crc,
    /// A bit for each stage.
    valids: Reg,
    flags: Delay,
    data: Delay<Word>,
    last_stage: Const,
}

impl Vcrc {
    pub fn new(sizes: &Sizes) -> Self {
        let width = sizes.config.width;
        let latency = Crc::latency(width);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            early: WireWord::new(sizes),
            late: WireWord::new(sizes),
            first: Out::bit(),
            crc: Out::new(CRC_BITS),
            mid_frame: Reg::bit(),
            units: Local::new(unit_bits(sizes)),
            engine: Crc::new(VCRC_POLYNOMIAL.into(), CRC_BITS, width),
            valids: Reg::new(latency),
            flags: Delay::new(unit_bits(sizes) + 4, latency),
            data: Delay::new(width, latency),
            last_stage: Const::new(latency - 1),
        }
    }
}

impl Logic for Vcrc {
    #[hdl_gen]
    fn update(&mut self) {
        self.units.next = self.early.units.val() * self.early.last.val();
        self.engine.valid.next =
            self.early.valid.val() && (!self.early.last.val() || self.early.units.val().any());
        self.engine.first.next = !self.mid_frame.val();
        self.engine.units.next = self.units.val();
        self.engine.data.next = self.early.data.val();
        self.crc.next = self.engine.crc.val();

        self.flags.early.next = (self.units.val() << 4)
            | ((self.early.last.val() && self.early.bad.val()).to_bits() << 3)
            | ((self.early.last.val() && self.early.flow.val()).to_bits() << 2)
            | (self.early.last.val().to_bits() << 1)
            | self.mid_frame.val().to_bits();
        self.data.early.next = self.early.data.val();
        self.late.valid.next = self.valids.val().get_bit(self.last_stage.val());
        self.first.next = !self.flags.late.val().get_bit(0);
        self.late.last.next = self.flags.late.val().get_bit(1) && self.late.valid.val();
        self.late.flow.next = self.flags.late.val().get_bit(2);
        self.late.bad.next = self.flags.late.val().get_bit(3);
        self.late.units.next = self.flags.late.val() >> 4;
        self.late.data.next = self.data.late.val();

        if self.clear.val() {
            self.valids.next = 0.into();
            self.mid_frame.next = false;
        } else {
            self.valids.next = (self.valids.val() << 1) | self.early.valid.val().to_bits();
            if self.early.valid.val() {
                self.mid_frame.next = !self.early.last.val();
            }
        }
    }
}
