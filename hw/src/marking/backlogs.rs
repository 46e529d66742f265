use super::setting;
use crate::Sizes;
use crate::backlog_reports::BacklogReports;
use crate::bundles::{Arrival, InputNews, OutputNews, Sweep};
use crate::cells::Delay;
use crate::egress::Backlog;
use crate::hdl::prelude::*;
use crate::scheduler::LEAD;

/// Cycles from a round's own to the comparison of its backlogs with the level.
pub const LEVEL_AT: usize = LEAD + 4;

/// For each output, the backlog of the lane that competes in a round, and how it meets a level.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Backlogs {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// Rounds have begun.
    pub running: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// What happens at each input.
    pub inputs: Vec<InputNews<kind::In>>,
    /// What happens at each output.
    pub outputs: Vec<OutputNews<kind::In>>,
    /// Four cycles after sample: the backlog to exceed.
    pub level: In,
    /// From m to m+3: each output's backlog.
    pub blocks: Vec<OutReg>,
    /// From m+1 to m+4: a bit for each one that is above the level.
    pub over: OutReg,
    /// Negative if a packet has left before it was reported.
    net: Vec<Local>,
    above: Local,
    looked_up: Delay<bool>,
    comparing: Reg<bool>,
    reports: BacklogReports,
    backlog: Vec<Backlog>,
    largest: Const,
    sign: Const,
}

impl Backlogs {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, bits) = (sizes.ports, sizes.backlog_bits);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            running: In::bit(),
            sample: In::bit(),
            inputs: many(ports, || InputNews::new(sizes)),
            outputs: many(ports, || OutputNews::new(sizes)),
            level: In::new(setting::bits()),
            blocks: many(ports, || OutReg::new(bits)),
            over: OutReg::new(ports),
            net: many(ports, || Local::new(bits + 1)),
            above: Local::new(ports),
            looked_up: Delay::new(1, LEVEL_AT - LEAD - 1),
            comparing: Reg::bit(),
            reports: BacklogReports::new(sizes),
            backlog: many(ports, || Backlog::new(sizes)),
            largest: Const::new(sizes.config.largest_blocks().0),
            sign: Const::new(bits),
        }
    }
}

impl Logic for Backlogs {
    #[hdl_gen]
    fn update(&mut self) {
        self.reports.clear.next = self.sweep.active.val();
        self.reports.running.next = self.running.val();
        for i in 0..self.inputs.len() {
            self.reports.arrivals[i].port.next = self.inputs[i].output.val();
            self.reports.arrivals[i].lane.next = self.inputs[i].output_lane.val();
            self.reports.arrivals[i].blocks.next = self.inputs[i].blocks.val();
        }

        self.looked_up.early.next = self.sample.val();
        self.comparing.next = self.looked_up.late.val();
        for o in 0..self.outputs.len() {
            Sweep::join(&mut self.sweep, &mut self.backlog[o].sweep);
            self.backlog[o].port.next = o.into();
            for g in 0..self.reports.reports.len() {
                Arrival::join(&mut self.reports.reports[g], &mut self.backlog[o].reports[g]);
            }
            self.backlog[o].leave.next = self.outputs[o].leaves.val();
            self.backlog[o].leaving_lane.next = self.outputs[o].lane.val();
            self.backlog[o].leaving_blocks.next = self.outputs[o].blocks.val();
            self.backlog[o].lane.next = self.outputs[o].picked.val();

            self.net[o].next = self.backlog[o].blocks.val() - self.largest.val();
            if self.looked_up.late.val() {
                self.blocks[o].next =
                    self.net[o].val() * !self.net[o].val().get_bit(self.sign.val());
            }
            self.above.next =
                self.above.val().replace_bit(o, self.blocks[o].val() > self.level.val());
        }
        if self.comparing.val() {
            self.over.next = self.above.val();
        }
    }
}
