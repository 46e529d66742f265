use crosslane_spec::registers::Register;

use super::backlog::Backlog;
use crate::Sizes;
use crate::backlog_reports::groups;
use crate::bundles::{Arrival, Choice, MarkingRule, Sweep};
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Decides which of an output's packets get FECN.
///
/// A packet is judged by how things stood at the sample of the round that matched it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Marker {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// This output.
    pub port: In,
    /// The marking registers.
    pub rule: MarkingRule<kind::In>,
    /// Packets that have joined any output's backlog.
    pub reports: Vec<Arrival<kind::In>>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// After sample: the lane that competes in this round.
    pub picked: In,
    /// A bit for each lane that its latest packet left without credit.
    pub exhausted: In,
    /// At m: a packet is matched.
    pub booking: Choice<kind::In>,
    /// m+2.
    pub charge: In<bool>,
    /// At m+2: its credit.
    pub blocks: In,
    /// At m+2: it was in the backlog.
    pub backlogged: In<bool>,
    /// At m+2: its header allows a mark.
    pub markable: In<bool>,
    /// From m+3: mark it.
    pub mark: OutReg<bool>,
    /// Eligible packets since the last mark.
    unmarked: Reg,
    due: Reg<bool>,
    marks_as_victim: Reg<bool>,
    over: Reg<bool>,
    sampled_due: Reg<bool>,
    sampled_victim: Reg<bool>,
    congested: Reg<bool>,
    its_turn: Reg<bool>,
    eligible: Local<bool>,
    /// The picked lane's backlog is known.
    looked_up: Delay<bool>,
    backlog: Backlog,
}

impl Marker {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            port: In::new(sizes.port_bits),
            rule: MarkingRule::new(sizes),
            reports: many(groups(sizes), || Arrival::new(sizes)),
            sample: In::bit(),
            picked: In::new(sizes.lane_bits),
            exhausted: In::new(sizes.lanes),
            booking: Choice::new(sizes),
            charge: In::bit(),
            blocks: In::new(sizes.credit_bits),
            backlogged: In::bit(),
            markable: In::bit(),
            mark: OutReg::bit(),
            unmarked: Reg::new(Register::MarkingRate.describe().bits),
            due: Reg::bit(),
            marks_as_victim: Reg::bit(),
            over: Reg::bit(),
            sampled_due: Reg::bit(),
            sampled_victim: Reg::bit(),
            congested: Reg::bit(),
            its_turn: Reg::bit(),
            eligible: Local::bit(),
            looked_up: Delay::new(1, 3),
            backlog: Backlog::new(sizes),
        }
    }
}

impl Logic for Marker {
    #[hdl_gen]
    fn update(&mut self) {
        Sweep::join(&mut self.sweep, &mut self.backlog.sweep);
        self.backlog.port.next = self.port.val();
        for g in 0..self.reports.len() {
            Arrival::join(&mut self.reports[g], &mut self.backlog.reports[g]);
        }
        self.backlog.leave.next = self.charge.val() && self.backlogged.val();
        self.backlog.leaving_lane.next = self.booking.lane.val();
        self.backlog.leaving_blocks.next = self.blocks.val();
        self.backlog.lane.next = self.picked.val();
        self.looked_up.early.next = self.sample.val();
        if self.looked_up.late.val() {
            self.over.next = self.backlog.blocks.val() > self.rule.level.val();
        }

        self.due.next = self.unmarked.val() >= self.rule.rate.val();
        self.marks_as_victim.next = self.rule.marks_as_victim.val();

        if self.sample.val() {
            self.sampled_due.next = self.due.val();
            self.sampled_victim.next = self.marks_as_victim.val();
        }
        if self.booking.valid.val() {
            self.congested.next = self.over.val()
                && (self.sampled_victim.val()
                    || !self.exhausted.val().get_bit(self.booking.lane.val()));
            self.its_turn.next = self.sampled_due.val();
        }
        if self.charge.val() {
            self.mark.next = self.congested.val() && self.markable.val() && self.its_turn.val();
        }
        self.eligible.next = self.charge.val() && self.congested.val() && self.markable.val();
        if self.sweep.active.val() || (self.eligible.val() && self.its_turn.val()) {
            self.unmarked.next = 0.into();
        } else if self.eligible.val() {
            self.unmarked.next = self.unmarked.val() + 1;
        }
    }
}
