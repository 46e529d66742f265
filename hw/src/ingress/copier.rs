use crosslane_spec::packet::SERVICE_LEVELS;

use super::descriptor::{Descriptor, Layout, Packer};
use crate::Sizes;
use crate::bundles::{Choice, Fanout};
use crate::cells::{Lowest, Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Multicast: once a copy is matched, queues the same packet again for its next output.
///
/// A packet so never holds two outputs at once, and crossing multicasts cannot deadlock. It joins
/// its queue two cycles after the next sample, when no pop or new head can be in its way.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Copier {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// At h+3: a packet joins a queue, so a copy must wait for a cycle.
    pub arriving: In<bool>,
    /// At h+3: its first block.
    pub first_block: In,
    /// At h+3: its outputs.
    pub fanout: Fanout<kind::In>,
    /// At m: a queue's oldest packet is matched.
    pub pop: Choice<kind::In>,
    /// From m+1: that packet.
    pub popped: Descriptor<kind::In>,
    /// The service level to find a lane for, at the output of `push`.
    pub sl: OutReg,
    /// That lane.
    pub mapped_lane: In,
    /// The copy joins this queue.
    pub push: Choice<kind::Out>,
    /// Its first block.
    pub push_block: Out,
    /// Its descriptor.
    pub pushed: Out,
    /// m+1.
    taking: Reg<bool>,
    /// m+2.
    reading: Reg<bool>,
    pending: Reg<bool>,
    mapping: Reg<bool>,
    due: Reg<bool>,
    /// The outputs still to come.
    rest: Reg,
    lane: Reg,
    copy: Descriptor<kind::Reg>,
    /// By first block.
    masks: Ram,
    levels: Ram,
    lowest: Lowest,
    packer: Packer,
}

impl Copier {
    pub fn new(sizes: &Sizes) -> Self {
        let (blocks, sl_bits) = (sizes.config.input_blocks(), index_bits(SERVICE_LEVELS));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            arriving: In::bit(),
            first_block: In::new(sizes.block_bits),
            fanout: Fanout::new(sizes),
            pop: Choice::new(sizes),
            popped: Descriptor::new(sizes),
            sl: OutReg::new(sl_bits),
            mapped_lane: In::new(sizes.lane_bits),
            push: Choice::new(sizes),
            push_block: Out::new(sizes.block_bits),
            pushed: Out::new(Layout::of(sizes).bits),
            taking: Reg::bit(),
            reading: Reg::bit(),
            pending: Reg::bit(),
            mapping: Reg::bit(),
            due: Reg::bit(),
            rest: Reg::new(sizes.ports),
            lane: Reg::new(sizes.lane_bits),
            copy: Descriptor::new(sizes),
            masks: Ram::new(blocks, sizes.ports, Read::Clocked),
            levels: Ram::new(blocks, sl_bits, Read::Clocked),
            lowest: Lowest::new(sizes.ports),
            packer: Packer::new(sizes),
        }
    }
}

impl Logic for Copier {
    #[hdl_gen]
    fn update(&mut self) {
        self.masks.write.next = self.arriving.val().into();
        self.masks.write_address.next = self.first_block.val();
        self.masks.write_data.next = self.fanout.outputs.val();
        self.masks.address[0].next = self.popped.block.val();
        self.levels.write.next = self.arriving.val().into();
        self.levels.write_address.next = self.first_block.val();
        self.levels.write_data.next = self.fanout.sl.val();
        self.levels.address[0].next = self.popped.block.val();

        self.taking.next = self.pop.valid.val();
        self.reading.next = self.taking.val();
        if self.taking.val() {
            Descriptor::join(&mut self.popped, &mut self.copy);
        }
        if self.reading.val() {
            // Copies go out in the order of their ports.
            self.rest.next = self.masks.data[0].val() & (!1.to_bits() << self.pop.port.val());
            self.sl.next = self.levels.data[0].val();
        }
        self.lowest.members.next = self.rest.val();
        self.copy.port.next = self.lowest.first.val();
        self.copy.more.next = self.lowest.more.val();

        self.pending.next = !self.clear.val()
            && ((self.taking.val() && self.popped.more.val())
                || (self.pending.val() && !self.sample.val()));
        self.mapping.next = self.pending.val() && self.sample.val();
        if self.mapping.val() {
            self.lane.next = self.mapped_lane.val();
        }
        self.due.next = self.mapping.val() || (self.due.val() && self.arriving.val());

        Descriptor::join(&mut self.copy, &mut self.packer.arriving);
        self.packer.from_memory.next = 0.into();
        self.push.valid.next = self.due.val() && !self.arriving.val();
        self.push.port.next = self.copy.port.val();
        self.push.lane.next = self.lane.val();
        self.push_block.next = self.copy.block.val();
        self.pushed.next = self.packer.to_memory.val();
    }
}
