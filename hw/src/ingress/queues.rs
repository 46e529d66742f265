use super::descriptor::Layout;
use super::head_of_line::HeadOfLine;
use crate::Sizes;
use crate::bundles::Choice;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// An input's queues: one for each output and output lane, or with FIFOs one for each lane.
///
/// A queue's oldest descriptor is in `heads`. Each later one is in the buffer's link memory, at
/// the first block of the packet before it, and comes back as that packet starts to leave.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Queues {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At h+3: a packet joins this queue, which holds until h+6. With multicast there is a second
    /// source, for copies; the two never push in the same cycle.
    pub pushes: Vec<Choice<kind::In>>,
    /// At h+3: its first block.
    pub push_blocks: Vec<In>,
    /// From h+4: its descriptor.
    pub pushed: Vec<In>,
    /// At h+4: the queue that it has joined.
    pub joined: Choice<kind::Out>,
    /// At h+4: its descriptor.
    pub appended: Out,
    /// At h+4: store that descriptor behind `predecessor`.
    pub append: Out<bool>,
    /// The first block of the packet before it.
    pub predecessor: OutReg,
    /// For each lane, the outputs that a packet waits for. A new packet shows at h+4.
    pub requests: Vec<Out>,
    /// At m: this queue's oldest packet is matched.
    pub pop: Choice<kind::In>,
    /// At m: a packet from no queue is matched instead.
    pub bypass: In<bool>,
    /// That packet's descriptor.
    pub bypassing: In,
    /// From m+1: the matched packet's descriptor.
    pub popped: OutReg,
    /// At m+1: there is another behind it.
    pub followed: Out<bool>,
    /// At s+2: `successor` has been read.
    pub fetched: In<bool>,
    /// The descriptor stored behind the popped packet.
    pub successor: In,
    occupied: Vec<Reg>,
    push: Choice<kind::Local>,
    push_block: Local,
    /// A bit for each source, here and in `linking` and `heading`.
    pushing: Local,
    /// The one queue whose bit in `occupied` changes.
    changing: Choice<kind::Local>,
    changed: Vec<Local>,
    push_fan: Local,
    pop_fan: Local,
    push_queue: Local,
    pop_queue: Local,
    push_lane_occupied: Local,
    found_occupied: Local<bool>,
    /// h+4.
    linking: Reg,
    /// h+4, and the queue seemed to hold a packet.
    behind: Reg<bool>,
    /// The push came too late for a pop of the same queue to see it.
    crossed: Reg<bool>,
    /// The pushed packet waits for its turn to write `heads`.
    heading: Reg,
    /// The popped packet had none behind it.
    was_last: Reg<bool>,
    /// m+1.
    popping: Reg<bool>,
    /// m+2, and a push kept the pop from emptying its queue at m+1.
    deferred: Reg<bool>,
    emptying: Local<bool>,
    refilling: Local<bool>,
    head_queue: Local,
    head: Local,
    heads: Ram,
    tails: Ram,
    head_of_line: Vec<HeadOfLine>,
    /// The bits of a port that select a queue: none with FIFOs.
    fan_mask: Const,
    lane_bits: Const,
    block_mask: Const,
    port_at: Const,
}

impl Queues {
    pub fn new(sizes: &Sizes) -> Self {
        let layout = Layout::of(sizes);
        let (fan, fan_bits) = (sizes.fan, index_bits(sizes.fan));
        let (queues, queue_bits) = (fan << sizes.lane_bits, fan_bits + sizes.lane_bits);
        let sources = 1 + sizes.copiers;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            pushes: many(sources, || Choice::new(sizes)),
            push_blocks: many(sources, || In::new(sizes.block_bits)),
            pushed: many(sources, || In::new(layout.bits)),
            joined: Choice::new(sizes),
            appended: Out::new(layout.bits),
            append: Out::bit(),
            predecessor: OutReg::new(sizes.block_bits),
            requests: many(sizes.lanes, || Out::new(sizes.ports)),
            pop: Choice::new(sizes),
            bypass: In::bit(),
            bypassing: In::new(layout.bits),
            popped: OutReg::new(layout.bits),
            followed: Out::bit(),
            fetched: In::bit(),
            successor: In::new(layout.bits),
            occupied: many(sizes.lanes, || Reg::new(fan)),
            push: Choice::new(sizes),
            push_block: Local::new(sizes.block_bits),
            pushing: Local::new(sources),
            changing: Choice::new(sizes),
            changed: many(sizes.lanes, || Local::new(fan)),
            push_fan: Local::new(fan_bits),
            pop_fan: Local::new(fan_bits),
            push_queue: Local::new(queue_bits),
            pop_queue: Local::new(queue_bits),
            push_lane_occupied: Local::new(fan),
            found_occupied: Local::bit(),
            linking: Reg::new(sources),
            behind: Reg::bit(),
            crossed: Reg::bit(),
            heading: Reg::new(sources),
            was_last: Reg::bit(),
            popping: Reg::bit(),
            deferred: Reg::bit(),
            emptying: Local::bit(),
            refilling: Local::bit(),
            head_queue: Local::new(queue_bits),
            head: Local::new(layout.bits),
            heads: Ram::new(queues, layout.bits, Read::Direct),
            tails: Ram::with(queues, &[sizes.block_bits], Read::Direct, 2),
            head_of_line: many(sizes.fifo.into(), || HeadOfLine::new(sizes)),
            fan_mask: Const::new((1 << fan_bits) - 1),
            lane_bits: Const::new(sizes.lane_bits),
            block_mask: Const::new((1 << sizes.block_bits) - 1),
            port_at: Const::new(layout.port),
        }
    }
}

