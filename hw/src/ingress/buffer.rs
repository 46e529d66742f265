use crosslane_spec::Sight;
use crosslane_spec::registers::{Register, index};

use super::ages::Ages;
use super::chains::Chains;
use super::copier::Copier;
use super::descriptor::{Descriptor, Layout, Packer};
use super::lengths::Lengths;
use super::mailbox::Mailbox;
use super::queues::Queues;
use super::reader::Reader;
use super::span::Span;
use super::writer::Writer;
use crate::Sizes;
use crate::bundles::{Choice, Fanout, Flit, Header, Release, Stock, Sweep, Ticket};
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// An input's packet memory: 64-byte blocks that all lanes draw from, and the queues through them.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Buffer {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// Reset's freeing of the blocks.
    pub stock: Stock<kind::In>,
    /// The words, one cycle after the pins.
    pub word: Flit<kind::In>,
    /// From h+2.
    pub header: Header<kind::In>,
    /// At h+2: the fewest blocks that a packet needs to be marked.
    pub packet_size: In,
    /// At h+3: store the packet.
    pub stored: In<bool>,
    /// At h+3: its output and lane, valid unless it is on VL15.
    pub admitted: Choice<kind::In>,
    /// From h+2: where its copies go.
    pub fanout: Fanout<kind::In>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The output of a later copy.
    pub copy_port: Out,
    /// Its service level.
    pub copy_sl: Out,
    /// Its lane.
    pub copy_lane: In,
    /// The output that a VL15 packet waits for, if one does.
    pub mail: Choice<kind::Out>,
    /// At h+2: there is no room for another.
    pub mailbox_full: Out<bool>,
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
    /// At m: send the VL15 packet instead.
    pub urgent_pop: In<bool>,
    /// From m: how long it must wait for its ports.
    pub delay: In,
    /// What its output needs to know of it.
    pub ticket: Ticket<kind::Out>,
    /// From m+1, for a marking scheme: the lane that it came on.
    pub leaving_lane: Vec<Out>,
    /// s+1.
    pub started: Out<bool>,
    /// The packet's words, from s+2.
    pub leaving: Flit<kind::Out>,
    /// Its credit, as it ends.
    pub freed: Release<kind::Out>,
    large_enough: Reg<bool>,
    markable: Reg<bool>,
    first_block: Reg,
    queue_pop: Choice<kind::Local>,
    urgent: Reg<bool>,
    fetched: Reg<bool>,
    successor: Reg,
    chains: Chains,
    writer: Writer,
    packer: Packer,
    queues: Queues,
    mailbox: Vec<Mailbox>,
    copier: Vec<Copier>,
    lengths: Vec<Lengths>,
    ages: Vec<Ages>,
    span: Span,
    reader: Reader,
    words: Ram<Word>,
}

impl Buffer {
    pub fn new(sizes: &Sizes) -> Self {
        let (blocks, descriptor_bits) = (sizes.config.input_blocks(), Layout::of(sizes).bits);
        let sight = sizes.config.arbiter.sight();
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            stock: Stock::new(sizes),
            word: Flit::new(sizes),
            header: Header::new(sizes),
            packet_size: In::new(Register::PacketSize.describe().bits),
            stored: In::bit(),
            admitted: Choice::new(sizes),
            fanout: Fanout::new(sizes),
            sample: In::bit(),
            copy_port: Out::new(sizes.port_bits),
            copy_sl: Out::new(index::SL.bits),
            copy_lane: In::new(sizes.lane_bits),
            mail: Choice::new(sizes),
            mailbox_full: Out::bit(),
            wrong_length: Out::bit(),
            arrived_bad: Out::bit(),
            requests: many(sizes.lanes, || Out::new(sizes.ports)),
            picked: many(sizes.weighed, || In::new(sizes.lane_bits)),
            weights: many(sizes.weighed, || Out::new(sizes.config.weight_bits())),
            pop: Choice::new(sizes),
            urgent_pop: In::bit(),
            delay: In::new(sizes.wait_bits),
            ticket: Ticket::new(sizes),
            leaving_lane: many(sizes.detectors, || Out::new(sizes.lane_bits)),
            started: Out::bit(),
            leaving: Flit::new(sizes),
            freed: Release::new(sizes),
            large_enough: Reg::bit(),
            markable: Reg::bit(),
            first_block: Reg::new(sizes.block_bits),
            queue_pop: Choice::new(sizes),
            urgent: Reg::bit(),
            fetched: Reg::bit(),
            successor: Reg::new(descriptor_bits),
            chains: Chains::new(sizes),
            writer: Writer::new(sizes),
            packer: Packer::new(sizes),
            queues: Queues::new(sizes),
            mailbox: many(sizes.mailboxes, || Mailbox::new(sizes)),
            copier: many(sizes.copiers, || Copier::new(sizes)),
            lengths: many((sight == Sight::Lengths).into(), || Lengths::new(sizes)),
            ages: many((sight == Sight::Ages).into(), || Ages::new(sizes)),
            span: Span::new(sizes),
            reader: Reader::new(sizes),
            words: Ram::new(blocks << sizes.offset_bits, sizes.config.width + 1, Read::Clocked),
        }
    }
}

