use crosslane_spec::registers::Register;

use crate::Sizes;
use crate::bundles::Access;
use crate::hdl::prelude::*;

/// A register that each port has one of.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct PortRegister {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The management access.
    pub access: Access<kind::In>,
    /// It is a write, and its time has come.
    pub apply: In<bool>,
    /// Each port's value.
    pub values: Vec<OutReg>,
    /// What the access reads here, a cycle later.
    pub read: OutReg,
    addressed: Local<bool>,
    first_values: Vec<Const>,
    register_at: Const,
}

impl PortRegister {
    /// `first` gives the value after reset of the port at an index.
    pub fn new(sizes: &Sizes, register: Register, first: impl Fn(usize) -> u8) -> Self {
        let bits = register.describe().bits;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            access: Access::new(sizes),
            apply: In::bit(),
            values: many(sizes.ports, || OutReg::new(bits)),
            read: OutReg::new(bits),
            addressed: Local::bit(),
            first_values: (0..sizes.ports).map(first).map(Const::new).collect(),
            register_at: Const::new(register as u8),
        }
    }
}

impl Logic for PortRegister {
    #[hdl_gen]
    fn update(&mut self) {
        self.addressed.next = self.access.has_port.val()
            && self.access.register.val().get_bit(self.register_at.val());
        for p in 0..self.values.len() {
            if self.clear.val() {
                self.values[p].next = self.first_values[p].val();
            } else if self.apply.val() && self.addressed.val() && self.access.port.val() == p {
                self.values[p].next = self.access.data.val();
            }
        }
        self.read.next = self.values[self.access.port.val()].val() * self.addressed.val();
    }
}
