use crosslane_spec::Blocks;
use crosslane_spec::pins::Control;

use super::bundles::{Claim, VL_BITS};
use crate::Sizes;
use crate::bundles::claimed_credit_bits;
use crate::hdl::prelude::*;

/// Holds each lane of the neighbour to its share of the inbox, and tells it when its limit rises.
///
/// Lanes take turns on the control pins, so rises of one lane may come as one message.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ledger {
    title: Title,
    /// Reset, after which every lane's share is advertised.
    pub clear: In<bool>,
    /// A packet begins.
    pub arrived: Claim<kind::In>,
    /// From two cycles later until the next packet's: its lane exists, and had the credit.
    pub credited: OutReg<bool>,
    /// A packet is dropped.
    pub dropped: Claim<kind::In>,
    /// A frame is delivered.
    pub freed: Claim<kind::In>,
    /// The control pins.
    pub message: OutReg,
    rises: Vec<Reg>,
    limits: Vec<Reg>,
    received: Vec<Reg>,
    margins: Vec<Local>,
    covered: Local,
    judging: Reg<bool>,
    judged_lane: Reg,
    /// For each lane: its limit has risen since its last message.
    untold: Vec<Reg<bool>>,
    turn: Reg,
    share: Const,
    last_lane: Const,
    credit_kind: Const,
    lane_at: Const,
    sign: Const,
}

impl Ledger {
    pub fn new(sizes: &Sizes) -> Self {
        let lanes = sizes.lanes;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            arrived: Claim::new(sizes),
            credited: OutReg::bit(),
            dropped: Claim::new(sizes),
            freed: Claim::new(sizes),
            message: OutReg::new(Control::BITS),
            rises: many(lanes, || Reg::new(claimed_credit_bits() + 1)),
            limits: many(lanes, || Reg::new(Blocks::BITS)),
            received: many(lanes, || Reg::new(Blocks::BITS)),
            margins: many(lanes, || Local::new(Blocks::BITS)),
            covered: Local::new(1 << VL_BITS),
            judging: Reg::bit(),
            judged_lane: Reg::new(VL_BITS),
            untold: many(lanes, Reg::bit),
            turn: Reg::new(sizes.lane_bits),
            share: Const::new(sizes.config.lane_blocks().0),
            last_lane: Const::new(lanes - 1),
            credit_kind: Const::new(Control::CREDIT << Control::KIND_AT),
            lane_at: Const::new(Control::LANE_AT),
            sign: Const::new(Blocks::BITS - 1),
        }
    }
}

impl Logic for Ledger {
    #[hdl_gen]
    fn update(&mut self) {
        self.covered.next = 0.into();
        for l in 0..self.limits.len() {
            self.rises[l].next = self.dropped.blocks.val()
                * (self.dropped.valid.val() && self.dropped.lane.val() == l)
                + self.freed.blocks.val() * (self.freed.valid.val() && self.freed.lane.val() == l);
            self.limits[l].next = self.limits[l].val() + self.rises[l].val();
            self.untold[l].next =
                self.rises[l].val().any() || (self.untold[l].val() && self.turn.val() != l);
            if self.arrived.valid.val() && self.arrived.lane.val() == l {
                self.received[l].next = self.received[l].val() + self.arrived.blocks.val();
            }
            if self.clear.val() {
                self.limits[l].next = self.share.val();
                self.untold[l].next = true;
                self.received[l].next = 0.into();
            }
            self.margins[l].next = self.limits[l].val() - self.received[l].val();
            self.covered.next =
                self.covered.val().replace_bit(l, !self.margins[l].val().get_bit(self.sign.val()));
        }

        self.judging.next = self.arrived.valid.val();
        self.judged_lane.next = self.arrived.lane.val();
        if self.judging.val() {
            self.credited.next = self.covered.val().get_bit(self.judged_lane.val());
        }

        self.turn.next =
            (self.turn.val() + 1) * (!self.clear.val() && self.turn.val() != self.last_lane.val());
        self.message.next = (self.credit_kind.val()
            | (self.turn.val() << self.lane_at.val())
            | self.limits[self.turn.val()].val())
            * (!self.clear.val() && self.untold[self.turn.val()].val());
    }
}
