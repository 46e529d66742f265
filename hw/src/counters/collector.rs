use crosslane_spec::counters::{Event, Fault};
use crosslane_spec::packet::LENGTH_UNIT;
use crosslane_spec::timing::SPACING;

use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// How often an event can happen at a port from one of its turns to the next.
fn times_in_a_turn(event: Event) -> usize {
    match event {
        Event::Fault(Fault::TooSoon) => SPACING as usize - 1,
        // A packet can end a cycle before the next does, and a round takes at least four.
        Event::Fault(Fault::WrongLength | Fault::ArrivedBad) | Event::Waited => 2,
        _ => 1,
    }
}

/// The most that it can add to a count in that time.
pub fn most_in_a_turn(sizes: &Sizes, event: Event) -> usize {
    match event {
        Event::ReceivedData | Event::SentData => sizes.config.largest_packet() / LENGTH_UNIT,
        _ => times_in_a_turn(event),
    }
}

/// Notes one kind of event at each port, and hands over one port's note in each cycle.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Collector {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The port whose turn it is.
    pub turn: In,
    /// The event happens, at each port.
    pub happened: Vec<In<bool>>,
    /// What it counts as there.
    pub amounts: Vec<In>,
    /// A cycle after a port's turn: what has happened there since its last.
    pub collected: OutReg,
    notes: Vec<Reg>,
    kept: Vec<Local<bool>>,
    /// 0 if once a turn is the most, so that a note needs no adder.
    repeats: Const,
}

impl Collector {
    pub fn new(sizes: &Sizes, event: Event) -> Self {
        let (turns, bits) = (sizes.timing.turns as usize, value_bits(most_in_a_turn(sizes, event)));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            turn: In::new(index_bits(turns)),
            happened: many(turns, In::bit),
            amounts: many(turns, || In::new(bits)),
            collected: OutReg::new(bits),
            notes: many(turns, || Reg::new(bits)),
            kept: many(turns, Local::bit),
            repeats: Const::new(times_in_a_turn(event) - 1),
        }
    }
}

impl Logic for Collector {
    #[hdl_gen]
    fn update(&mut self) {
        self.collected.next = self.notes[self.turn.val()].val();
        for p in 0..self.notes.len() {
            self.kept[p].next = !self.clear.val() && self.turn.val() != p;
            if self.repeats.val().any() {
                self.notes[p].next = (self.notes[p].val() * self.kept[p].val())
                    + (self.amounts[p].val() * self.happened[p].val());
            } else if !self.kept[p].val() && !self.happened[p].val() {
                self.notes[p].next = 0.into();
            } else if self.happened[p].val() {
                self.notes[p].next = self.amounts[p].val();
            }
        }
    }
}
