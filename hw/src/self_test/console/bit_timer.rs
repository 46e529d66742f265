use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Ticks once a serial bit, first half a bit after it is let go.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct BitTimer {
    title: Title,
    /// Stops it.
    pub hold: In<bool>,
    /// A pulse in the middle of each bit.
    pub tick: OutReg<bool>,
    count: Reg,
    middle: Const,
    last: Const,
}

impl BitTimer {
    pub fn new(bit_cycles: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            hold: In::bit(),
            tick: OutReg::bit(),
            count: Reg::new(index_bits(bit_cycles)),
            // `hold` and `tick` each come a cycle late.
            middle: Const::new(bit_cycles / 2 - 2),
            last: Const::new(bit_cycles - 1),
        }
    }
}

impl Logic for BitTimer {
    #[hdl_gen]
    fn update(&mut self) {
        self.tick.next = !self.hold.val() && self.count.val() == self.middle.val();
        if self.hold.val() || self.count.val() == self.last.val() {
            self.count.next = 0.into();
        } else {
            self.count.next = self.count.val() + 1;
        }
    }
}
