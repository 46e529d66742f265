use crosslane_spec::Blocks;

use super::bundles::LANE_BITS;
use crate::Sizes;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// A count of blocks for each data lane, in a memory that reads as 0 until it is written.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LaneTable {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Sets a count, unless there is no such lane.
    pub write: In<bool>,
    /// Its lane.
    pub write_lane: In,
    /// Its new value.
    pub write_count: In,
    /// The lane to read, for each read port.
    pub lane: Vec<In>,
    /// Its count, in the same cycle.
    pub count: Vec<Out>,
    writing: Local<bool>,
    written: Reg,
    counts: Ram,
    lanes: Const,
}

impl LaneTable {
    pub fn new(sizes: &Sizes, read_ports: usize) -> Self {
        let bits = sizes.lane_bits.max(1);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            write: In::bit(),
            write_lane: In::new(LANE_BITS),
            write_count: In::new(Blocks::BITS),
            lane: many(read_ports, || In::new(bits)),
            count: many(read_ports, || Out::new(Blocks::BITS)),
            writing: Local::bit(),
            written: Reg::new(1 << bits),
            counts: Ram::with(1 << bits, &[Blocks::BITS], Read::Direct, read_ports),
            lanes: Const::new(sizes.lanes),
        }
    }
}

impl Logic for LaneTable {
    #[hdl_gen]
    fn update(&mut self) {
        self.writing.next = self.write.val() && self.write_lane.val() < self.lanes.val();
        self.counts.write.next = self.writing.val().into();
        self.counts.write_address.next = self.write_lane.val();
        self.counts.write_data.next = self.write_count.val();
        if self.clear.val() {
            self.written.next = 0.into();
        } else if self.writing.val() {
            self.written.next = self.written.val() | (1.to_bits() << self.write_lane.val());
        }
        for p in 0..self.lane.len() {
            self.counts.address[p].next = self.lane[p].val();
            self.count[p].next =
                self.counts.data[p].val() * self.written.val().get_bit(self.lane[p].val());
        }
    }
}
