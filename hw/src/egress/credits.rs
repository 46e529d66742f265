use crosslane_spec::Blocks;
use crosslane_spec::pins::Control;

use crate::Sizes;
use crate::bundles::Sweep;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::scheduler::LEAD;

/// An output's credit counters, modulo 4096. A lane is open if it could send the largest packet.
///
/// That takes one comparison a lane, and keeps small packets from starving large ones.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Credits {
    title: Title,
    /// The cycle after reset. Limits count from then on, as a neighbour may be ready first.
    pub restart: In<bool>,
    /// The rest of reset.
    pub sweep: Sweep<kind::In>,
    /// The control pins.
    pub message: In,
    /// At m+2: a packet is charged.
    pub charge: In<bool>,
    /// From m: its lane.
    pub lane: In,
    /// At m+2: its credit.
    pub blocks: In,
    /// A bit for each open lane. A charge shows at m+4, and a message after four cycles.
    pub open: OutReg,
    /// A bit for each lane that its latest packet closed.
    pub exhausted: OutReg,
    heard: Reg,
    told_lanes: Reg,
    told_limit: Reg,
    limits: Vec<Reg>,
    /// For each lane, the blocks sent plus one largest packet.
    needs: Vec<Reg>,
    /// The same again, so that all lanes share one adder and need no multiplexer before it.
    recalled: Ram,
    need: Local,
    latest_need: Reg,
    margins: Vec<Local>,
    covered: Local,
    /// m+3.
    recording: Reg<bool>,
    /// m+4.
    charged: Reg<bool>,
    largest: Const,
    credit_kind: Const,
    kind_at: Const,
    lane_at: Const,
    sign: Const,
}

impl Credits {
    pub fn new(sizes: &Sizes) -> Self {
        // `heard`, `told_limit`, `limits` and `open`.
        const { assert!(LEAD == 4) };
        Self {
            title: Title::of::<Self>(),
            restart: In::bit(),
            sweep: Sweep::new(sizes),
            message: In::new(Control::BITS),
            charge: In::bit(),
            lane: In::new(sizes.lane_bits),
            blocks: In::new(sizes.credit_bits),
            open: OutReg::new(sizes.lanes),
            exhausted: OutReg::new(sizes.lanes),
            heard: Reg::new(Control::KIND_AT + 4),
            told_lanes: Reg::new(sizes.lanes),
            told_limit: Reg::new(Blocks::BITS),
            limits: many(sizes.lanes, || Reg::new(Blocks::BITS)),
            needs: many(sizes.lanes, || Reg::new(Blocks::BITS)),
            recalled: Ram::new(1 << sizes.lane_bits, Blocks::BITS, Read::Direct),
            need: Local::new(Blocks::BITS),
            latest_need: Reg::new(Blocks::BITS),
            margins: many(sizes.lanes, || Local::new(Blocks::BITS)),
            covered: Local::new(sizes.lanes),
            recording: Reg::bit(),
            charged: Reg::bit(),
            largest: Const::new(sizes.config.largest_blocks().0),
            credit_kind: Const::new(Control::CREDIT),
            kind_at: Const::new(Control::KIND_AT),
            lane_at: Const::new(Control::LANE_AT),
            sign: Const::new(Blocks::BITS - 1),
        }
    }
}

impl Logic for Credits {
    #[hdl_gen]
    fn update(&mut self) {
        self.heard.next = self.message.val();
        self.told_limit.next = self.heard.val();
        self.told_lanes.next = (!self.restart.val()
            && (self.heard.val() >> self.kind_at.val()) == self.credit_kind.val())
        .to_bits()
            << ((self.heard.val() >> self.lane_at.val()) & 0xF);

        self.recalled.address[0].next = self.lane.val();
        self.need.next = self.recalled.data[0].val() + self.blocks.val();
        self.recording.next = self.charge.val();
        self.recalled.write.next = (self.recording.val() || self.sweep.active.val()).into();
        self.recalled.write_data.next = self.latest_need.val();
        if self.sweep.active.val() {
            self.latest_need.next = self.largest.val();
            self.recalled.write_address.next = self.sweep.index.val();
        } else {
            self.latest_need.next = self.need.val();
            self.recalled.write_address.next = self.lane.val();
        }

        for l in 0..self.limits.len() {
            if self.restart.val() {
                self.limits[l].next = 0.into();
            } else if self.told_lanes.val().get_bit(l) {
                self.limits[l].next = self.told_limit.val();
            }
            if self.sweep.active.val() {
                self.needs[l].next = self.largest.val();
            } else if self.charge.val() && self.lane.val() == l {
                self.needs[l].next = self.need.val();
            }
            self.margins[l].next = self.limits[l].val() - self.needs[l].val();
            self.covered.next =
                self.covered.val().replace_bit(l, !self.margins[l].val().get_bit(self.sign.val()));
        }
        self.open.next = self.covered.val();

        self.charged.next = self.recording.val();
        if self.sweep.active.val() {
            self.exhausted.next = 0.into();
        } else if self.charged.val() {
            self.exhausted.next = (self.exhausted.val() & !(1.to_bits() << self.lane.val()))
                | (!self.open.val() & (1.to_bits() << self.lane.val()));
        }
    }
}
