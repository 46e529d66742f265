//! The fault counters and InfiniBand's port counters.
//!
//! Up to eight ports share each adder. Their counts go round a ring of registers, which take no
//! logic, and each port's events wait in a small note until its count comes by.

mod bank;
mod collector;
mod ring;
#[cfg(test)]
mod tests;

use crosslane_spec::registers::DATA_BITS;

use self::bank::CounterBank;
use crate::Sizes;
use crate::bundles::{Access, Events};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Every port's counters.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Counters {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The turns count from when this rises.
    pub ready: In<bool>,
    /// What happens at each port.
    pub events: Vec<Events<kind::In>>,
    /// The management access.
    pub access: Access<kind::In>,
    /// What it reads here, for one cycle.
    pub value: Out,
    banks: Vec<CounterBank>,
    turn_bits: Const,
}

impl Counters {
    pub fn new(sizes: &Sizes) -> Self {
        let turns = sizes.timing.turns as usize;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            ready: In::bit(),
            events: many(sizes.ports, || Events::new(sizes)),
            access: Access::new(sizes),
            value: Out::new(DATA_BITS),
            banks: many(sizes.ports.div_ceil(turns), || CounterBank::new(sizes)),
            turn_bits: Const::new(index_bits(turns)),
        }
    }
}

impl Logic for Counters {
    #[hdl_gen]
    fn update(&mut self) {
        self.value.next = 0.into();
        for b in 0..self.banks.len() {
            self.banks[b].clear.next = self.clear.val();
            self.banks[b].ready.next = self.ready.val();
            self.banks[b].bank.next = b.into();
            Access::join(&mut self.access, &mut self.banks[b].access);
            self.value.next = self.value.val() | self.banks[b].value.val();
            for t in 0..self.banks[0].events.len() {
                self.banks[b].events[t].flags.next = 0.into();
                self.banks[b].events[t].received.next = 0.into();
                self.banks[b].events[t].sent.next = 0.into();
                for p in 0..self.events.len() {
                    if ((b.to_bits() << self.turn_bits.val()) | t) == p {
                        Events::join(&mut self.events[p], &mut self.banks[b].events[t]);
                    }
                }
            }
        }
    }
}