impl Logic for Buffer {
    #[hdl_gen]
    fn update(&mut self) {
        Stock::join(&mut self.stock, &mut self.chains.stock);
        self.chains.take.next = self.writer.allocate.val();
        self.chains.link.next = self.writer.link.val();
        self.chains.previous.next = self.writer.previous.val();
        self.chains.linked.next = self.writer.block.val();
        self.chains.give.next = self.reader.free.val();
        self.chains.given.next = self.reader.freed_block.val();

        // In.
        self.writer.clear.next = self.sweep.active.val();
        Flit::join(&mut self.word, &mut self.writer.word);
        self.writer.admitted.next = self.stored.val();
        self.writer.last_word.next = self.header.last_word.val();
        self.writer.free_block.next = self.chains.free_block.val();
        self.wrong_length.next = self.writer.wrong_length.val();
        self.arrived_bad.next = self.writer.arrived_bad.val();
        self.words.write.next = self.writer.write.val().into();
        self.words.write_address.next = self.writer.address.val();
        self.words.write_data.next = self.writer.data.val();

        self.large_enough.next = self.header.blocks.val() >= self.packet_size.val();
        if self.stored.val() {
            self.first_block.next = self.chains.free_block.val();
            self.markable.next = self.large_enough.val()
                && self.header.has_fecn.val()
                && !self.fanout.multicast.val();
        }
        self.packer.arriving.block.next = self.first_block.val();
        self.packer.arriving.last_word.next = self.header.last_word.val();
        self.packer.arriving.blocks.next = self.header.blocks.val();
        self.packer.arriving.input_lane.next = self.header.lane.val();
        self.packer.arriving.markable.next = self.markable.val();
        self.packer.arriving.multicast.next = self.fanout.multicast.val();
        self.packer.arriving.more.next = self.fanout.more.val();
        self.packer.arriving.port.next = self.admitted.port.val();

        // Waiting.
        self.queues.clear.next = self.sweep.active.val();
        Choice::join(&mut self.admitted, &mut self.queues.pushes[0]);
        self.queues.push_blocks[0].next = self.chains.free_block.val();
        self.queues.pushed[0].next = self.packer.to_memory.val();
        self.chains.append.next = self.queues.append.val();
        self.chains.predecessor.next = self.queues.predecessor.val();
        self.chains.appended.next = self.queues.appended.val();
        Choice::join(&mut self.pop, &mut self.queue_pop);
        self.queue_pop.valid.next = self.pop.valid.val() && !self.urgent_pop.val();
        Choice::join(&mut self.queue_pop, &mut self.queues.pop);
        self.fetched.next = self.reader.started.val();
        self.successor.next = self.chains.successor.val();
        self.queues.fetched.next = self.fetched.val();
        self.queues.successor.next = self.successor.val();
        for l in 0..self.requests.len() {
            self.requests[l].next = self.queues.requests[l].val();
        }
        for w in 0..self.lengths.len() {
            self.lengths[w].clear.next = self.sweep.active.val();
            Choice::join(&mut self.queues.joined, &mut self.lengths[w].push);
            Choice::join(&mut self.queue_pop, &mut self.lengths[w].pop);
            for o in 0..self.weights.len() {
                self.lengths[w].lanes[o].next = self.picked[o].val();
                self.weights[o].next = self.lengths[w].weights[o].val();
            }
        }
        for w in 0..self.ages.len() {
            self.ages[w].clear.next = self.sweep.active.val();
            Choice::join(&mut self.queues.joined, &mut self.ages[w].push);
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

        // VL15.
        self.queues.bypass.next = self.urgent_pop.val();
        self.queues.bypassing.next = 0.into();
        self.mail.valid.next = false;
        self.mail.port.next = 0.into();
        self.mail.lane.next = 0.into();
        self.mailbox_full.next = false;
        self.reader.urgent.next = false;
        if self.pop.valid.val() {
            self.urgent.next = self.urgent_pop.val();
        }
        for v in 0..self.mailbox.len() {
            self.mailbox[v].clear.next = self.sweep.active.val();
            self.mailbox[v].post.next = self.stored.val() && self.header.urgent.val();
            self.mailbox[v].port.next = self.admitted.port.val();
            self.mailbox[v].posted.next = self.packer.to_memory.val();
            self.mailbox[v].collect.next = self.urgent_pop.val();
            self.mailbox[v].ending.next = self.reader.urgent_ending.val();
            self.queues.bypassing.next = self.mailbox[v].packet.val();
            self.mail.valid.next = self.mailbox[v].waiting.val();
            self.mail.port.next = self.mailbox[v].target.val();
            self.mailbox_full.next = self.mailbox[v].full.val();
            self.reader.urgent.next = self.urgent.val();
        }

        // Multicast.
        self.copy_port.next = 0.into();
        self.copy_sl.next = 0.into();
        for c in 0..self.copier.len() {
            self.copier[c].clear.next = self.sweep.active.val();
            self.copier[c].sample.next = self.sample.val();
            self.copier[c].arriving.next = self.admitted.valid.val();
            self.copier[c].first_block.next = self.chains.free_block.val();
            Fanout::join(&mut self.fanout, &mut self.copier[c].fanout);
            Choice::join(&mut self.queue_pop, &mut self.copier[c].pop);
            Descriptor::join(&mut self.packer.leaving, &mut self.copier[c].popped);
            self.copy_port.next = self.copier[c].push.port.val();
            self.copy_sl.next = self.copier[c].sl.val();
            self.copier[c].mapped_lane.next = self.copy_lane.val();
            Choice::join(&mut self.copier[c].push, &mut self.queues.pushes[c + 1]);
            self.queues.push_blocks[c + 1].next = self.copier[c].push_block.val();
            self.queues.pushed[c + 1].next = self.copier[c].pushed.val();
        }

        // Out.
        self.packer.from_memory.next = self.queues.popped.val();
        self.span.delay.next = self.delay.val();
        self.span.last_word.next = self.packer.leaving.last_word.val();
        self.ticket.span.next = self.span.cycles.val();
        self.ticket.blocks.next = self.packer.leaving.blocks.val();
        self.ticket.markable.next = self.packer.leaving.markable.val();
        self.ticket.multicast.next = self.packer.leaving.multicast.val();
        for d in 0..self.leaving_lane.len() {
            self.leaving_lane[d].next = self.packer.leaving.input_lane.val();
        }
        self.reader.clear.next = self.sweep.active.val();
        self.reader.pop.next = self.pop.valid.val();
        self.reader.delay.next = self.delay.val();
        Descriptor::join(&mut self.packer.leaving, &mut self.reader.packet);
        self.words.address[0].next = self.reader.address.val();
        self.chains.look.next = self.reader.look.val();
        self.chains.block.next = self.reader.block.val();
        self.reader.stored.next = self.words.data[0].val();
        self.reader.link.next = self.chains.next_block.val();
        self.started.next = self.reader.started.val();
        Flit::join(&mut self.reader.word, &mut self.leaving);
        Release::join(&mut self.reader.credit, &mut self.freed);
    }
}
