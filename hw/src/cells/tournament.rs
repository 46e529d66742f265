use crate::hdl::prelude::*;

/// The entrant with the highest score, or the first of equals. Combinational.
///
/// Neighbours play each other, and their winners play a tournament of half the size.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Tournament {
    title: Title,
    /// Each one's score, above its name.
    pub entrants: Vec<In>,
    /// The best of them.
    pub winner: Out,
    winners: Vec<Local>,
    later: Vec<Tournament>,
    name_bits: Const,
}

impl Tournament {
    /// For a power of two of entrants, from 2 up.
    pub fn new(entrants: usize, score_bits: usize, name_bits: usize) -> Self {
        let (bits, games) = (score_bits + name_bits, entrants / 2);
        Self {
            title: Title::of::<Self>(),
            entrants: many(entrants, || In::new(bits)),
            winner: Out::new(bits),
            winners: many(games, || Local::new(bits)),
            later: many((games > 1).into(), || Self::new(games, score_bits, name_bits)),
            name_bits: Const::new(name_bits),
        }
    }
}

impl Logic for Tournament {
    #[hdl_gen]
    fn update(&mut self) {
        for g in 0..self.winners.len() {
            if (self.entrants[g + g + 1].val() >> self.name_bits.val())
                > (self.entrants[g + g].val() >> self.name_bits.val())
            {
                self.winners[g].next = self.entrants[g + g + 1].val();
            } else {
                self.winners[g].next = self.entrants[g + g].val();
            }
        }
        self.winner.next = self.winners[0].val();
        for t in 0..self.later.len() {
            for g in 0..self.winners.len() {
                self.later[t].entrants[g].next = self.winners[g].val();
            }
            self.winner.next = self.later[t].winner.val();
        }
    }
}
