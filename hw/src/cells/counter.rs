use crate::hdl::prelude::*;

/// Counts events, and stops when it is full.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Counter {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Adds one.
    pub pulse: In<bool>,
    /// The events before this cycle.
    pub count: OutReg,
    full: Const,
}

impl Counter {
    pub fn new(bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            pulse: In::bit(),
            count: OutReg::new(bits),
            full: Const::new(Num::mask(0..bits).0),
        }
    }
}

impl Logic for Counter {
    #[hdl_gen]
    fn update(&mut self) {
        if self.clear.val() {
            self.count.next = 0.into();
        } else if self.pulse.val() && self.count.val() != self.full.val() {
            self.count.next = self.count.val() + 1;
        }
    }
}
