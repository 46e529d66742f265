use crosslane_spec::Blocks;
use crosslane_spec::pins::Control;

use super::bundles::{Charge, LANE_BITS, Report};
use super::lane_table::LaneTable;
use crate::Sizes;
use crate::hdl::prelude::*;

/// Translates between the core's credit, which counts what crossed its pins, and the wire's.
///
/// The two differ by the packets that were refused on the way out, or lost on the way in.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ledger {
    title: Title,
    /// The reset pin. The core takes credit from the very next cycle.
    pub reset: In<bool>,
    /// Reset.
    pub clear: In<bool>,
    /// The core's control pins.
    pub from_core: In,
    /// A cycle later: a bit for the lane whose limit they give.
    pub raised: Out,
    /// A cycle after `heard`: its limit, in the core's count.
    pub to_core: OutReg,
    /// A packet of the core's never reaches the wire's count.
    pub refused: Charge<kind::In>,
    /// One does, whether it is sent or discarded.
    pub sent: Charge<kind::In>,
    /// A packet from the wire will reach the core.
    pub accepted: Charge<kind::In>,
    /// Flow control from the wire.
    pub heard: Report<kind::In>,
    /// The lane to report.
    pub asked: In,
    /// Nothing has been heard on it.
    pub unheard: In<bool>,
    /// It has a slot.
    pub taken: In<bool>,
    /// A cycle later: its flow control.
    pub report: Report<kind::Out>,
    message: Reg,
    is_limit: Local<bool>,
    limit_lane: Local,
    reporting: Reg<bool>,
    reported_initial: Reg<bool>,
    reported_lane: Reg,
    reported_limit: Reg,
    refusals: LaneTable,
    /// FCTBS.
    totals: LaneTable,
    /// The limits that the core has given.
    limits: LaneTable,
    deliveries: LaneTable,
    /// ABR less the deliveries.
    losses: LaneTable,
    core_limit: Local,
    credit_kind: Const,
    kind_at: Const,
    lane_at: Const,
}

impl Ledger {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            clear: In::bit(),
            from_core: In::new(Control::BITS),
            raised: Out::new(sizes.lanes),
            to_core: OutReg::new(Control::BITS),
            refused: Charge::new(sizes),
            sent: Charge::new(sizes),
            accepted: Charge::new(sizes),
            heard: Report::new(sizes),
            asked: In::new(sizes.lane_bits),
            unheard: In::bit(),
            taken: In::bit(),
            report: Report::new(sizes),
            message: Reg::new(Control::KIND_AT + 4),
            is_limit: Local::bit(),
            limit_lane: Local::new(LANE_BITS),
            reporting: Reg::bit(),
            reported_initial: Reg::bit(),
            reported_lane: Reg::new(sizes.lane_bits),
            reported_limit: Reg::new(Blocks::BITS),
            refusals: LaneTable::new(sizes, 2),
            totals: LaneTable::new(sizes, 2),
            limits: LaneTable::new(sizes, 1),
            deliveries: LaneTable::new(sizes, 2),
            losses: LaneTable::new(sizes, 1),
            core_limit: Local::new(Blocks::BITS),
            credit_kind: Const::new(Control::CREDIT),
            kind_at: Const::new(Control::KIND_AT),
            lane_at: Const::new(Control::LANE_AT),
        }
    }
}

impl Logic for Ledger {
    #[hdl_gen]
    fn update(&mut self) {
        self.refusals.clear.next = self.clear.val();
        self.refusals.write.next = self.refused.valid.val();
        self.refusals.write_lane.next = self.refused.lane.val();
        self.refusals.lane[0].next = self.refused.lane.val();
        self.refusals.write_count.next = self.refusals.count[0].val() + self.refused.blocks.val();

        self.totals.clear.next = self.clear.val();
        self.totals.write.next = self.sent.valid.val();
        self.totals.write_lane.next = self.sent.lane.val();
        self.totals.lane[0].next = self.sent.lane.val();
        self.totals.write_count.next = self.totals.count[0].val() + self.sent.blocks.val();

        self.deliveries.clear.next = self.clear.val();
        self.deliveries.write.next = self.accepted.valid.val();
        self.deliveries.write_lane.next = self.accepted.lane.val();
        self.deliveries.lane[0].next = self.accepted.lane.val();
        self.deliveries.write_count.next =
            self.deliveries.count[0].val() + self.accepted.blocks.val();

        self.message.next = self.from_core.val() * !self.clear.val();
        self.is_limit.next = (self.message.val() >> self.kind_at.val()) == self.credit_kind.val();
        self.limit_lane.next = self.message.val() >> self.lane_at.val();
        self.raised.next = self.is_limit.val().to_bits() << self.limit_lane.val();
        self.limits.clear.next = self.clear.val();
        self.limits.write.next = self.is_limit.val();
        self.limits.write_lane.next = self.limit_lane.val();
        self.limits.write_count.next = self.message.val();

        // The far end's total becomes ABR, which gives back the credit of whatever was lost.
        self.deliveries.lane[1].next = self.heard.lane.val();
        self.losses.clear.next = self.clear.val();
        self.losses.write.next = self.heard.valid.val();
        self.losses.write_lane.next = self.heard.lane.val();
        self.losses.write_count.next = self.heard.sent.val() - self.deliveries.count[1].val();

        self.refusals.lane[1].next = self.heard.lane.val();
        self.core_limit.next = self.heard.limit.val() + self.refusals.count[1].val();
        self.to_core.next = ((self.credit_kind.val() << self.kind_at.val())
            | (self.heard.lane.val() << self.lane_at.val())
            | self.core_limit.val())
            * (self.heard.valid.val()
                && !self.heard.is_initial.val()
                && !self.reset.val()
                && !self.clear.val());

        self.limits.lane[0].next = self.asked.val();
        self.losses.lane[0].next = self.asked.val();
        self.reporting.next = self.taken.val() && !self.clear.val();
        self.reported_initial.next = self.unheard.val();
        self.reported_lane.next = self.asked.val();
        self.reported_limit.next = self.limits.count[0].val() + self.losses.count[0].val();
        // Read a cycle later, so that it has the packet of the slot before.
        self.totals.lane[1].next = self.reported_lane.val();
        self.report.valid.next = self.reporting.val();
        self.report.is_initial.next = self.reported_initial.val();
        self.report.lane.next = self.reported_lane.val();
        self.report.sent.next = self.totals.count[1].val();
        self.report.limit.next = self.reported_limit.val();
    }
}
