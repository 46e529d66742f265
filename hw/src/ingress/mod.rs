//! The receiving half of a port.

mod admission;
mod ages;
mod buffer;
mod cellar;
mod chains;
mod copier;
mod credit_return;
mod descriptor;
mod free_list;
mod groups;
mod head_of_line;
mod lengths;
mod mailbox;
mod parser;
mod queues;
mod reader;
mod router;
mod span;
#[cfg(test)]
mod tests;
mod writer;

use crosslane_spec::counters::Fault;
use crosslane_spec::pins::Control;
use crosslane_spec::registers::Register;

use self::admission::Admission;
use self::buffer::Buffer;
use self::credit_return::CreditReturn;
use self::parser::Parser;
use self::router::Router;
use crate::Sizes;
use crate::bundles::*;
use crate::hdl::prelude::*;
use crate::port_timer::PortTimer;

/// An input: parses, routes, checks and stores packets, and sends them on when they are matched.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ingress {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// Reset's freeing of the blocks.
    pub stock: Stock<kind::In>,
    /// Packets count only while this is high.
    pub ready: In<bool>,
    /// This input.
    pub port: In,
    /// The data pins.
    pub rx: Flit<kind::In>,
    /// The control pins, which carry credit back.
    pub message: Out,
    /// Writes the forwarding table.
    pub route_write: RouteWrite<kind::In>,
    /// Writes the multicast table.
    pub group_write: GroupWrite<kind::In>,
    /// At h+1: where the permissive LID leads on VL15, if anywhere.
    pub directed: Choice<kind::In>,
    /// Writes the SL-to-lane table.
    pub lane_write: LaneWrite<kind::In>,
    /// The fewest blocks that a packet needs to be marked.
    pub packet_size: In,
    /// A bit for each event, two cycles after it counts.
    pub events: Out,
    /// The PktLen of a packet that is received.
    pub length: Out,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The output that a VL15 packet waits for, if one does.
    pub mail: Choice<kind::Out>,
    /// At h+3: a packet joins an output lane's backlog.
    pub arrival: Arrival<kind::Out>,
    /// For each lane, the outputs that a packet waits for.
    pub requests: Vec<Out>,
    /// After sample: each output's lane, if the arbiter sees lengths or ages.
    pub picked: Vec<In>,
    /// In the cycle after sample: for each output, the length or age of that lane's queue.
    pub weights: Vec<Out>,
    /// When this input will be free.
    pub outlook: Outlook<kind::Out>,
    /// At m: send the oldest packet for this output and lane.
    pub pop: Choice<kind::In>,
    /// At m: send the VL15 packet instead.
    pub urgent_pop: In<bool>,
    /// From m: how long it must wait for its ports.
    pub delay: In,
    /// What its output needs to know of it.
    pub ticket: Ticket<kind::Out>,
    /// s+1.
    pub started: Out<bool>,
    /// The packet's words, from s+2.
    pub word: Flit<kind::Out>,
    /// For a marking scheme.
    pub news: Vec<InputNews<kind::Out>>,
    parser: Parser,
    router: Router,
    admission: Admission,
    buffer: Buffer,
    credit_return: CreditReturn,
    timer: PortTimer,
    wrong_length_at: Const,
    arrived_bad_at: Const,
}

impl Ingress {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            stock: Stock::new(sizes),
            ready: In::bit(),
            port: In::new(sizes.port_bits),
            rx: Flit::new(sizes),
            message: Out::new(Control::BITS),
            route_write: RouteWrite::new(sizes),
            group_write: GroupWrite::new(sizes),
            directed: Choice::new(sizes),
            lane_write: LaneWrite::new(sizes),
            packet_size: In::new(Register::PacketSize.describe().bits),
            events: Out::new(event_bits()),
            length: Out::new(LENGTH_BITS),
            sample: In::bit(),
            mail: Choice::new(sizes),
            arrival: Arrival::new(sizes),
            requests: many(sizes.lanes, || Out::new(sizes.ports)),
            picked: many(sizes.weighed, || In::new(sizes.lane_bits)),
            weights: many(sizes.weighed, || Out::new(sizes.config.weight_bits())),
            outlook: Outlook::new(sizes),
            pop: Choice::new(sizes),
            urgent_pop: In::bit(),
            delay: In::new(sizes.wait_bits),
            ticket: Ticket::new(sizes),
            started: Out::bit(),
            word: Flit::new(sizes),
            news: many(sizes.detectors, || InputNews::new(sizes)),
            parser: Parser::new(sizes),
            router: Router::new(sizes),
            admission: Admission::new(sizes),
            buffer: Buffer::new(sizes),
            credit_return: CreditReturn::new(sizes),
            timer: PortTimer::new(sizes),
            wrong_length_at: Const::new(Fault::WrongLength as u8),
            arrived_bad_at: Const::new(Fault::ArrivedBad as u8),
        }
    }
}

