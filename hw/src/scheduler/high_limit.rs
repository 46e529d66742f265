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
    /// The cycle before commit: the register.
    pub limit: In,
    /// At commit: the high table is served.
    pub serve: In<bool>,
    /// At m+2: that packet is charged.
    pub charge: In<bool>,
    /// At m+2: its credit.
    pub blocks: In,
    /// From m+3: the limit is reached, and the low table goes first.
    pub yields: OutReg<bool>,
    limited: Reg<bool>,
    running: Reg<bool>,
    /// The blocks that the run may still send, less 1. It is negative once they are spent.
    allowance: Reg,
    charged: Local,
    units: Local,
    unit_bits: Const,
    unit_mask: Const,
    sign: Const,
    no_limit: Const,
}

impl HighLimit {
    pub fn new(sizes: &Sizes) -> Self {
        let (limit_bits, unit_bits) =
            (Register::HighLimit.describe().bits, index_bits(LIMIT_BLOCKS));
        let sign = limit_bits + unit_bits;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            limit: In::new(limit_bits),
            serve: In::bit(),
            charge: In::bit(),
            blocks: In::new(sizes.credit_bits),
            yields: OutReg::bit(),
            limited: Reg::bit(),
            running: Reg::bit(),
            allowance: Reg::new(sign + 1),
            charged: Local::new(sign + 1),
            units: Local::new(limit_bits + 1),
            unit_bits: Const::new(unit_bits),
            unit_mask: Const::new(LIMIT_BLOCKS - 1),
            sign: Const::new(sign),
            no_limit: Const::new(NO_LIMIT),
        }
    }
}

impl Logic for HighLimit {
    #[hdl_gen]
    fn update(&mut self) {
        self.limited.next = self.limit.val() != self.no_limit.val();
        self.units.next = self.limit.val() - 1;
        self.charged.next = self.allowance.val() - self.blocks.val();
        if !self.running.val() && !self.serve.val() {
            self.allowance.next = (self.units.val() << self.unit_bits.val()) | self.unit_mask.val();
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