impl Logic for Queues {
    #[hdl_gen]
    fn update(&mut self) {
        for n in 0..self.pushes.len() {
            self.pushing.next = self.pushing.val().replace_bit(n, self.pushes[n].valid.val());
            if n.to_bits() == 0 || !self.pushes[0].valid.val() {
                Choice::join(&mut self.pushes[n], &mut self.push);
                self.push_block.next = self.push_blocks[n].val();
            }
            if n.to_bits() == 0 || self.linking.val().get_bit(n) {
                Choice::join(&mut self.pushes[n], &mut self.joined);
                self.appended.next = self.pushed[n].val();
            }
        }
        self.joined.valid.next = self.linking.val().any();
        self.push_fan.next = self.push.port.val() & self.fan_mask.val();
        self.pop_fan.next = self.pop.port.val() & self.fan_mask.val();
        self.push_queue.next = (self.push_fan.val() << self.lane_bits.val()) | self.push.lane.val();
        self.pop_queue.next = (self.pop_fan.val() << self.lane_bits.val()) | self.pop.lane.val();

        // Popping.
        self.heads.address[0].next = self.pop_queue.val();
        self.tails.address[0].next = self.pop_queue.val();
        self.popping.next = self.pop.valid.val();
        if self.bypass.val() {
            self.popped.next = self.bypassing.val();
            self.was_last.next = true;
        } else if self.pop.valid.val() {
            self.popped.next = self.heads.data[0].val();
            self.was_last.next =
                (self.heads.data[0].val() & self.block_mask.val()) == self.tails.data[0].val();
        }
        self.followed.next = self.popping.val() && !self.was_last.val();

        // Pushing.
        self.tails.address[1].next = self.push_queue.val();
        self.tails.write.next = self.push.valid.val().into();
        self.tails.write_address.next = self.push_queue.val();
        self.tails.write_data.next = self.push_block.val();
        self.push_lane_occupied.next = self.occupied[self.push.lane.val()].val();
        self.found_occupied.next = self.push_lane_occupied.val().get_bit(self.push_fan.val());
        self.linking.next = self.pushing.val();
        self.predecessor.next = self.tails.data[1].val();
        self.behind.next = self.push.valid.val() && self.found_occupied.val();
        self.crossed.next = self.push.valid.val()
            && (self.pop.valid.val() || self.popping.val())
            && self.pop_queue.val() == self.push_queue.val();
        self.append.next = self.behind.val() && !(self.crossed.val() && self.was_last.val());

        // Pushes and pops share one decoder. A push goes first, and may leave nothing to empty.
        self.emptying.next = (self.popping.val() || self.deferred.val())
            && self.was_last.val()
            && !self.crossed.val();
        self.deferred.next = self.popping.val() && self.push.valid.val();
        Choice::join(&mut self.pop, &mut self.changing);
        self.changing.valid.next = self.emptying.val();
        if self.push.valid.val() {
            Choice::join(&mut self.push, &mut self.changing);
        }
        for l in 0..self.occupied.len() {
            self.changed[l].next = (self.changing.valid.val() && self.changing.lane.val() == l)
                .to_bits()
                << (self.changing.port.val() & self.fan_mask.val());
            self.occupied[l].next = (self.occupied[l].val() & !self.changed[l].val())
                | (self.changed[l].val() * self.push.valid.val());
            if self.clear.val() {
                self.occupied[l].next = 0.into();
            }
            self.requests[l].next = self.occupied[l].val();
        }

        // New heads. A successor goes first, and a pushed packet has cycles to spare.
        self.refilling.next = self.fetched.val() && !self.was_last.val();
        self.heading.next =
            (self.linking.val() * !self.append.val()) | (self.heading.val() * self.refilling.val());
        for n in 0..self.pushes.len() {
            if n.to_bits() == 0 || self.heading.val().get_bit(n) {
                self.head_queue.next = ((self.pushes[n].port.val() & self.fan_mask.val())
                    << self.lane_bits.val())
                    | self.pushes[n].lane.val();
                self.head.next = self.pushed[n].val();
            }
        }
        if self.refilling.val() {
            self.head_queue.next = self.pop_queue.val();
            self.head.next = self.successor.val();
        }
        self.heads.write.next = (self.refilling.val() || self.heading.val().any()).into();
        self.heads.write_address.next = self.head_queue.val();
        self.heads.write_data.next = self.head.val();

        for f in 0..self.head_of_line.len() {
            self.head_of_line[f].clear.next = self.clear.val();
            Choice::join(&mut self.push, &mut self.head_of_line[f].first);
            self.head_of_line[f].first.valid.next =
                self.push.valid.val() && !self.found_occupied.val();
            self.head_of_line[f].head.valid.next = self.refilling.val() || self.heading.val().any();
            self.head_of_line[f].head.port.next = self.head.val() >> self.port_at.val();
            self.head_of_line[f].head.lane.next = self.head_queue.val();
            self.head_of_line[f].pop.next = self.pop.valid.val();
            self.head_of_line[f].pop_lane.next = self.pop.lane.val();
            self.head_of_line[f].fetched.next = self.fetched.val();
            for l in 0..self.occupied.len() {
                self.requests[l].next =
                    self.head_of_line[f].wishes[l].val() * self.occupied[l].val().any();
            }
        }
    }
}
