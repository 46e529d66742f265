use crosslane_spec::registers::Register;

use crate::Sizes;
use crate::backlog_reports::groups;
use crate::bundles::{Arrival, Choice, MarkingRule};
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Keeps each lane's backlog for one output, and decides which packets get FECN.
///
/// A packet is judged by how things stood at the sample of the round that matched it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Marker {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// This output.
    pub port: In,
    /// The marking registers.
    pub rule: MarkingRule<kind::In>,
    /// Packets that have joined any output's backlog.
    pub reports: Vec<Arrival<kind::In>>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// A bit for each lane that its latest packet left without credit.
    pub exhausted: In,
    /// At m: a packet is matched.
    pub booking: Choice<kind::In>,
    /// m+2.
    pub charge: In<bool>,
    /// At m+2: its credit.
    pub blocks: In,
    /// At m+2: its header allows a mark.
    pub markable: In<bool>,
    /// From m+3: mark it.
    pub mark: OutReg<bool>,
    reported: Vec<Local>,
    gains: Vec<Reg>,
    /// Each counts from one largest packet, as a packet can leave before it is reported.
    backlogs: Vec<Reg>,
    exceeding: Local,
    over: Reg,
    /// Eligible packets since the last mark.
    unmarked: Reg,
    due: Reg<bool>,
    marks_as_victim: Reg<bool>,
    sampled_over: Reg,
    sampled_due: Reg<bool>,
    sampled_victim: Reg<bool>,
    congested: Reg<bool>,
    its_turn: Reg<bool>,
    empty: Const,
}

impl Marker {
    pub fn new(sizes: &Sizes) -> Self {
        let largest = usize::from(sizes.config.largest_blocks().0);
        let gain_bits = value_bits(groups(sizes) * largest);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            port: In::new(sizes.port_bits),
            rule: MarkingRule::new(sizes),
            reports: many(groups(sizes), || Arrival::new(sizes)),
            sample: In::bit(),
            exhausted: In::new(sizes.lanes),
            booking: Choice::new(sizes),
            charge: In::bit(),
            blocks: In::new(sizes.credit_bits),
            markable: In::bit(),
            mark: OutReg::bit(),
            reported: many(sizes.lanes, || Local::new(gain_bits)),
            gains: many(sizes.lanes, || Reg::new(gain_bits)),
            backlogs: many(sizes.lanes, || Reg::new(sizes.backlog_bits)),
            exceeding: Local::new(sizes.lanes),
            over: Reg::new(sizes.lanes),
            unmarked: Reg::new(Register::MarkingRate.describe().bits),
            due: Reg::bit(),
            marks_as_victim: Reg::bit(),
            sampled_over: Reg::new(sizes.lanes),
            sampled_due: Reg::bit(),
            sampled_victim: Reg::bit(),
            congested: Reg::bit(),
            its_turn: Reg::bit(),
            empty: Const::new(largest),
        }
    }
}

impl Logic for Marker {
    #[hdl_gen]
    fn update(&mut self) {
        for l in 0..self.backlogs.len() {
            self.reported[l].next = 0.into();
            for g in 0..self.reports.len() {
                self.reported[l].next = self.reported[l].val()
                    + self.reports[g].blocks.val()
                        * (self.reports[g].port.val() == self.port.val()
                            && self.reports[g].lane.val() == l);
            }
            self.gains[l].next = self.reported[l].val();
            if self.clear.val() {
                self.backlogs[l].next = self.empty.val();
            } else {
                self.backlogs[l].next = self.backlogs[l].val() + self.gains[l].val()
                    - self.blocks.val() * (self.charge.val() && self.booking.lane.val() == l);
            }
            self.exceeding.next =
                self.exceeding.val().replace_bit(l, self.backlogs[l].val() > self.rule.level.val());
        }
        self.over.next = self.exceeding.val();
        self.due.next = self.unmarked.val() >= self.rule.rate.val();
        self.marks_as_victim.next = self.rule.marks_as_victim.val();

        if self.sample.val() {
            self.sampled_over.next = self.over.val();
            self.sampled_due.next = self.due.val();
            self.sampled_victim.next = self.marks_as_victim.val();
        }
        if self.booking.valid.val() {
            self.congested.next = self.sampled_over.val().get_bit(self.booking.lane.val())
                && (self.sampled_victim.val()
                    || !self.exhausted.val().get_bit(self.booking.lane.val()));
            self.its_turn.next = self.sampled_due.val();
        }
        if self.charge.val() {
            self.mark.next = self.congested.val() && self.markable.val() && self.its_turn.val();
        }
        if self.clear.val() {
            self.unmarked.next = 0.into();
        } else if self.charge.val() && self.congested.val() && self.markable.val() {
            self.unmarked.next = (self.unmarked.val() + 1) * !self.its_turn.val();
        }
    }
}
