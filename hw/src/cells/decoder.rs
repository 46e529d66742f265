use crosslane_spec::registers::{ADDRESS_BITS, Description};

use crate::hdl::prelude::*;

/// Which register of a map an address lies in. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Decoder {
    title: Title,
    /// A byte address.
    pub address: In,
    /// A bit for each register.
    pub register: Out,
    bases: Vec<Const>,
    /// For each register, the address bits that are not its indices.
    masks: Vec<Const>,
}

impl Decoder {
    pub fn new(map: impl ExactSizeIterator<Item = Description>) -> Self {
        let register = Out::new(map.len());
        let (bases, masks) =
            map.map(|row| (Const::new(row.base), Const::new(row.fixed_bits()))).unzip();
        Self { title: Title::of::<Self>(), address: In::new(ADDRESS_BITS), register, bases, masks }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        for r in 0..self.bases.len() {
            self.register.next = self
                .register
                .val()
                .replace_bit(r, (self.address.val() & self.masks[r].val()) == self.bases[r].val());
        }
    }
}
