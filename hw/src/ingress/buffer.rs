use crosslane_spec::Sight;
use crosslane_spec::registers::Register;

use super::ages::Ages;
use super::descriptor::{Descriptor, Layout, Packer};
use super::free_list::FreeList;
use super::lengths::Lengths;
use super::queues::Queues;
use super::reader::Reader;
use super::span::Span;
use super::writer::Writer;
use crate::Sizes;
use crate::bundles::{Choice, Flit, Header, Release, Sweep, Ticket};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// An input's packet memory: 64-byte blocks that all lanes draw from, and the queues through them.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Buffer {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The words, one cycle after the pins.
    pub word: Flit<kind::In>,
    /// From h+2.
    pub header: Header<kind::In>,
    /// At h+2: the fewest blocks that a packet needs to be marked.
    pub packet_size: In,
    /// At h+3: store the packet, for this output and lane.
    pub admitted: Choice<kind::In>,
    /// Three cycles after a word: its packet is shorter or longer than it said.
    pub wrong_length: Out<bool>,
    /// Three cycles after a word: its sender ended the packet as bad.
    pub arrived_bad: Out<bool>,
    /// For each lane, the outputs that a packet waits for.
    pub requests: Vec<Out>,
    /// After sample: each output's lane, if the arbiter sees lengths or ages.
    pub picked: Vec<In>,
    /// In the cycle after sample: for each output, the length or age of that lane's queue.
    pub weights: Vec<Out>,
    /// At m: send this queue's oldest packet.
    pub pop: Choice<kind::In>,
    /// From m: how long it must wait for its ports.
    pub delay: In,
    /// What its output needs to know of it.
    pub ticket: Ticket<kind::Out>,
    /// s+1.
    pub started: Out<bool>,
    /// The packet's words, from s+2.
    pub leaving: Flit<kind::Out>,
    /// Its credit, as it ends.
    pub freed: Release<kind::Out>,
    large_enough: Reg<bool>,
    markable: Reg<bool>,
    first_block: Reg,
    fetched: Reg<bool>,
    successor: Reg,
    free_list: FreeList,
    writer: Writer,
    packer: Packer,
    queues: Queues,
    lengths: Vec<Lengths>,
    ages: Vec<Ages>,
    span: Span,
    reader: Reader,
    words: Ram<Word>,
    /// For each block the next in its packet, and above that, for a first block, the next packet.
    /// A packet of n blocks makes n − 1 links, so its own descriptor fits in the write left over.
    links: Ram,
    block_bits: Const,
}

impl Buffer {
    pub fn new(sizes: &Sizes) -> Self {
        let (blocks, descriptor_bits) = (sizes.config.input_blocks(), Layout::of(sizes).bits);
        let sight = sizes.config.arbiter.sight();
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            word: Flit::new(sizes),
            header: Header::new(sizes),
            packet_size: In::new(Register::PacketSize.describe().bits),
            admitted: Choice::new(sizes),
            wrong_length: Out::bit(),
            arrived_bad: Out::bit(),
            requests: many(sizes.lanes, || Out::new(sizes.ports)),
            picked: many(sizes.weighed, || In::new(sizes.lane_bits)),
            weights: many(sizes.weighed, || Out::new(sizes.config.weight_bits())),
            pop: Choice::new(sizes),
            delay: In::new(sizes.wait_bits),
            ticket: Ticket::new(sizes),
            started: Out::bit(),
            leaving: Flit::new(sizes),
            freed: Release::new(sizes),
            large_enough: Reg::bit(),
            markable: Reg::bit(),
            first_block: Reg::new(sizes.block_bits),
            fetched: Reg::bit(),
            successor: Reg::new(descriptor_bits),
            free_list: FreeList::new(sizes),
            writer: Writer::new(sizes),
            packer: Packer::new(sizes),
            queues: Queues::new(sizes),
            lengths: many((sight == Sight::Lengths).into(), || Lengths::new(sizes)),
            ages: many((sight == Sight::Ages).into(), || Ages::new(sizes)),
            span: Span::new(sizes),
            reader: Reader::new(sizes),
            words: Ram::new(blocks << sizes.offset_bits, sizes.config.width + 1, Read::Clocked),
            links: Ram::with(blocks, &[sizes.block_bits, descriptor_bits], Read::Clocked, 1),
            block_bits: Const::new(sizes.block_bits),
        }
    }
}

