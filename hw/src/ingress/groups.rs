use crosslane_spec::Lid;
use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::registers::DATA_BITS;

use crate::Sizes;
use crate::bundles::{GroupWrite, LaneWrite};
use crate::cells::{Lowest, Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// An input's multicast table: DLID to the outputs that get a copy. Takes one cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Groups {
    title: Title,
    /// This input, which gets no copy.
    pub own: In,
    /// Writes the table.
    pub write: GroupWrite<kind::In>,
    /// Writes the SL-to-lane table.
    pub lane_write: LaneWrite<kind::In>,
    /// At h.
    pub dlid: In,
    /// At h.
    pub sl: In,
    /// The DLID names a group.
    pub multicast: OutReg<bool>,
    /// The group has an output other than this port.
    pub routed: Out<bool>,
    /// Some of those have no lane for the SL.
    pub lacking: Out<bool>,
    /// Those that have one.
    pub outputs: Out,
    /// The lowest of them.
    pub first: Out,
    /// There are more.
    pub more: Out<bool>,
    members: Local,
    masks: Ram,
    /// For each SL, the outputs that have a lane for it.
    mapped: Ram,
    lowest: Lowest,
    first_lid: Const,
    last_lid: Const,
    sl_bits: Const,
}

impl Groups {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, groups) = (sizes.ports, sizes.config.multicast);
        let halves: Vec<_> =
            (0..ports).step_by(DATA_BITS).map(|low| DATA_BITS.min(ports - low)).collect();
        let first_lid = usize::from(Lid::FIRST_MULTICAST.0);
        Self {
            title: Title::of::<Self>(),
            own: In::new(sizes.port_bits),
            write: GroupWrite::new(sizes),
            lane_write: LaneWrite::new(sizes),
            dlid: In::new(16),
            sl: In::new(index_bits(SERVICE_LEVELS)),
            multicast: OutReg::bit(),
            routed: Out::bit(),
            lacking: Out::bit(),
            outputs: Out::new(ports),
            first: Out::new(sizes.port_bits),
            more: Out::bit(),
            members: Local::new(ports),
            masks: Ram::with(groups, &halves, Read::ClockedOld, 1),
            mapped: Ram::with(SERVICE_LEVELS, &vec![1; ports], Read::ClockedOld, 1),
            lowest: Lowest::new(ports),
            first_lid: Const::new(first_lid),
            last_lid: Const::new(first_lid + groups - 1),
            sl_bits: Const::new(index_bits(SERVICE_LEVELS)),
        }
    }
}

impl Logic for Groups {
    #[hdl_gen]
    fn update(&mut self) {
        self.masks.write.next = self.write.halves.val();
        self.masks.write_address.next = self.write.group.val();
        self.masks.write_data.next = self.write.mask.val();
        self.mapped.write.next = self.lane_write.early.val().to_bits()
            << (self.lane_write.address.val() >> self.sl_bits.val());
        self.mapped.write_address.next = self.lane_write.address.val();
        self.mapped.write_data.next = !0.to_bits() * self.lane_write.entry.val().get_bit(0);

        self.masks.address[0].next = self.dlid.val();
        self.mapped.address[0].next = self.sl.val();
        self.multicast.next =
            self.dlid.val() >= self.first_lid.val() && self.dlid.val() <= self.last_lid.val();

        self.members.next = self.masks.data[0].val() & !(1.to_bits() << self.own.val());
        self.routed.next = self.members.val().any();
        self.lacking.next = (self.members.val() & !self.mapped.data[0].val()).any();
        self.outputs.next = self.members.val() & self.mapped.data[0].val();
        self.lowest.members.next = self.outputs.val();
        self.first.next = self.lowest.first.val();
        self.more.next = self.lowest.more.val();
    }
}
