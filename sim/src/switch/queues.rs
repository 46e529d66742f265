//! The packets that wait at the inputs, and the requests that the oldest of them make.

use crosslane_spec::matching::AGE_BITS;
use crosslane_spec::{Cycle, Lane, Port, Sight, SwitchConfig};

use super::Packet;
use super::ports::Output;
use crate::arbiter::Requests;
use crate::lists::{END, Lists};
use crate::port_set::PortSet;

/// A packet in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// Once it is queued, its header names its output lane.
    pub packet: Packet,
    pub output: Port,
    pub input_lane: Lane,
    pub markable: bool,
    pub arrived: Cycle,
    /// At the head of its queue: since when it has been asking in vain.
    pub asking_since: Cycle,
    /// Its place among the switch's fanouts, or `END`.
    pub fanout: u32,
}

impl Waiting {
    #[inline(always)]
    pub fn new(now: Cycle, packet: &Packet, output: Port) -> Self {
        let (packet, input_lane, fanout) = (*packet, packet.lrh.lane, END);
        Self {
            packet,
            output,
            input_lane,
            markable: false,
            arrived: now,
            asking_since: now,
            fanout,
        }
    }

    #[inline]
    pub fn is_multicast(&self) -> bool {
        self.fanout != END
    }
}

/// A queue's input and output, and its lane there.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub input: Port,
    pub output: Port,
    pub lane: Lane,
}

pub(super) struct Queues<const W: usize> {
    /// From one queue to that of the next input, and to that of the next output.
    strides: [usize; 2],
    /// By queue: its youngest packet, which is linked to its oldest.
    tails: Vec<u32>,
    packets: Lists<Waiting>,
    /// By input: a bit for each FIFO that is between packets. It is empty for other queues.
    resting: Vec<u16>,
    requested_outputs: PortSet<W>,
    held: usize,
}

impl<const W: usize> Queues<W> {
    pub fn new(config: &SwitchConfig) -> Self {
        let (ports, lanes) = (config.crossbar_ports(), config.lanes);
        let is_fifo = config.queues == crosslane_spec::Queues::Fifo;
        let strides = if is_fifo { [lanes, 0] } else { [ports * lanes, lanes] };
        Self {
            strides,
            tails: vec![END; ports * strides[0]],
            packets: Lists::default(),
            resting: vec![0; if is_fifo { ports } else { 0 }],
            requested_outputs: PortSet::EMPTY,
            held: 0,
        }
    }

    #[inline]
    pub fn is_fifo(&self) -> bool {
        !self.resting.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// Walks every queue, so that conservation checks do not rest on a running total.
    pub fn packets(&self) -> impl Iterator<Item = &Waiting> {
        self.tails.iter().flat_map(|&tail| self.packets.ring(tail))
    }

    /// One queue's packets, from the oldest on.
    pub fn of(&self, way: Way) -> impl Iterator<Item = &Waiting> {
        self.packets.ring(self.tail(way))
    }

    /// The place of a queue's youngest packet.
    #[inline]
    pub fn tail(&self, way: Way) -> u32 {
        self.tails[self.place(way)]
    }

    pub fn warm(&self) {
        self.packets.warm();
    }

    #[inline]
    pub fn requested_outputs(&self) -> PortSet<W> {
        self.requested_outputs
    }

    /// Gives each request its queue's length or age.
    pub fn weigh(&self, requests: &mut Requests<W>, sight: Sight) {
        for output in requests.outputs() {
            for input in requests.inputs_of(output) {
                let lane = requests.lanes[output];
                let mut packets =
                    self.of(Way { input: Port::at(input), output: Port::at(output), lane });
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

    /// Queues a packet for `output`. Returns it, to be finished in place.
    #[inline(always)]
    pub fn push(&mut self, way: Way, waiting: Waiting, output: &mut Output<W>) -> &mut Waiting {
        let place = self.place(way);
        let is_resting = self.resting.get(way.input.index()).unwrap_or(&0) >> way.lane.0 & 1 == 1;
        if self.tails[place] == END && !is_resting {
            self.ask(waiting.arrived, way, output);
        }
        self.held += 1;
        self.packets.push_ring(&mut self.tails[place], waiting)
    }

    /// Takes the oldest packet. The next one's wait counts from `next_from`; in a FIFO, it does
    /// not ask at all until [`Queues::promote`].
    #[inline(always)]
    pub fn pop(&mut self, way: Way, next_from: Cycle, output: &mut Output<W>) -> &mut Waiting {
        let place = self.place(way);
        let tail = &mut self.tails[place];
        let oldest = self.packets.pop_ring(tail);
        self.held -= 1;
        if let Some(resting) = self.resting.get_mut(way.input.index()) {
            *resting |= 1 << way.lane.0;
            self.withdraw(way, output);
        } else if let Some(next) = self.packets.oldest_of_ring(*tail) {
            next.asking_since = next_from;
        } else {
            self.withdraw(way, output);
        }
        self.packets.value_mut(oldest)
    }

    /// Ends a FIFO's rest, and returns the output that its head now asks for.
    pub fn promote(
        &mut self,
        now: Cycle,
        input: Port,
        lane: Lane,
        outputs: &mut [Output<W>],
    ) -> Option<Port> {
        self.resting[input.index()] &= !(1 << lane.0);
        let place = self.place(Way { input, output: input, lane });
        let head = self.packets.oldest_of_ring(self.tails[place])?;
        head.asking_since = now;
        let output = head.output;
        self.ask(now, Way { input, output, lane }, &mut outputs[output.index()]);
        Some(output)
    }

    #[inline]
    fn place(&self, Way { input, output, lane }: Way) -> usize {
        input.index() * self.strides[0] + output.index() * self.strides[1] + lane.index()
    }

    #[inline(always)]
    fn ask(&mut self, now: Cycle, way: Way, output: &mut Output<W>) {
        output.asked = output.asked_since().unwrap_or(now);
        output.lane_mut(way.lane).requests.insert(way.input.index());
        output.requested |= 1 << way.lane.0;
        self.requested_outputs.insert(way.output.index());
    }

    #[inline(always)]
    fn withdraw(&mut self, way: Way, output: &mut Output<W>) {
        let inputs = &mut output.lane_mut(way.lane).requests;
        inputs.remove(way.input.index());
        output.requested &= !(u16::from(inputs.is_empty()) << way.lane.0);
        self.requested_outputs.remove_if(output.requested == 0, way.output.index());
    }
}

impl<const W: usize> Output<W> {
    /// Since when some input has been asking for it, if one is.
    #[inline]
    pub fn asked_since(&self) -> Option<Cycle> {
        (self.requested != 0).then_some(self.asked)
    }
}