impl Logic for Ingress {
    #[hdl_gen]
    fn update(&mut self) {
        self.parser.ready.next = self.ready.val();
        Flit::join(&mut self.rx, &mut self.parser.rx);

        self.router.own.next = self.port.val();
        GroupWrite::join(&mut self.group_write, &mut self.router.group_write);
        RouteWrite::join(&mut self.route_write, &mut self.router.route_write);
        LaneWrite::join(&mut self.lane_write, &mut self.router.lane_write);
        self.router.dlid.next = self.parser.dlid.val();
        self.router.early_sl.next = self.parser.early_sl.val();
        self.router.start.next = self.parser.start.val();
        self.router.sl.next = self.parser.sl.val();
        self.router.urgent.next = self.parser.urgent.val();
        Choice::join(&mut self.directed, &mut self.router.directed);
        self.router.copy_port.next = self.buffer.copy_port.val();
        self.router.copy_sl.next = self.buffer.copy_sl.val();

        Sweep::join(&mut self.sweep, &mut self.admission.sweep);
        self.admission.advertised.next = self.credit_return.message.val();
        self.admission.start.next = self.parser.start.val();
        self.admission.too_soon.next = self.parser.too_soon.val();
        self.admission.input_lane.next = self.parser.lane.val();
        Header::join(&mut self.parser.header, &mut self.admission.header);
        self.admission.routed.next = self.router.routed.val();
        self.admission.target.valid.next = self.router.has_lane.val();
        self.admission.target.port.next = self.router.port.val();
        self.admission.target.lane.next = self.router.lane.val();
        self.admission.lacking.next = self.router.lacking.val();
        self.admission.mailbox_full.next = self.buffer.mailbox_full.val();

        self.arrival.port.next = self.admission.admitted.port.val();
        self.arrival.lane.next = self.admission.admitted.lane.val();
        self.arrival.blocks.next = self.parser.header.blocks.val()
            * (self.admission.admitted.valid.val() && !self.router.fanout.multicast.val());

        Sweep::join(&mut self.sweep, &mut self.buffer.sweep);
        Stock::join(&mut self.stock, &mut self.buffer.stock);
        Flit::join(&mut self.parser.word, &mut self.buffer.word);
        Header::join(&mut self.parser.header, &mut self.buffer.header);
        self.buffer.packet_size.next = self.packet_size.val();
        Choice::join(&mut self.admission.admitted, &mut self.buffer.admitted);
        self.buffer.stored.next = self.admission.stored.val();
        Fanout::join(&mut self.router.fanout, &mut self.buffer.fanout);
        self.buffer.copy_lane.next = self.router.copy_lane.val();
        self.buffer.sample.next = self.sample.val();
        Choice::join(&mut self.buffer.mail, &mut self.mail);
        Choice::join(&mut self.pop, &mut self.buffer.pop);
        self.buffer.urgent_pop.next = self.urgent_pop.val();
        self.buffer.delay.next = self.delay.val();
        for l in 0..self.requests.len() {
            self.requests[l].next = self.buffer.requests[l].val();
        }
        for o in 0..self.weights.len() {
            self.buffer.picked[o].next = self.picked[o].val();
            self.weights[o].next = self.buffer.weights[o].val();
        }
        Ticket::join(&mut self.buffer.ticket, &mut self.ticket);
        self.started.next = self.buffer.started.val();
        Flit::join(&mut self.buffer.leaving, &mut self.word);

        self.timer.clear.next = self.sweep.active.val();
        self.timer.matched.next = self.pop.valid.val();
        self.timer.span.next = self.buffer.ticket.span.val();
        Outlook::join(&mut self.timer.outlook, &mut self.outlook);

        Sweep::join(&mut self.sweep, &mut self.credit_return.sweep);
        Release::join(&mut self.buffer.freed, &mut self.credit_return.freed);
        self.credit_return.refund.next = self.admission.refund.val();
        self.credit_return.refund_lane.next = self.parser.header.lane.val();
        self.credit_return.refund_blocks.next = self.parser.header.blocks.val();
        self.message.next = self.credit_return.message.val();

        self.events.next = self.admission.events.val()
            | (self.buffer.wrong_length.val().to_bits() << self.wrong_length_at.val())
            | ((self.buffer.arrived_bad.val() && !self.buffer.wrong_length.val()).to_bits()
                << self.arrived_bad_at.val());
        self.length.next = self.parser.header.length.val();

        for d in 0..self.news.len() {
            self.news[d].blocks.next = self.arrival.blocks.val();
            self.news[d].output.next = self.arrival.port.val();
            self.news[d].output_lane.next = self.arrival.lane.val();
            self.news[d].lane.next = self.parser.header.lane.val();
            self.news[d].room.next = self.admission.room[d].val();
            self.news[d].matched.next = self.pop.valid.val() && !self.urgent_pop.val();
            self.news[d].leaving_lane.next = self.buffer.leaving_lane[d].val();
            self.news[d].leaving_copy.next = self.buffer.ticket.multicast.val();
        }
    }
}
