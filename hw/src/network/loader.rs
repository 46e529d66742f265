use crosslane_spec::registers::ADDRESS_BITS;

use crate::hdl::prelude::*;

const VALUE_BITS: usize = u8::BITS as usize;

/// A write to a table of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// The register.
    pub address: u32,
    /// What it is to hold.
    pub value: u8,
}

impl Write {
    pub(super) const ENTRY_BITS: usize = 1 + ADDRESS_BITS + VALUE_BITS;

    /// What a loader reads.
    pub(super) fn entry(self) -> u64 {
        (1 << ADDRESS_BITS | u64::from(self.address)) << VALUE_BITS | u64::from(self.value)
    }
}

/// An AXI4-Lite master that makes a list of writes, each in the cycle after the last one's response.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Loader {
    title: Title,
    /// The switch takes accesses. While this is low, the list starts again.
    pub ready: In<bool>,
    /// The number of the next write.
    pub step: OutReg,
    /// A cycle later, that write: a 1, its address and its value. Zero ends the list.
    pub entry: In,
    /// There are an address and a value to write.
    pub valid: OutReg<bool>,
    /// That address.
    pub address: Out,
    /// That value.
    pub value: Out,
    /// They are taken.
    pub taken: In<bool>,
    /// The write is answered.
    pub answered: In<bool>,
    /// The last one has been.
    pub loaded: OutReg<bool>,
    begun: Reg<bool>,
    address_at: Const,
    present_at: Const,
}

impl Loader {
    pub fn new(step_bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            ready: In::bit(),
            step: OutReg::new(step_bits),
            entry: In::new(Write::ENTRY_BITS),
            valid: OutReg::bit(),
            address: Out::new(ADDRESS_BITS),
            value: Out::new(VALUE_BITS),
            taken: In::bit(),
            answered: In::bit(),
            loaded: OutReg::bit(),
            begun: Reg::bit(),
            address_at: Const::new(VALUE_BITS),
            present_at: Const::new(Write::ENTRY_BITS - 1),
        }
    }
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        self.address.next = self.entry.val() >> self.address_at.val();
        self.value.next = self.entry.val();
        self.begun.next = self.ready.val();
        if !self.ready.val() {
            self.step.next = 0.into();
            self.valid.next = false;
            self.loaded.next = false;
        } else if self.taken.val() {
            self.step.next = self.step.val() + 1;
            self.valid.next = false;
        } else if self.answered.val() || !self.begun.val() {
            self.valid.next = self.entry.val().get_bit(self.present_at.val());
            self.loaded.next = !self.entry.val().get_bit(self.present_at.val());
        }
    }
}
