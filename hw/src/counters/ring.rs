use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// One counter of each of several ports, going round past one adder. A count stops when full.
///
/// Filling, clearing and reading each have a register to themselves, whose set or reset does the
/// work without a gate for each bit.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ring {
    title: Title,
    /// What to add to a port's count.
    pub amount: In,
    /// Three cycles later: read that count.
    pub look: In<bool>,
    /// Three cycles later: set it to 0.
    pub clear: In<bool>,
    /// A cycle after `look`: the count. It is 0 at other times.
    pub seen: OutReg,
    added: Reg,
    sum: Local,
    overflow: Reg<bool>,
    counts: Vec<Reg>,
    oldest: Local,
    bits: Const,
}

impl Ring {
    /// `ports` counts of `bits`, to which `most` is added at a time. There are at least four.
    pub fn new(ports: usize, bits: usize, most: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            amount: In::new(value_bits(most)),
            look: In::bit(),
            clear: In::bit(),
            seen: OutReg::new(bits),
            added: Reg::new(value_bits(most)),
            sum: Local::new(bits.max(value_bits(most)) + 1),
            overflow: Reg::bit(),
            counts: many(ports, || Reg::new(bits)),
            oldest: Local::new(bits),
            bits: Const::new(bits),
        }
    }
}

impl Logic for Ring {
    #[hdl_gen]
    fn update(&mut self) {
        for n in 3..self.counts.len() {
            self.counts[n].next = self.counts[n - 1].val();
            self.oldest.next = self.counts[n].val();
        }
        self.added.next = self.amount.val();
        self.sum.next = self.oldest.val() + self.added.val();
        self.counts[0].next = self.sum.val();
        self.overflow.next = (self.sum.val() >> self.bits.val()).any();
        if self.overflow.val() {
            self.counts[1].next = !0.to_bits();
        } else {
            self.counts[1].next = self.counts[0].val();
        }
        self.counts[2].next = self.counts[1].val() * !self.clear.val();
        self.seen.next = self.counts[1].val() * self.look.val();
    }
}
