//! The packets that wait at the inputs, and the requests that the oldest of them make.

use crosslane_spec::matching::AGE_BITS;
use crosslane_spec::{Cycle, Lane, Port, Sight, SwitchConfig};

use super::Packet;
use crate::arbiter::Requests;
use crate::lists::{END, Lists};
use crate::port_set::PortSet;

/// A queued packet, whose header already names its output lane.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub packet: Packet,
    pub output: Port,
    pub input_lane: Lane,
    pub markable: bool,
    pub arrived: Cycle,
    /// Its place among the switch's fanouts, or `END`.
    pub fanout: u32,
}

impl Waiting {
    #[inline]
    pub fn is_multicast(&self) -> bool {
        self.fanout != END
    }
}

#[derive(Clone, Copy)]
struct Queue {
    head: u32,
    tail: u32,
    /// Since when the head has been asking in vain. A FIFO between packets holds `RESTING`.
    asking_since: Cycle,
}

const RESTING: Cycle = Cycle(u64::MAX);

pub(super) struct Queues<const W: usize> {
    lanes: usize,
    /// Queues for each lane at an input: one an output, or just one for FIFOs.
    fan: usize,
    queues: Vec<Queue>,
    packets: Lists<Waiting>,
    /// By output and lane: the inputs that ask for it.
    requests: Vec<PortSet<W>>,
    /// By output: a bit for each lane that has a request.
    requested_lanes: Vec<u16>,
    requested_outputs: PortSet<W>,
    /// By output: since when it has had a request without a break.
    asked: Vec<Cycle>,
    held: usize,
}

impl<const W: usize> Queues<W> {
    pub fn new(config: &SwitchConfig) -> Self {
        let fan =
            if config.queues == crosslane_spec::Queues::Voq { config.crossbar_ports() } else { 1 };
        let empty = Queue { head: END, tail: END, asking_since: Cycle(0) };
        Self {
            lanes: config.lanes,
            fan,
            queues: vec![empty; config.crossbar_ports() * fan * config.lanes],
            packets: Lists::default(),
            requests: vec![PortSet::EMPTY; config.crossbar_ports() * config.lanes],
            requested_lanes: vec![0; config.crossbar_ports()],
            requested_outputs: PortSet::EMPTY,
            asked: vec![Cycle(0); config.crossbar_ports()],
            held: 0,
        }
    }

    pub fn is_fifo(&self) -> bool {
        self.fan == 1
    }

    pub fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// Walks every queue, so that conservation checks do not rest on a running total.
    pub fn count(&self) -> usize {
        self.packets().count()
    }

    pub fn packets(&self) -> impl Iterator<Item = &Waiting> {
        self.queues.iter().flat_map(|queue| self.packets.list(queue.head))
    }

    /// The packets of each queue that asks for this output lane, with their inputs.
    pub fn behind_requests(
        &self,
        output: Port,
        lane: Lane,
    ) -> impl Iterator<Item = (Port, &Waiting)> {
        self.requests(output, lane).iter().map(Port::at).flat_map(move |input| {
            let head = self.queues[self.place(input, output, lane)].head;
            self.packets.list(head).map(move |waiting| (input, waiting))
        })
    }

    #[inline]
    pub fn requested_outputs(&self) -> PortSet<W> {
        self.requested_outputs
    }

    #[inline]
    pub fn requested_lanes(&self, output: Port) -> u16 {
        self.requested_lanes[output.index()]
    }

    #[inline]
    pub fn requests(&self, output: Port, lane: Lane) -> PortSet<W> {
        self.requests[output.index() * self.lanes + lane.index()]
    }

    /// Since when some input has been asking for `output`, if one is.
    #[inline]
    pub fn asked_since(&self, output: Port) -> Option<Cycle> {
        (self.requested_lanes(output) != 0).then(|| self.asked[output.index()])
    }

    /// Since when `input` has been asking for this output lane, if it is.
    pub fn asking_since(&self, input: Port, output: Port, lane: Lane) -> Option<Cycle> {
        let asking = self.requests(output, lane).contains(input.index());
        asking.then(|| self.queues[self.place(input, output, lane)].asking_since)
    }

    /// Gives each request its queue's length or age.
    pub fn weigh(&self, requests: &mut Requests<W>, sight: Sight) {
        for output in requests.outputs() {
            for input in requests.inputs_of(output) {
                let place = self.place(Port::at(input), Port::at(output), requests.lanes[output]);
                let mut packets = self.packets.list(self.queues[place].head);
                let weight = if sight == Sight::Ages {
                    let oldest = packets.next().expect("a queue that asks has a packet");
                    ((requests.now - oldest.arrived) % (1 << AGE_BITS)) as u32
                } else {
                    packets.count() as u32
                };
                requests.set_weight(input, output, weight);
            }
        }
    }

    #[inline(always)]
    pub fn push(&mut self, input: Port, waiting: Waiting) {
        let (output, lane) = (waiting.output, waiting.packet.lrh.lane);
        let entry = self.packets.insert(waiting, END);
        let place = self.place(input, output, lane);
        let queue = &mut self.queues[place];
        let behind = std::mem::replace(&mut queue.tail, entry);
        self.held += 1;
        if queue.head != END {
            self.packets.link(behind, entry);
            return;
        }
        queue.head = entry;
        if queue.asking_since != RESTING {
            queue.asking_since = queue.asking_since.max(waiting.arrived);
            self.ask(waiting.arrived, input, output, lane);
        }
    }

    /// Takes the oldest packet. The next one's wait counts from `next_from`; in a FIFO, it does
    /// not ask at all until [`Queues::promote`].
    #[inline(always)]
    pub fn pop(&mut self, input: Port, output: Port, lane: Lane, next_from: Cycle) -> Waiting {
        let (place, fifo) = (self.place(input, output, lane), self.is_fifo());
        let queue = &mut self.queues[place];
        let (waiting, next) = self.packets.remove(queue.head);
        queue.head = next;
        self.held -= 1;
        queue.asking_since = if fifo { RESTING } else { next_from };
        if fifo || queue.head == END {
            self.withdraw(input, output, lane);
        }
        waiting
    }

    /// Ends a FIFO's rest, and returns the output that its head now asks for.
    pub fn promote(&mut self, now: Cycle, input: Port, lane: Lane) -> Option<Port> {
        let queue = &mut self.queues[input.index() * self.lanes + lane.index()];
        queue.asking_since = now;
        let output = self.packets.list(queue.head).next()?.output;
        self.ask(now, input, output, lane);
        Some(output)
    }

    #[inline]
    fn place(&self, input: Port, output: Port, lane: Lane) -> usize {
        let output = if self.is_fifo() { 0 } else { output.index() };
        (input.index() * self.fan + output) * self.lanes + lane.index()
    }

    #[inline(always)]
    fn ask(&mut self, now: Cycle, input: Port, output: Port, lane: Lane) {
        self.asked[output.index()] = self.asked_since(output).unwrap_or(now);
        self.requests[output.index() * self.lanes + lane.index()].insert(input.index());
        self.requested_lanes[output.index()] |= 1 << lane.0;
        self.requested_outputs.insert(output.index());
    }

    #[inline]
    fn withdraw(&mut self, input: Port, output: Port, lane: Lane) {
        let inputs = &mut self.requests[output.index() * self.lanes + lane.index()];
        inputs.remove(input.index());
        let lanes = &mut self.requested_lanes[output.index()];
        *lanes &= !(u16::from(inputs.is_empty()) << lane.0);
        if *lanes == 0 {
            self.requested_outputs.remove(output.index());
        }
    }
}
