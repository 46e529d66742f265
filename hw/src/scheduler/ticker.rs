use crosslane_spec::lanes::NO_LIFETIME;
use crosslane_spec::registers::Register;

use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Bits in [`Ticker::ticks`]: one for every value of a lifetime's register.
pub fn codes() -> usize {
    1 << Register::Lifetime.describe().bits
}

/// Tells the rounds in which lanes are inspected: twice in a lifetime, for each code.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Ticker {
    title: Title,
    /// Rounds have begun.
    pub running: In<bool>,
    /// A round ends.
    pub commit: In<bool>,
    /// At sample: a bit for each code that inspects in this round.
    pub ticks: OutReg,
    rounds: Reg,
    /// Ticks of code 0.
    count: Reg,
    raised: Local,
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
            ticks: OutReg::new(codes()),
            rounds: Reg::new(index_bits(rounds)),
            count: Reg::new(usize::from(NO_LIFETIME) - 1),
            raised: Local::new(NO_LIFETIME.into()),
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
        self.raised.next = self.count.val() + 1;
        // Bit n changes in one step of every 2^n.
        self.ticks.next = (self.count.val() ^ self.raised.val()) * self.ticking.val();
        if !self.running.val() || self.ticking.val() {
            self.rounds.next = 0.into();
        } else if self.commit.val() {
            self.rounds.next = self.rounds.val() + 1;
        }
        if !self.running.val() {
            self.count.next = 0.into();
        } else if self.ticking.val() {
            self.count.next = self.raised.val();
        }
    }
}
