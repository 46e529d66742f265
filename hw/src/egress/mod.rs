//! The sending half of a port.

mod backlog;
mod credits;
mod marker;
#[cfg(test)]
mod tests;
mod transmitter;

use crosslane_spec::counters::Event;
use crosslane_spec::pins::Control;

pub use self::backlog::Backlog;

use self::credits::Credits;
use self::marker::Marker;
use self::transmitter::Transmitter;
use crate::Sizes;
use crate::backlog_reports::groups;
use crate::bundles::*;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::port_timer::PortTimer;

/// An output: counts credit, marks congestion, and sends what the crossbar brings.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Egress {
    title: Title,
    /// The cycle after reset.
    pub restart: In<bool>,
    /// The rest of reset.
    pub sweep: Sweep<kind::In>,
    /// This output.
    pub port: In,
    /// The control pins, which bring credit.
    pub message: In,
    /// The data pins.
    pub tx: Flit<kind::Out>,
    /// The lanes with credit.
    pub open: Out,
    /// When this output will be free.
    pub outlook: Outlook<kind::Out>,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// After sample: the lane that competes in this round.
    pub picked: In,
    /// At m: the input and lane of the next packet.
    pub booking: Choice<kind::In>,
    /// From m: what becomes of it.
    pub fate: Fate<kind::In>,
    /// At m+2: its credit.
    pub blocks: OutReg,
    /// Its first word is on the pins in the next cycle.
    pub opening: Out<bool>,
    /// With a first word: a bit for each event.
    pub events: OutReg,
    /// With a first word: its PktLen.
    pub length: Out,
    /// The booked input's packet.
    pub ticket: Ticket<kind::In>,
    /// The booked input is at s+1.
    pub started: In<bool>,
    /// From m+1: a bit for the booked input.
    pub booked: Out,
    /// A bit for the input to take words from.
    pub source: Out,
    /// The same, for as long as its data count.
    pub steering: Steering<kind::Out>,
    /// Its word.
    pub word: Flit<kind::In>,
    /// The marking registers.
    pub rule: Vec<MarkingRule<kind::In>>,
    /// Packets that have joined any output's backlog.
    pub reports: Vec<Arrival<kind::In>>,
    /// For a marking scheme.
    pub news: Vec<OutputNews<kind::Out>>,
    /// At m+2: that scheme finds the packet congested.
    pub congested: Vec<In<bool>>,
    /// From m+3: it is marked for that.
    mark: Vec<Reg<bool>>,
    markable: Reg<bool>,
    backlogged: Reg<bool>,
    spends: Reg<bool>,
    charge: Delay<bool>,
    timer: PortTimer,
    credits: Credits,
    marker: Vec<Marker>,
    transmitter: Transmitter,
    sending: Const,
}

impl Egress {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            restart: In::bit(),
            sweep: Sweep::new(sizes),
            port: In::new(sizes.port_bits),
            message: In::new(Control::BITS),
            tx: Flit::new(sizes),
            open: Out::new(sizes.lanes),
            outlook: Outlook::new(sizes),
            sample: In::bit(),
            picked: In::new(sizes.lane_bits),
            booking: Choice::new(sizes),
            fate: Fate::new(sizes),
            blocks: OutReg::new(sizes.credit_bits),
            opening: Out::bit(),
            events: OutReg::new(event_bits()),
            length: Out::new(LENGTH_BITS),
            ticket: Ticket::new(sizes),
            started: In::bit(),
            booked: Out::new(sizes.ports),
            source: Out::new(sizes.ports),
            steering: Steering::new(sizes),
            word: Flit::new(sizes),
            rule: many(sizes.markers, || MarkingRule::new(sizes)),
            reports: many(sizes.markers * groups(sizes), || Arrival::new(sizes)),
            news: many(sizes.detectors, || OutputNews::new(sizes)),
            congested: many(sizes.detectors, In::bit),
            mark: many(sizes.detectors, Reg::bit),
            markable: Reg::bit(),
            backlogged: Reg::bit(),
            spends: Reg::bit(),
            charge: Delay::new(1, 2),
            timer: PortTimer::new(sizes),
            credits: Credits::new(sizes),
            marker: many(sizes.markers, || Marker::new(sizes)),
            transmitter: Transmitter::new(sizes),
            sending: Const::new(1 << event_bit(Event::Sent) | 1 << event_bit(Event::SentData)),
        }
    }
}