impl Logic for Buffer {
    #[hdl_gen]
    fn update(&mut self) {
        Sweep::join(&mut self.sweep, &mut self.free_list.sweep);
        self.free_list.take.next = self.writer.allocate.val();
        self.free_list.give.next = self.reader.free.val();
        self.free_list.block.next = self.reader.freed_block.val();

        // In.
        self.writer.clear.next = self.sweep.active.val();
        Flit::join(&mut self.word, &mut self.writer.word);
        self.writer.admitted.next = self.admitted.valid.val();
        self.writer.last_word.next = self.header.last_word.val();
        self.writer.free_block.next = self.free_list.head.val();
        self.wrong_length.next = self.writer.wrong_length.val();
        self.arrived_bad.next = self.writer.arrived_bad.val();
        self.words.write.next = self.writer.write.val().into();
        self.words.write_address.next = self.writer.address.val();
        self.words.write_data.next = self.writer.data.val();

        self.large_enough.next = self.header.blocks.val() >= self.packet_size.val();
        if self.admitted.valid.val() {
            self.first_block.next = self.free_list.head.val();
            self.markable.next = self.large_enough.val() && self.header.has_fecn.val();
        }
        self.packer.arriving.block.next = self.first_block.val();
        self.packer.arriving.last_word.next = self.header.last_word.val();
        self.packer.arriving.blocks.next = self.header.blocks.val();
        self.packer.arriving.input_lane.next = self.header.lane.val();
        self.packer.arriving.markable.next = self.markable.val();
        self.packer.arriving.port.next = self.admitted.port.val();

        self.links.write.next =
            (self.queues.append.val().to_bits() << 1) | self.writer.link.val().to_bits();
        self.links.write_data.next =
            (self.packer.to_memory.val() << self.block_bits.val()) | self.writer.block.val();
        if self.writer.link.val() {
            self.links.write_address.next = self.writer.previous.val();
        } else {
            self.links.write_address.next = self.queues.predecessor.val();
        }

        // Waiting.
        self.queues.clear.next = self.sweep.active.val();
        Choice::join(&mut self.admitted, &mut self.queues.push);
        self.queues.push_block.next = self.free_list.head.val();
        self.queues.pushed.next = self.packer.to_memory.val();
        Choice::join(&mut self.pop, &mut self.queues.pop);
        self.fetched.next = self.reader.started.val();
        self.successor.next = self.links.data[0].val() >> self.block_bits.val();
        self.queues.fetched.next = self.fetched.val();
        self.queues.successor.next = self.successor.val();
        for l in 0..self.requests.len() {
            self.requests[l].next = self.queues.requests[l].val();
        }
        for w in 0..self.lengths.len() {
            self.lengths[w].clear.next = self.sweep.active.val();
            Choice::join(&mut self.admitted, &mut self.lengths[w].push);
            Choice::join(&mut self.pop, &mut self.lengths[w].pop);
            for o in 0..self.weights.len() {
                self.lengths[w].lanes[o].next = self.picked[o].val();
                self.weights[o].next = self.lengths[w].weights[o].val();
            }
        }
        for w in 0..self.ages.len() {
            self.ages[w].clear.next = self.sweep.active.val();
            Choice::join(&mut self.admitted, &mut self.ages[w].push);
            self.ages[w].append.next = self.queues.append.val();
            self.ages[w].predecessor.next = self.queues.predecessor.val();
            Choice::join(&mut self.pop, &mut self.ages[w].promote);
            self.ages[w].promote.valid.next = self.queues.followed.val();
            self.ages[w].popped.next = self.packer.leaving.block.val();
            for o in 0..self.weights.len() {
                self.ages[w].lanes[o].next = self.picked[o].val();
                self.weights[o].next = self.ages[w].weights[o].val();
            }
        }

        // Out.
        self.packer.from_memory.next = self.queues.popped.val();
        self.span.delay.next = self.delay.val();
        self.span.last_word.next = self.packer.leaving.last_word.val();
        self.ticket.span.next = self.span.cycles.val();
        self.ticket.blocks.next = self.packer.leaving.blocks.val();
        self.ticket.markable.next = self.packer.leaving.markable.val();
        self.reader.clear.next = self.sweep.active.val();
        self.reader.pop.next = self.pop.valid.val();
        self.reader.delay.next = self.delay.val();
        Descriptor::join(&mut self.packer.leaving, &mut self.reader.packet);
        self.words.address[0].next = self.reader.address.val();
        self.links.address[0].next = self.reader.block.val();
        self.reader.stored.next = self.words.data[0].val();
        self.reader.link.next = self.links.data[0].val();
        self.started.next = self.reader.started.val();
        Flit::join(&mut self.reader.word, &mut self.leaving);
        Release::join(&mut self.reader.credit, &mut self.freed);
    }
}
