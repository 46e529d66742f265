use crosslane_spec::counters::{Counter, Event, Fault};
use crosslane_spec::registers::{DATA_BITS, Register, index};

use super::collector::{Collector, most_in_a_turn};
use super::ring::Ring;
use crate::Sizes;
use crate::bundles::{Access, Events, event_bit};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Where a count is read, how wide it is, and what adds to it.
struct Row {
    register: Register,
    index: usize,
    bits: usize,
    events: Vec<Event>,
}

fn rows(sizes: &Sizes) -> Vec<Row> {
    let config = &sizes.config;
    let faults = Fault::ALL.iter().filter(|&&fault| config.can_count(fault)).map(|&fault| Row {
        register: Register::Faults,
        index: fault as usize,
        bits: config.counter_bits,
        events: vec![Event::Fault(fault)],
    });
    let standard = Counter::ALL.iter().filter(|_| config.port_counters).map(|&counter| Row {
        register: Register::Counters,
        index: counter as usize,
        bits: counter.describe().bits,
        events: counter.describe().events.into(),
    });
    faults.chain(standard).collect()
}

/// All counters of the ports that take turns together.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct CounterBank {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The turns count from when this rises.
    pub ready: In<bool>,
    /// The bits of these ports' numbers above their turns.
    pub bank: In,
    /// What happens at each port.
    pub events: Vec<Events<kind::In>>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here: for one cycle, three after it meets its port's turn.
    pub value: OutReg,
    turn: Reg,
    /// The turn that has come when the addressed port's counts are about to be complete.
    awaited: Local,
    index: Local,
    /// A bit for each ring.
    addressed: Vec<Reg<bool>>,
    looking: Reg<bool>,
    read: Local,
    /// One for each kind of event.
    collectors: Vec<Collector>,
    rings: Vec<Ring>,
    /// For each ring, a bit for each event that adds to it.
    terms: Vec<Const>,
    registers: Vec<Const>,
    indices: Vec<Const>,
    index_at: Const,
    turn_bits: Const,
    first_turn: Const,
    received_at: Const,
    sent_at: Const,
}

impl CounterBank {
    pub fn new(sizes: &Sizes) -> Self {
        let (rows, turns) = (rows(sizes), sizes.timing.turns as usize);
        let ring = |row: &Row| {
            let most = row.events.iter().map(|&event| most_in_a_turn(sizes, event)).sum();
            Ring::new(turns, row.bits, most)
        };
        let terms = |row: &Row| row.events.iter().map(|&event| 1 << event_bit(event)).sum::<u64>();
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            ready: In::bit(),
            bank: In::new(sizes.port_bits),
            events: many(turns, || Events::new(sizes)),
            access: Access::new(sizes),
            value: OutReg::new(DATA_BITS),
            turn: Reg::new(index_bits(turns)),
            awaited: Local::new(index_bits(turns)),
            index: Local::new(index::CAUSE.bits),
            addressed: many(rows.len(), Reg::bit),
            looking: Reg::bit(),
            read: Local::new(DATA_BITS),
            collectors: Event::all().map(|event| Collector::new(sizes, event)).collect(),
            rings: rows.iter().map(ring).collect(),
            terms: rows.iter().map(terms).map(Const::new).collect(),
            registers: rows.iter().map(|row| Const::new(row.register as u8)).collect(),
            indices: rows.iter().map(|row| Const::new(row.index)).collect(),
            index_at: Const::new(index::CAUSE.shift),
            turn_bits: Const::new(index_bits(turns)),
            // An event is in its note three cycles after it counts.
            first_turn: Const::new(turns - 3),
            received_at: Const::new(event_bit(Event::ReceivedData)),
            sent_at: Const::new(event_bit(Event::SentData)),
        }
    }
}

impl Logic for CounterBank {
    #[hdl_gen]
    fn update(&mut self) {
        self.turn.next = self.first_turn.val();
        if self.ready.val() {
            self.turn.next = self.turn.val() + 1;
        }
        for e in 0..self.collectors.len() {
            self.collectors[e].clear.next = self.clear.val();
            self.collectors[e].turn.next = self.turn.val();
            for p in 0..self.events.len() {
                self.collectors[e].happened[p].next = self.events[p].flags.val().get_bit(e);
                if self.received_at.val() == e {
                    self.collectors[e].amounts[p].next = self.events[p].received.val();
                } else if self.sent_at.val() == e {
                    self.collectors[e].amounts[p].next = self.events[p].sent.val();
                } else {
                    self.collectors[e].amounts[p].next = 1.into();
                }
            }
        }

        self.awaited.next = self.access.port.val() + 3;
        self.index.next = self.access.address.val() >> self.index_at.val();
        self.looking.next = self.access.counting.val()
            && self.access.has_port.val()
            && (self.access.port.val() >> self.turn_bits.val()) == self.bank.val()
            && self.turn.val() == self.awaited.val();
        self.read.next = 0.into();
        for r in 0..self.rings.len() {
            self.rings[r].amount.next = 0.into();
            for e in 0..self.collectors.len() {
                if self.terms[r].val().get_bit(e) {
                    self.rings[r].amount.next =
                        self.rings[r].amount.val() + self.collectors[e].collected.val();
                }
            }
            self.addressed[r].next = self.access.register.val().get_bit(self.registers[r].val())
                && self.index.val() == self.indices[r].val();
            self.rings[r].look.next = self.looking.val() && self.addressed[r].val();
            self.rings[r].clear.next = self.clear.val()
                || (self.looking.val() && self.addressed[r].val() && self.access.writes.val());
            self.read.next = self.read.val() | self.rings[r].seen.val();
        }
        self.value.next = self.read.val();
    }
}
