use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::registers::{Index, Register, index};

use super::port_field::PortField;
use crate::Sizes;
use crate::bundles::{Access, LaneWrite, RouteWrite, Sweep};
use crate::hdl::prelude::*;

/// Writes the inputs' tables, from the bus or with their contents after reset. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct TableWriter {
    title: Title,
    /// Reset, which puts LID n on port n, and SL n on lane n modulo the lanes.
    pub sweep: Sweep<kind::In>,
    /// The access, one cycle after the pins.
    pub early: Access<kind::In>,
    /// The access two cycles later still, as a packet reaches its second table that much later.
    pub late: Access<kind::In>,
    /// To every forwarding table.
    pub route: RouteWrite<kind::OutReg>,
    /// To the SL-to-lane tables of `inputs`.
    pub lane: LaneWrite<kind::OutReg>,
    /// A bit for each input.
    pub inputs: OutReg,
    lid: Local,
    sl: Local,
    swept_sl: Local,
    written_lane: Local,
    target: PortField,
    input_field: PortField,
    output_field: PortField,
    default_lanes: Vec<Const>,
    forwarding: Const,
    sl_to_lane: Const,
    lid_at: Const,
    sl_at: Const,
    sl_bits: Const,
    lids: Const,
    ports: Const,
    lanes: Const,
}

impl TableWriter {
    pub fn new(sizes: &Sizes) -> Self {
        let value = Index { name: "port", shift: 0, bits: Register::Forwarding.describe().bits };
        let default_lane = |sl| Const::new(sizes.config.default_lane(sl as u8).0);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            early: Access::new(sizes),
            late: Access::new(sizes),
            route: RouteWrite::new(sizes),
            lane: LaneWrite::new(sizes),
            inputs: OutReg::new(sizes.ports),
            lid: Local::new(index::LID.bits),
            sl: Local::new(index::SL.bits),
            swept_sl: Local::new(index::SL.bits),
            written_lane: Local::new(Register::SlToLane.describe().bits),
            target: PortField::new(sizes, value),
            input_field: PortField::new(sizes, index::INPUT),
            output_field: PortField::new(sizes, index::OUTPUT),
            default_lanes: (0..SERVICE_LEVELS).map(default_lane).collect(),
            forwarding: Const::new(Register::Forwarding as u8),
            sl_to_lane: Const::new(Register::SlToLane as u8),
            lid_at: Const::new(index::LID.shift),
            sl_at: Const::new(index::SL.shift),
            sl_bits: Const::new(index::SL.bits),
            lids: Const::new(sizes.config.lids),
            ports: Const::new(sizes.ports),
            lanes: Const::new(sizes.lanes),
        }
    }
}

impl Logic for TableWriter {
    #[hdl_gen]
    fn update(&mut self) {
        self.lid.next = self.early.address.val() >> self.lid_at.val();
        self.target.holder.next = self.early.data.val();
        self.input_field.holder.next = self.late.address.val();
        self.output_field.holder.next = self.late.address.val();
        self.written_lane.next = self.late.data.val();
        self.sl.next = self.late.address.val() >> self.sl_at.val();
        self.swept_sl.next = self.sweep.index.val();

        if self.sweep.active.val() {
            self.route.valid.next = self.sweep.index.val() < self.lids.val();
            self.route.lid.next = self.sweep.index.val();
            self.route.entry.next = ((self.sweep.index.val() - 1) << 1)
                | (self.sweep.index.val().any() && self.sweep.index.val() <= self.ports.val())
                    .to_bits();

            self.inputs.next = !0.to_bits();
            self.lane.valid.next =
                (self.sweep.index.val() >> self.sl_bits.val()) < self.ports.val();
            self.lane.address.next = self.sweep.index.val();
            self.lane.entry.next = (self.default_lanes[self.swept_sl.val()].val() << 1) | 1;
        } else {
            self.route.valid.next = self.early.write.val()
                && self.early.register.val().get_bit(self.forwarding.val())
                && self.lid.val().any()
                && self.lid.val() < self.lids.val();
            self.route.lid.next = self.lid.val();
            self.route.entry.next =
                (self.target.port.val() << 1) | self.target.exists.val().to_bits();

            self.inputs.next =
                self.input_field.exists.val().to_bits() << self.input_field.port.val();
            self.lane.valid.next = self.late.write.val()
                && self.late.register.val().get_bit(self.sl_to_lane.val())
                && self.output_field.exists.val();
            self.lane.address.next =
                (self.output_field.port.val() << self.sl_bits.val()) | self.sl.val();
            self.lane.entry.next =
                ((self.written_lane.val() << 1) | 1) * (self.written_lane.val() < self.lanes.val());
        }
    }
}
