use crosslane_spec::pins::Control;

use super::checker::Checker;
use super::generator::Generator;
use super::map::{Finding, TestRegister};
use super::pattern::Pattern;
use super::planner::Planner;
use super::referee::Referee;
use super::shape::{Order, batch_bits};
use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;

/// The neighbours of all ports: sends batches of packets without end, and judges what comes back.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Traffic {
    title: Title,
    /// The switch is ready. While it is not, all here is reset.
    pub running: In<bool>,
    /// To the switch's ports.
    pub rx: Vec<Flit<kind::Out>>,
    /// Credit for the switch.
    pub rx_control: Vec<Out>,
    /// From the switch's ports.
    pub tx: Vec<Flit<kind::In>>,
    /// Credit from the switch.
    pub tx_control: Vec<In>,
    /// Packets are moving.
    pub flowing: Out<bool>,
    /// The value of `ERRORS`.
    pub errors: Out,
    /// The value of `CHECKED`.
    pub checked: Out,
    /// The value of `SENT`.
    pub sent: Out,
    /// The values of `RECEIVED`.
    pub received: Vec<Out>,
    random: Local,
    covered: Local,
    pattern: Pattern,
    planner: Planner,
    generators: Vec<Generator>,
    /// What each generator passes on.
    relays: Vec<Order<kind::Local>>,
    checkers: Vec<Checker>,
    referee: Referee,
}

impl Traffic {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, count_bits) = (sizes.ports, batch_bits(sizes) + 1);
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            rx: many(ports, || Flit::new(sizes)),
            rx_control: many(ports, || Out::new(Control::BITS)),
            tx: many(ports, || Flit::new(sizes)),
            tx_control: many(ports, || In::new(Control::BITS)),
            flowing: Out::bit(),
            errors: Out::new(Finding::ALL.len()),
            checked: Out::new(TestRegister::Checked.describe().bits),
            sent: Out::new(count_bits),
            received: many(ports, || Out::new(count_bits)),
            random: Local::new(64),
            covered: Local::new(ports),
            pattern: Pattern::new(sizes),
            planner: Planner::new(sizes),
            generators: many(ports, || Generator::new(sizes)),
            relays: many(ports, || Order::new(sizes)),
            checkers: many(ports, || Checker::new(sizes)),
            referee: Referee::new(sizes),
        }
    }
}

impl Logic for Traffic {
    #[hdl_gen]
    fn update(&mut self) {
        self.pattern.running.next = self.running.val();
        self.random.next = self.pattern.word.val().into();
        self.planner.running.next = self.running.val();
        self.planner.next_batch.next = self.referee.next_batch.val();
        self.planner.random.next = self.random.val();
        self.referee.running.next = self.running.val();
        self.referee.started.next = self.planner.order.first.val();

        for p in 0..self.generators.len() {
            self.generators[p].port.next = p.to_bits() + 1;
            self.generators[p].pattern.next = self.pattern.word.val();
            self.generators[p].message.next = self.tx_control[p].val();
            self.generators[p].lane.next = self.planner.order.lane.val();
            self.generators[p].need.next = self.planner.need.val();
            self.covered.next = self.covered.val().replace_bit(p, self.generators[p].covered.val());
            Flit::join(&mut self.generators[p].flit, &mut self.rx[p]);
            Order::join(&mut self.generators[p].onward, &mut self.relays[p]);

            self.checkers[p].running.next = self.running.val();
            self.checkers[p].next_batch.next = self.referee.next_batch.val();
            self.checkers[p].port.next = p.to_bits() + 1;
            Flit::join(&mut self.tx[p], &mut self.checkers[p].flit);
            // Each port passes on half of the offers, so that the outputs drain unevenly.
            self.checkers[p].offering.next =
                self.planner.offering.val() && self.random.val().get_bit(63 - p);
            self.checkers[p].offer.next = self.planner.offer.val();
            self.rx_control[p].next = self.checkers[p].message.val();

            self.referee.ended[p].next = self.checkers[p].ended.val();
            self.referee.received[p].next = self.checkers[p].received.val();
            self.referee.findings[p].next = self.checkers[p].findings.val();
            self.received[p].next = self.checkers[p].received.val();
        }
        Order::join(&mut self.planner.order, &mut self.generators[0].order);
        for p in 1..self.generators.len() {
            Order::join(&mut self.relays[p - 1], &mut self.generators[p].order);
        }
        self.planner.covered.next = self.covered.val();

        self.flowing.next = self.referee.flowing.val();
        self.errors.next = self.referee.errors.val();
        self.checked.next = self.referee.checked.val();
        self.sent.next = self.planner.sent.val();
    }
}
