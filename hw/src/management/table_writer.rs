use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::registers::{DATA_BITS, Index, Register, index};

use super::port_field::PortField;
use crate::Sizes;
use crate::bundles::{Access, GroupWrite, LaneWrite, RouteWrite, Sweep};
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Writes the inputs' tables, from the bus or with their contents after reset. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct TableWriter {
    title: Title,
    /// Reset, which puts LID n on port n, each SL on its lane, and no port in any group.
    pub sweep: Sweep<kind::In>,
    /// The management access.
    pub access: Access<kind::In>,
    /// To every forwarding table.
    pub route: RouteWrite<kind::OutReg>,
    /// To every multicast table.
    pub group: GroupWrite<kind::OutReg>,
    /// To the SL-to-lane tables of `inputs`.
    pub lane: LaneWrite<kind::OutReg>,
    /// A bit for each input.
    pub inputs: OutReg,
    /// A packet reaches its SL-to-lane table two cycles after the others.
    later: Delay<bool>,
    maps: Local<bool>,
    lid: Local,
    group_number: Local,
    sl: Local,
    swept_sl: Local,
    written_lane: Local,
    target: PortField,
    input_field: PortField,
    output_field: PortField,
    /// By SL: the entry after reset.
    default_lanes: Vec<Const>,
    forwarding: Const,
    multicast: Const,
    sl_to_lane: Const,
    lid_at: Const,
    group_at: Const,
    half_at: Const,
    half_bits: Const,
    sl_at: Const,
    sl_bits: Const,
    lids: Const,
    groups: Const,
    data_ports: Const,
    ports: Const,
    lanes: Const,
}

impl TableWriter {
    pub fn new(sizes: &Sizes) -> Self {
        let value = Index { name: "port", shift: 0, bits: Register::Forwarding.describe().bits };
        let default_lane =
            |sl| Const::new(sizes.config.default_lane(sl as u8).map_or(0, |lane| lane.0 << 1 | 1));
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            access: Access::new(sizes),
            route: RouteWrite::new(sizes),
            group: GroupWrite::new(sizes),
            lane: LaneWrite::new(sizes),
            inputs: OutReg::new(sizes.ports),
            later: Delay::new(1, 2),
            maps: Local::bit(),
            lid: Local::new(index::LID.bits),
            group_number: Local::new(index::GROUP.bits),
            sl: Local::new(index::SL.bits),
            swept_sl: Local::new(index::SL.bits),
            written_lane: Local::new(Register::SlToLane.describe().bits),
            target: PortField::new(sizes, value),
            input_field: PortField::new(sizes, index::INPUT),
            output_field: PortField::new(sizes, index::OUTPUT),
            default_lanes: (0..SERVICE_LEVELS).map(default_lane).collect(),
            forwarding: Const::new(Register::Forwarding as u8),
            multicast: Const::new(Register::Multicast as u8),
            sl_to_lane: Const::new(Register::SlToLane as u8),
            lid_at: Const::new(index::LID.shift),
            group_at: Const::new(index::GROUP.shift),
            half_at: Const::new(index::HALF.shift),
            half_bits: Const::new(DATA_BITS),
            sl_at: Const::new(index::SL.shift),
            sl_bits: Const::new(index::SL.bits),
            lids: Const::new(sizes.config.lids),
            groups: Const::new(sizes.config.multicast),
            data_ports: Const::new(sizes.config.ports),
            ports: Const::new(sizes.ports),
            lanes: Const::new(sizes.lanes),
        }
    }
}

impl Logic for TableWriter {
    #[hdl_gen]
    fn update(&mut self) {
        self.lid.next = self.access.address.val() >> self.lid_at.val();
        self.target.holder.next = self.access.data.val();
        self.input_field.holder.next = self.access.address.val();
        self.output_field.holder.next = self.access.address.val();
        self.written_lane.next = self.access.data.val();
        self.sl.next = self.access.address.val() >> self.sl_at.val();
        self.swept_sl.next = self.sweep.index.val();
        self.group_number.next = self.access.address.val() >> self.group_at.val();
        self.later.early.next = self.access.write.val();
        self.maps.next = self.access.register.val().get_bit(self.sl_to_lane.val())
            && self.output_field.exists.val();

        if self.sweep.active.val() {
            self.route.valid.next = self.sweep.index.val() < self.lids.val();
            self.route.lid.next = self.sweep.index.val();
            self.route.entry.next = ((self.sweep.index.val() - 1) << 1)
                | (self.sweep.index.val().any() && self.sweep.index.val() <= self.data_ports.val())
                    .to_bits();

            self.inputs.next = !0.to_bits();
            self.lane.valid.next =
                (self.sweep.index.val() >> self.sl_bits.val()) < self.ports.val();
            self.lane.address.next = self.sweep.index.val();
            self.lane.entry.next = self.default_lanes[self.swept_sl.val()].val();
            self.lane.early.next =
                (self.sweep.index.val() >> self.sl_bits.val()) < self.ports.val();

            self.group.halves.next = !0.to_bits() * (self.sweep.index.val() < self.groups.val());
            self.group.group.next = self.sweep.index.val();
            self.group.mask.next = 0.into();
        } else {
            self.route.valid.next = self.access.write.val()
                && self.access.register.val().get_bit(self.forwarding.val())
                && self.lid.val().any()
                && self.lid.val() < self.lids.val();
            self.route.lid.next = self.lid.val();
            self.route.entry.next =
                (self.target.port.val() << 1) | self.target.exists.val().to_bits();

            self.inputs.next =
                self.input_field.exists.val().to_bits() << self.input_field.port.val();
            self.lane.valid.next = self.later.late.val() && self.maps.val();
            self.lane.early.next = self.access.write.val() && self.maps.val();
            self.lane.address.next =
                (self.output_field.port.val() << self.sl_bits.val()) | self.sl.val();
            self.lane.entry.next =
                ((self.written_lane.val() << 1) | 1) * (self.written_lane.val() < self.lanes.val());

            self.group.halves.next = (self.access.write.val()
                && self.access.register.val().get_bit(self.multicast.val())
                && self.group_number.val() < self.groups.val())
            .to_bits()
                << self.access.address.val().get_bit(self.half_at.val()).to_bits();
            self.group.group.next = self.group_number.val();
            self.group.mask.next =
                (self.access.data.val() << self.half_bits.val()) | self.access.data.val();
        }
    }
}
