use crosslane_spec::packet::SERVICE_LEVELS;

use crate::Sizes;
use crate::bundles::{LaneWrite, RouteWrite};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// An input's tables: DLID to output, and then output and SL to lane.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Router {
    title: Title,
    /// Writes the forwarding table.
    pub route_write: RouteWrite<kind::In>,
    /// Writes the SL-to-lane table.
    pub lane_write: LaneWrite<kind::In>,
    /// At h.
    pub dlid: In,
    /// At h+1.
    pub sl: In,
    /// At h+2: the packet has an output.
    pub routed: OutReg<bool>,
    /// At h+2: its output.
    pub port: OutReg,
    /// At h+2: it has an output lane.
    pub has_lane: Out<bool>,
    /// At h+2: its output lane.
    pub lane: Out,
    in_table: Reg<bool>,
    level: Reg,
    routes: Ram,
    lanes: Ram,
    lids: Const,
    sl_bits: Const,
}

impl Router {
    pub fn new(sizes: &Sizes) -> Self {
        let sl_bits = index_bits(SERVICE_LEVELS);
        Self {
            title: Title::of::<Self>(),
            route_write: RouteWrite::new(sizes),
            lane_write: LaneWrite::new(sizes),
            dlid: In::new(16),
            sl: In::new(sl_bits),
            routed: OutReg::bit(),
            port: OutReg::new(sizes.port_bits),
            has_lane: Out::bit(),
            lane: Out::new(sizes.lane_bits),
            in_table: Reg::bit(),
            level: Reg::new(sl_bits),
            routes: Ram::new(sizes.config.lids, sizes.port_bits + 1, Read::ClockedOld),
            lanes: Ram::new(sizes.ports << sl_bits, sizes.lane_bits + 1, Read::Direct),
            lids: Const::new(sizes.config.lids),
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

        self.lanes.write.next = self.lane_write.valid.val().into();
        self.lanes.write_address.next = self.lane_write.address.val();
        self.lanes.write_data.next = self.lane_write.entry.val();
        self.lanes.address[0].next = (self.port.val() << self.sl_bits.val()) | self.level.val();
        self.has_lane.next = self.lanes.data[0].val().get_bit(0);
        self.lane.next = self.lanes.data[0].val() >> 1;
    }
}
