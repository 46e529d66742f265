use crate::hdl::prelude::*;

/// Whether an odd number of bits is set. Takes no time.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Parity {
    title: Title,
    /// The bits.
    pub bits: In,
    /// Their exclusive or.
    pub odd: Out<bool>,
}

impl Parity {
    pub fn new(bits: usize) -> Self {
        Self { title: Title::of::<Self>(), bits: In::new(bits), odd: Out::bit() }
    }
}

impl Logic for Parity {
    #[hdl_gen]
    fn update(&mut self) {
        self.odd.next = false;
        for i in 0..self.bits.width() {
            self.odd.next = self.odd.val() ^ self.bits.val().get_bit(i);
        }
    }
}
