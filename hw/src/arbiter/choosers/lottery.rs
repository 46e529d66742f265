use crosslane_spec::matching::random::{BITS, DRAW_BITS, SHIFTS};

use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Chooses at random, in proportion to each candidate's tickets.
///
/// The tickets are numbered through from the lowest candidate, and the winning one is the draw's
/// share of them, rounded down.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Lottery {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The generator's state after it.
    pub seed: In,
    /// How many each candidate holds.
    pub tickets: Vec<In>,
    /// The winner: in the same cycle or, if pipelined, two later.
    pub choice: Out,
    /// If there is a winner, moves on to the next draw.
    pub draw: In<bool>,
    state: Reg,
    mixed: Vec<Local>,
    /// For each candidate, its tickets and those below.
    sums: Vec<Local>,
    held_sums: Vec<Delay>,
    total: Local,
    /// The product is shifts and adds, so that its cost shows as LUTs and not in a DSP block.
    terms: Vec<Local>,
    product: Local,
    winning: Delay,
    beyond: Local,
    shifts: Vec<Const>,
    draw_at: Const,
    draw_bits: Const,
}

impl Lottery {
    pub fn new(candidates: usize, ticket_bits: usize, pipelined: bool) -> Self {
        let bits = value_bits(candidates * ((1 << ticket_bits) - 1));
        let stage = || Delay::new(bits, pipelined.into());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            seed: In::new(BITS),
            tickets: many(candidates, || In::new(ticket_bits)),
            choice: Out::new(candidates),
            draw: In::bit(),
            state: Reg::new(BITS),
            mixed: many(2, || Local::new(BITS)),
            sums: many(candidates, || Local::new(bits)),
            held_sums: many(candidates, stage),
            total: Local::new(bits),
            terms: many(bits, || Local::new(DRAW_BITS)),
            product: Local::new(bits + DRAW_BITS),
            winning: stage(),
            beyond: Local::new(candidates),
            shifts: SHIFTS.map(Const::new).into(),
            draw_at: Const::new(BITS - DRAW_BITS),
            draw_bits: Const::new(DRAW_BITS),
        }
    }
}

impl Logic for Lottery {
    #[hdl_gen]
    fn update(&mut self) {
        self.sums[0].next = self.tickets[0].val();
        for c in 1..self.sums.len() {
            self.sums[c].next = self.sums[c - 1].val() + self.tickets[c].val();
        }
        for c in 0..self.sums.len() {
            self.held_sums[c].early.next = self.sums[c].val();
            self.total.next = self.held_sums[c].late.val();
        }

        self.product.next = 0.into();
        for b in 0..self.terms.len() {
            self.terms[b].next =
                (self.state.val() >> self.draw_at.val()) * self.total.val().get_bit(b);
            self.product.next = self.product.val() + (self.terms[b].val() << b);
        }
        self.winning.early.next = self.product.val() >> self.draw_bits.val();
        for c in 0..self.sums.len() {
            self.beyond.next = self
                .beyond
                .val()
                .replace_bit(c, self.held_sums[c].late.val() > self.winning.late.val());
        }
        self.choice.next = self.beyond.val() & !(self.beyond.val() << 1);

        self.mixed[0].next = self.state.val() ^ (self.state.val() << self.shifts[0].val());
        self.mixed[1].next = self.mixed[0].val() ^ (self.mixed[0].val() >> self.shifts[1].val());
        if self.clear.val() {
            self.state.next = self.seed.val();
        } else if self.draw.val() && self.total.val().any() {
            self.state.next = self.mixed[1].val() ^ (self.mixed[1].val() << self.shifts[2].val());
        }
    }
}
