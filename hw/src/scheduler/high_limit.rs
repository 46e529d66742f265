use crosslane_spec::lanes::{LIMIT_BLOCKS, NO_LIMIT};
use crosslane_spec::registers::Register;

use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Counts down a run of packets from the high table, from the limit that stood at its first.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct HighLimit {
    title: Title,
    /// Reset, or a packet from the low table, which ends the run.
    pub clear: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// In the cycle after: the register.
    pub limit: In,
    /// At m: the high table is served.
    pub serve: In<bool>,
    /// At m+2: that packet is charged.
    pub charge: In<bool>,
    /// At m+2: its credit.
    pub blocks: In,
    /// From m+3: the limit is reached, and the low table goes first.
    pub yields: OutReg<bool>,
    sampled: Reg<bool>,
    limited: Reg<bool>,
    running: Reg<bool>,
    /// The half blocks that the run may still send. Its first packet pays one more, so that the
    /// sign alone tells when they are spent.
    allowance: Reg,
    charged: Local,
    unit_bits: Const,
    sign: Const,
    no_limit: Const,
}

impl HighLimit {
    pub fn new(sizes: &Sizes) -> Self {
        let (limit_bits, unit_bits) =
            (Register::HighLimit.describe().bits, index_bits(2 * LIMIT_BLOCKS));
        let sign = limit_bits + unit_bits;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            limit: In::new(limit_bits),
            serve: In::bit(),
            charge: In::bit(),
            blocks: In::new(sizes.credit_bits),
            yields: OutReg::bit(),
            sampled: Reg::bit(),
            limited: Reg::bit(),
            running: Reg::bit(),
            allowance: Reg::new(sign + 1),
            charged: Local::new(sign + 1),
            unit_bits: Const::new(unit_bits),
            sign: Const::new(sign),
            no_limit: Const::new(NO_LIMIT),
        }
    }
}

impl Logic for HighLimit {
    #[hdl_gen]
    fn update(&mut self) {
        self.sampled.next = self.sample.val();
        self.charged.next = self.allowance.val()
            - ((self.blocks.val() << 1) | (!self.allowance.val().get_bit(0)).to_bits());
        if self.sampled.val() && !self.running.val() {
            self.limited.next = self.limit.val() != self.no_limit.val();
            self.allowance.next = self.limit.val() << self.unit_bits.val();
        } else if self.charge.val() {
            self.allowance.next = self.charged.val();
        }

        if self.clear.val() {
            self.running.next = false;
            self.yields.next = false;
        } else if self.serve.val() && self.limited.val() {
            self.running.next = true;
        } else if self.charge.val()
            && self.running.val()
            && self.charged.val().get_bit(self.sign.val())
        {
            self.yields.next = true;
        }
    }
}
