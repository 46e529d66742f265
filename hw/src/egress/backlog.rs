use crate::Sizes;
use crate::backlog_reports::groups;
use crate::bundles::{Arrival, Sweep};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// The blocks that wait for each lane of one output, plus one largest packet: a packet can leave
/// before it is reported.
///
/// It keeps totals in and out, each with a single writer, so that all lanes share the adders.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Backlog {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// This output.
    pub port: In,
    /// Packets that have joined any output's backlog. They count two cycles later.
    pub reports: Vec<Arrival<kind::In>>,
    /// A packet leaves, whose lane was looked up two cycles ago.
    pub leave: In<bool>,
    /// Its lane.
    pub leaving_lane: In,
    /// Its credit.
    pub leaving_blocks: In,
    /// The lane to look up.
    pub lane: In,
    /// Its backlog, two cycles later.
    pub blocks: OutReg,
    heard: Vec<Arrival<kind::Reg>>,
    ours: Vec<Reg<bool>>,
    all_groups: Local,
    total_in: Reg,
    total_out: Reg,
    earlier_out: Reg,
    later_out: Reg,
    recording: Reg<bool>,
    /// One for each group of inputs.
    arrived: Vec<Ram>,
    left: Ram,
    head_start: Const,
}

impl Backlog {
    pub fn new(sizes: &Sizes) -> Self {
        let (groups, bits) = (groups(sizes), sizes.backlog_bits);
        let totals =
            |read_ports| Ram::with(1 << sizes.lane_bits, &[bits], Read::Direct, read_ports);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            port: In::new(sizes.port_bits),
            reports: many(groups, || Arrival::new(sizes)),
            leave: In::bit(),
            leaving_lane: In::new(sizes.lane_bits),
            leaving_blocks: In::new(sizes.credit_bits),
            lane: In::new(sizes.lane_bits),
            blocks: OutReg::new(bits),
            heard: many(groups, || Arrival::new(sizes)),
            ours: many(groups, Reg::bit),
            all_groups: Local::new(bits),
            total_in: Reg::new(bits),
            total_out: Reg::new(bits),
            earlier_out: Reg::new(bits),
            later_out: Reg::new(bits),
            recording: Reg::bit(),
            arrived: many(groups, || totals(2)),
            left: totals(1),
            head_start: Const::new((1 << bits) - usize::from(sizes.config.largest_blocks().0)),
        }
    }
}

impl Logic for Backlog {
    #[hdl_gen]
    fn update(&mut self) {
        self.all_groups.next = 0.into();
        for g in 0..self.reports.len() {
            Arrival::join(&mut self.reports[g], &mut self.heard[g]);
            self.ours[g].next = self.reports[g].port.val() == self.port.val();
            self.arrived[g].address[0].next = self.heard[g].lane.val();
            self.arrived[g].write.next = (self.ours[g].val() || self.sweep.active.val()).into();
            if self.sweep.active.val() {
                self.arrived[g].write_address.next = self.sweep.index.val();
                self.arrived[g].write_data.next = 0.into();
            } else {
                self.arrived[g].write_address.next = self.heard[g].lane.val();
                self.arrived[g].write_data.next =
                    self.arrived[g].data[0].val() + self.heard[g].blocks.val();
            }
            self.arrived[g].address[1].next = self.lane.val();
            self.all_groups.next = self.all_groups.val() + self.arrived[g].data[1].val();
        }

        self.left.address[0].next = self.lane.val();
        self.earlier_out.next = self.total_out.val();
        self.recording.next = self.leave.val();
        self.left.write.next = (self.recording.val() || self.sweep.active.val()).into();
        self.left.write_data.next = self.later_out.val();
        if self.sweep.active.val() {
            self.left.write_address.next = self.sweep.index.val();
            self.later_out.next = self.head_start.val();
        } else {
            self.left.write_address.next = self.leaving_lane.val();
            self.later_out.next = self.earlier_out.val() + self.leaving_blocks.val();
        }

        self.total_in.next = self.all_groups.val();
        self.total_out.next = self.left.data[0].val();
        self.blocks.next = self.total_in.val() - self.total_out.val();
    }
}
