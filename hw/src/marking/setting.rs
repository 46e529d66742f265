use crosslane_spec::limits;
use crosslane_spec::registers::Register;
use crosslane_spec::timing::WRITE_DELAY;

use crate::Sizes;
use crate::bundles::Access;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Bits in the widest setting, which is a level.
pub fn bits() -> usize {
    value_bits((*limits::LEVEL.end()).into())
}

/// A register of a marking scheme, timed so that a write reaches packets and rounds together.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Setting {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here.
    pub read: Out,
    /// The register.
    pub value: OutReg,
    addressed: Local<bool>,
    write: Delay<bool>,
    first: Const,
    register_at: Const,
}

impl Setting {
    /// The value is used `used_at` cycles after a header is on the pins, or after a round's cycle.
    pub fn new(sizes: &Sizes, register: Register, used_at: usize) -> Self {
        let bits = register.describe().bits;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            access: Access::new(sizes),
            read: Out::new(bits),
            value: OutReg::new(bits),
            addressed: Local::bit(),
            // Undelayed, a write would show at a+3.
            write: Delay::new(1, WRITE_DELAY as usize + used_at - 3),
            first: Const::new(sizes.config.marking_setting(register)),
            register_at: Const::new(register as u8),
        }
    }
}

impl Logic for Setting {
    #[hdl_gen]
    fn update(&mut self) {
        self.addressed.next = self.access.register.val().get_bit(self.register_at.val());
        self.write.early.next = self.access.write.val() && self.addressed.val();
        if self.clear.val() {
            self.value.next = self.first.val();
        } else if self.write.late.val() {
            self.value.next = self.access.data.val();
        }
        self.read.next = self.value.val() * self.addressed.val();
    }
}
