use crosslane_spec::lanes::NO_LIFETIME;

use crate::Sizes;
use crate::cells::Lowest;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// Bits in [`Ticker::codes`].
pub fn code_bits() -> usize {
    value_bits(NO_LIFETIME.into())
}

/// Tells the rounds in which lanes are inspected: twice in a lifetime, for each code.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ticker {
    title: Title,
    /// Rounds have begun.
    pub running: In<bool>,
    /// A round ends.
    pub commit: In<bool>,
    /// At sample: the codes below this inspect in this round.
    pub codes: OutReg,
    rounds: Reg,
    /// Ticks of code 0.
    count: Reg,
    /// The next tick carries up to the lowest 0 in `count`.
    lowest_zero: Lowest,
    highest_code: Reg,
    ticking: Local<bool>,
    last_round: Const,
}

impl Ticker {
    pub fn new(sizes: &Sizes) -> Self {
        let rounds = (sizes.timing.tick / sizes.timing.round) as usize;
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            commit: In::bit(),
            codes: OutReg::new(code_bits()),
            rounds: Reg::new(index_bits(rounds)),
            count: Reg::new(usize::from(NO_LIFETIME) - 1),
            lowest_zero: Lowest::new(NO_LIFETIME.into()),
            highest_code: Reg::new(code_bits()),
            ticking: Local::bit(),
            last_round: Const::new(rounds - 1),
        }
    }
}

impl Logic for Ticker {
    #[hdl_gen]
    fn update(&mut self) {
        self.ticking.next =
            self.running.val() && self.commit.val() && self.rounds.val() == self.last_round.val();
        self.lowest_zero.members.next = !self.count.val();
        self.highest_code.next = self.lowest_zero.first.val();
        self.codes.next = (self.highest_code.val() + 1) * self.ticking.val();
        if !self.running.val() || self.ticking.val() {
            self.rounds.next = 0.into();
        } else if self.commit.val() {
            self.rounds.next = self.rounds.val() + 1;
        }
        if !self.running.val() {
            self.count.next = 0.into();
        } else if self.ticking.val() {
            self.count.next = self.count.val() + 1;
        }
    }
}
