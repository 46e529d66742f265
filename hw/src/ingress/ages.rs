use crosslane_spec::matching::AGE_BITS;

use crate::Sizes;
use crate::bundles::Choice;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// Times the oldest packet in each of an input's queues, for an arbiter that sees ages.
///
/// As with descriptors, a later packet's time is kept at the first block of the packet before it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ages {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At h+4: a packet has joined this queue.
    pub push: Choice<kind::In>,
    /// At h+4: it is behind another.
    pub append: In<bool>,
    /// At h+4: that one's first block.
    pub predecessor: In,
    /// At m+1: a packet has left this queue, and there is another behind it.
    pub promote: Choice<kind::In>,
    /// At m+1: the first block of the one that left.
    pub popped: In,
    /// Each output's lane.
    pub lanes: Vec<In>,
    /// For each output, the age of that lane's queue. A new packet's is 0 at h+5.
    pub weights: Vec<Out>,
    stamps: Vec<Vec<Reg>>,
    now: Reg,
    earlier: Reg,
    promoting: Reg<bool>,
    successors: Ram,
    /// The bits of a port that select a queue: none with FIFOs.
    fan_mask: Const,
}

impl Ages {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            push: Choice::new(sizes),
            append: In::bit(),
            predecessor: In::new(sizes.block_bits),
            promote: Choice::new(sizes),
            popped: In::new(sizes.block_bits),
            lanes: many(sizes.ports, || In::new(sizes.lane_bits)),
            weights: many(sizes.ports, || Out::new(AGE_BITS)),
            stamps: many(sizes.fan, || many(sizes.lanes, || Reg::new(AGE_BITS))),
            now: Reg::new(AGE_BITS),
            earlier: Reg::new(AGE_BITS),
            promoting: Reg::bit(),
            successors: Ram::new(sizes.config.input_blocks(), AGE_BITS, Read::Clocked),
            fan_mask: Const::new(sizes.fan.next_power_of_two() - 1),
        }
    }
}

impl Logic for Ages {
    #[hdl_gen]
    fn update(&mut self) {
        self.now.next = (self.now.val() + 1) * !self.clear.val();
        self.earlier.next = self.now.val();
        self.promoting.next = self.promote.valid.val();
        self.successors.write.next = self.append.val().into();
        self.successors.write_address.next = self.predecessor.val();
        self.successors.write_data.next = self.now.val();
        self.successors.address[0].next = self.popped.val();

        for o in 0..self.weights.len() {
            self.weights[o].next = self.earlier.val() - self.stamps[0][self.lanes[o].val()].val();
        }
        for o in 0..self.stamps.len() {
            self.weights[o].next = self.earlier.val() - self.stamps[o][self.lanes[o].val()].val();
            for l in 0..self.stamps[0].len() {
                if self.promoting.val()
                    && (self.promote.port.val() & self.fan_mask.val()) == o
                    && self.promote.lane.val() == l
                {
                    self.stamps[o][l].next = self.successors.data[0].val();
                } else if self.push.valid.val()
                    && !self.append.val()
                    && (self.push.port.val() & self.fan_mask.val()) == o
                    && self.push.lane.val() == l
                {
                    self.stamps[o][l].next = self.now.val();
                }
            }
        }
    }
}
