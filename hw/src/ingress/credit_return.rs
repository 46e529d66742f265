use crosslane_spec::Blocks;
use crosslane_spec::pins::Control;

use crate::Sizes;
use crate::bundles::{Release, Sweep, claimed_credit_bits};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// Keeps each lane's credit limit, and tells the sender whenever it rises. Takes two cycles.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct CreditReturn {
    title: Title,
    /// Reset, which advertises each lane's whole share.
    pub sweep: Sweep<kind::In>,
    /// A packet has left the buffer.
    pub freed: Release<kind::In>,
    /// A packet is dropped. Its credit waits while `freed` is valid.
    pub refund: In<bool>,
    /// Its lane.
    pub refund_lane: In,
    /// Its credit.
    pub refund_blocks: In,
    /// The control pins.
    pub message: OutReg,
    refund_waits: Reg<bool>,
    raising: Reg<bool>,
    lane: Reg,
    blocks: Reg,
    limit: Local,
    told_lane: Local,
    limits: Ram,
    share: Const,
    credit_kind: Const,
    lane_at: Const,
}

impl CreditReturn {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            freed: Release::new(sizes),
            refund: In::bit(),
            refund_lane: In::new(sizes.lane_bits),
            refund_blocks: In::new(claimed_credit_bits()),
            message: OutReg::new(Control::BITS),
            refund_waits: Reg::bit(),
            raising: Reg::bit(),
            lane: Reg::new(sizes.lane_bits),
            blocks: Reg::new(claimed_credit_bits()),
            limit: Local::new(Blocks::BITS),
            told_lane: Local::new(sizes.lane_bits),
            limits: Ram::new(1 << sizes.lane_bits, Blocks::BITS, Read::Direct),
            share: Const::new(sizes.config.lane_blocks().0),
            credit_kind: Const::new(Control::CREDIT << Control::KIND_AT),
            lane_at: Const::new(Control::LANE_AT),
        }
    }
}

impl Logic for CreditReturn {
    #[hdl_gen]
    fn update(&mut self) {
        self.refund_waits.next =
            self.freed.valid.val() && (self.refund.val() || self.refund_waits.val());
        self.raising.next = self.freed.valid.val() || self.refund.val() || self.refund_waits.val();
        if self.freed.valid.val() {
            self.lane.next = self.freed.lane.val();
            self.blocks.next = self.freed.blocks.val();
        } else {
            self.lane.next = self.refund_lane.val();
            self.blocks.next = self.refund_blocks.val();
        }

        self.limits.address[0].next = self.lane.val();
        if self.sweep.active.val() {
            self.told_lane.next = self.sweep.index.val();
            self.limit.next = self.share.val();
        } else {
            self.told_lane.next = self.lane.val();
            self.limit.next = self.limits.data[0].val() + self.blocks.val();
        }
        self.limits.write.next = (self.raising.val() || self.sweep.active.val()).into();
        self.limits.write_address.next = self.told_lane.val();
        self.limits.write_data.next = self.limit.val();
        self.message.next = (self.credit_kind.val()
            | (self.told_lane.val() << self.lane_at.val())
            | self.limit.val())
            * (self.sweep.advertise.val() || (self.raising.val() && !self.sweep.active.val()));
    }
}
