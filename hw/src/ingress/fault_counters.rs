use crosslane_spec::registers::{Fault, index};

use crate::Sizes;
use crate::bundles::Sweep;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// Counts an input's dropped and damaged packets by cause. A count stops at its maximum.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct FaultCounters {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// A bit for each cause that applies to one packet. The lowest counts, three cycles later.
    pub faults: In,
    /// The counter to read.
    pub asked: In,
    /// Its value, a cycle later.
    pub count: OutReg,
    noted: Reg,
    counting: Reg<bool>,
    cause: Reg,
    /// One bit wider than a count, to show the overflow.
    raised: Local,
    counts: Ram,
    bits: Const,
    last_cause: Const,
}

impl FaultCounters {
    pub fn new(sizes: &Sizes) -> Self {
        let bits = sizes.config.counter_bits;
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            faults: In::new(Fault::COUNT),
            asked: In::new(index::CAUSE.bits),
            count: OutReg::new(bits),
            noted: Reg::new(Fault::COUNT),
            counting: Reg::bit(),
            cause: Reg::new(index::CAUSE.bits),
            raised: Local::new(bits + 1),
            counts: Ram::with(Fault::COUNT, &[bits], Read::Direct, 2),
            bits: Const::new(bits),
            last_cause: Const::new(Fault::COUNT - 1),
        }
    }
}

impl Logic for FaultCounters {
    #[hdl_gen]
    fn update(&mut self) {
        self.noted.next = self.faults.val();
        self.counting.next = self.noted.val().any();
        for from_top in 0..self.faults.width() {
            if self.noted.val().get_bit(self.last_cause.val() - from_top) {
                self.cause.next = self.last_cause.val() - from_top;
            }
        }

        self.counts.address[0].next = self.cause.val();
        self.raised.next = self.counts.data[0].val() + 1;
        if self.sweep.active.val() {
            self.counts.write.next = 1.into();
            self.counts.write_address.next = self.sweep.index.val();
            self.counts.write_data.next = 0.into();
        } else {
            self.counts.write.next =
                (self.counting.val() && !self.raised.val().get_bit(self.bits.val())).into();
            self.counts.write_address.next = self.cause.val();
            self.counts.write_data.next = self.raised.val();
        }

        self.counts.address[1].next = self.asked.val();
        self.count.next = self.counts.data[1].val();
    }
}