impl Logic for Egress {
    #[hdl_gen]
    fn update(&mut self) {
        self.blocks.next = self.ticket.blocks.val();
        self.spends.next = !self.fate.urgent.val() && !self.fate.discard.val();
        self.markable.next =
            self.ticket.markable.val() && !self.fate.urgent.val() && !self.fate.discard.val();
        self.backlogged.next = !self.ticket.multicast.val() && !self.fate.urgent.val();
        self.charge.early.next = self.booking.valid.val();

        self.timer.clear.next = self.sweep.active.val();
        self.timer.matched.next = self.booking.valid.val();
        self.timer.span.next = self.ticket.span.val();
        Outlook::join(&mut self.timer.outlook, &mut self.outlook);

        self.credits.restart.next = self.restart.val();
        Sweep::join(&mut self.sweep, &mut self.credits.sweep);
        self.credits.message.next = self.message.val();
        self.credits.charge.next = self.charge.late.val() && self.spends.val();
        self.credits.lane.next = self.booking.lane.val();
        self.credits.blocks.next = self.blocks.val();
        self.open.next = self.credits.open.val();

        self.transmitter.clear.next = self.sweep.active.val();
        Choice::join(&mut self.booking, &mut self.transmitter.booking);
        Fate::join(&mut self.fate, &mut self.transmitter.fate);
        self.transmitter.started.next = self.started.val();
        self.transmitter.mark.next = false;
        Flit::join(&mut self.word, &mut self.transmitter.word);
        self.booked.next = self.transmitter.booked.val();
        Steering::join(&mut self.transmitter.steering, &mut self.steering);
        self.source.next = self.transmitter.source.val();
        Flit::join(&mut self.transmitter.tx, &mut self.tx);
        self.opening.next = self.transmitter.opening.val();
        self.events.next = self.sending.val() * self.transmitter.opening.val();
        self.length.next = self.transmitter.length.val();

        for m in 0..self.marker.len() {
            Sweep::join(&mut self.sweep, &mut self.marker[m].sweep);
            self.marker[m].port.next = self.port.val();
            MarkingRule::join(&mut self.rule[m], &mut self.marker[m].rule);
            for g in 0..self.reports.len() {
                Arrival::join(&mut self.reports[g], &mut self.marker[m].reports[g]);
            }
            self.marker[m].sample.next = self.sample.val();
            self.marker[m].picked.next = self.picked.val();
            self.marker[m].exhausted.next = self.credits.exhausted.val();
            Choice::join(&mut self.booking, &mut self.marker[m].booking);
            self.marker[m].charge.next = self.charge.late.val();
            self.marker[m].blocks.next = self.blocks.val();
            self.marker[m].backlogged.next = self.backlogged.val();
            self.marker[m].markable.next = self.markable.val();
            self.transmitter.mark.next = self.marker[m].mark.val();
        }
        for d in 0..self.news.len() {
            self.news[d].picked.next = self.picked.val();
            self.news[d].matched.next = self.booking.valid.val() && !self.fate.urgent.val();
            self.news[d].input.next = self.booking.port.val();
            self.news[d].lane.next = self.booking.lane.val();
            self.news[d].leaves.next = self.charge.late.val() && self.backlogged.val();
            self.news[d].blocks.next = self.blocks.val();
            if self.charge.late.val() {
                self.mark[d].next = self.congested[d].val() && self.markable.val();
            }
            self.transmitter.mark.next = self.mark[d].val();
        }
    }
}
