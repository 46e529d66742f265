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
    /// For each register, its address with the bits of its indices shifted out.
    bases: Vec<Const>,
    spans: Vec<Const>,
}

impl Decoder {
    pub fn new(map: impl ExactSizeIterator<Item = Description>) -> Self {
        let register = Out::new(map.len());
        let (bases, spans) = map
            .map(|row| (Const::new(row.base >> row.span_bits()), Const::new(row.span_bits())))
            .unzip();
        Self { title: Title::of::<Self>(), address: In::new(ADDRESS_BITS), register, bases, spans }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        for r in 0..self.bases.len() {
            self.register.next = self
                .register
                .val()
                .replace_bit(r, (self.address.val() >> self.spans[r].val()) == self.bases[r].val());
        }
    }
}
