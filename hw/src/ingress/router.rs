use crosslane_spec::Lid;
use crosslane_spec::packet::SERVICE_LEVELS;

use super::groups::Groups;
use crate::Sizes;
use crate::bundles::{Choice, Fanout, GroupWrite, LaneWrite, RouteWrite};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// An input's tables: DLID to output, and then output and SL to lane.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Router {
    title: Title,
    /// This input.
    pub own: In,
    /// Writes the multicast table.
    pub group_write: GroupWrite<kind::In>,
    /// Writes the forwarding table.
    pub route_write: RouteWrite<kind::In>,
    /// Writes the SL-to-lane table.
    pub lane_write: LaneWrite<kind::In>,
    /// At h.
    pub dlid: In,
    /// At h.
    pub early_sl: In,
    /// At h+1: a packet starts.
    pub start: In<bool>,
    /// At h+1.
    pub sl: In,
    /// At h+1: it is on VL15.
    pub urgent: In<bool>,
    /// At h+1: where the permissive LID leads on that lane, if anywhere.
    pub directed: Choice<kind::In>,
    /// At h+2: the packet has an output.
    pub routed: OutReg<bool>,
    /// At h+2: its output, or that of its first copy.
    pub port: OutReg,
    /// At h+2: it has an output lane.
    pub has_lane: Out<bool>,
    /// At h+2: its output lane.
    pub lane: Out,
    /// At h+2: some of its copies have none.
    pub lacking: OutReg<bool>,
    /// From h+2: where its copies go.
    pub fanout: Fanout<kind::OutReg>,
    /// The output of a later copy.
    pub copy_port: In,
    /// Its service level.
    pub copy_sl: In,
    /// Its lane.
    pub copy_lane: Out,
    in_table: Reg<bool>,
    permissive: Reg<bool>,
    groups: Vec<Groups>,
    level: Reg,
    routes: Ram,
    lanes: Ram,
    lids: Const,
    permissive_lid: Const,
    sl_bits: Const,
}

impl Router {
    pub fn new(sizes: &Sizes) -> Self {
        let sl_bits = index_bits(SERVICE_LEVELS);
        Self {
            title: Title::of::<Self>(),
            own: In::new(sizes.port_bits),
            group_write: GroupWrite::new(sizes),
            route_write: RouteWrite::new(sizes),
            lane_write: LaneWrite::new(sizes),
            dlid: In::new(16),
            early_sl: In::new(sl_bits),
            start: In::bit(),
            sl: In::new(sl_bits),
            urgent: In::bit(),
            directed: Choice::new(sizes),
            routed: OutReg::bit(),
            port: OutReg::new(sizes.port_bits),
            has_lane: Out::bit(),
            lane: Out::new(sizes.lane_bits),
            lacking: OutReg::bit(),
            fanout: Fanout::new(sizes),
            copy_port: In::new(sizes.port_bits),
            copy_sl: In::new(sl_bits),
            copy_lane: Out::new(sizes.lane_bits),
            in_table: Reg::bit(),
            permissive: Reg::bit(),
            groups: many(sizes.copiers, || Groups::new(sizes)),
            level: Reg::new(sl_bits),
            routes: Ram::new(sizes.config.lids, sizes.port_bits + 1, Read::ClockedOld),
            lanes: Ram::with(
                sizes.ports << sl_bits,
                &[sizes.lane_bits + 1],
                Read::Direct,
                1 + sizes.copiers,
            ),
            lids: Const::new(sizes.config.lids),
            permissive_lid: Const::new(Lid::PERMISSIVE.0),
            sl_bits: Const::new(sl_bits),
        }
    }
}

impl Logic for Router {
    #[hdl_gen]
    fn update(&mut self) {
        self.routes.write.next = self.route_write.valid.val().into();
        self.routes.write_address.next = self.route_write.lid.val();
        self.routes.write_data.next = self.route_write.entry.val();
        self.routes.address[0].next = self.dlid.val();
        self.in_table.next = self.dlid.val() < self.lids.val();
        self.routed.next = self.in_table.val() && self.routes.data[0].val().get_bit(0);
        self.port.next = self.routes.data[0].val() >> 1;
        self.level.next = self.sl.val();
        self.permissive.next = self.dlid.val() == self.permissive_lid.val();
        if self.permissive.val() && self.urgent.val() && self.directed.valid.val() {
            self.routed.next = true;
            self.port.next = self.directed.port.val();
        }

        self.lanes.write.next = self.lane_write.valid.val().into();
        self.lanes.write_address.next = self.lane_write.address.val();
        self.lanes.write_data.next = self.lane_write.entry.val();
        self.lanes.address[0].next = (self.port.val() << self.sl_bits.val()) | self.level.val();
        self.has_lane.next = self.lanes.data[0].val().get_bit(0);
        self.lane.next = self.lanes.data[0].val() >> 1;

        self.lacking.next = false;
        self.copy_lane.next = 0.into();
        if self.start.val() {
            self.fanout.multicast.next = false;
            self.fanout.more.next = false;
            self.fanout.outputs.next = 0.into();
            self.fanout.sl.next = self.sl.val();
        }
        for g in 0..self.groups.len() {
            self.groups[g].own.next = self.own.val();
            GroupWrite::join(&mut self.group_write, &mut self.groups[g].write);
            LaneWrite::join(&mut self.lane_write, &mut self.groups[g].lane_write);
            self.groups[g].dlid.next = self.dlid.val();
            self.groups[g].sl.next = self.early_sl.val();
            if self.start.val() && self.groups[g].multicast.val() && !self.urgent.val() {
                self.routed.next = self.groups[g].routed.val();
                self.port.next = self.groups[g].first.val();
                self.lacking.next = self.groups[g].lacking.val();
                self.fanout.multicast.next = true;
                self.fanout.more.next = self.groups[g].more.val();
                self.fanout.outputs.next = self.groups[g].outputs.val();
            }
            if self.fanout.multicast.val() {
                self.has_lane.next = self.fanout.outputs.val().any();
            }
            self.lanes.address[g + 1].next =
                (self.copy_port.val() << self.sl_bits.val()) | self.copy_sl.val();
            self.copy_lane.next = self.lanes.data[g + 1].val() >> 1;
        }
    }
}
