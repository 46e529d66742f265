use crate::cells::Tournament;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Chooses the candidate of the greatest weight, or the lowest of equals. Combinational.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Heaviest {
    title: Title,
    /// A bit for each candidate.
    pub candidates: In,
    /// The weight of each.
    pub weights: Vec<In>,
    /// The heaviest.
    pub choice: Out,
    /// Its weight.
    pub weight: Out,
    number: Local,
    tournament: Tournament,
    weight_at: Const,
    /// Above the weight, so that any candidate beats every port that is none.
    candidate_at: Const,
}

impl Heaviest {
    pub fn new(candidates: usize, weight_bits: usize) -> Self {
        let number_bits = index_bits(candidates);
        Self {
            title: Title::of::<Self>(),
            candidates: In::new(candidates),
            weights: many(candidates, || In::new(weight_bits)),
            choice: Out::new(candidates),
            weight: Out::new(weight_bits),
            number: Local::new(number_bits),
            tournament: Tournament::new(1 << number_bits, weight_bits + 1, number_bits),
            weight_at: Const::new(number_bits),
            candidate_at: Const::new(number_bits + weight_bits),
        }
    }
}

impl Logic for Heaviest {
    #[hdl_gen]
    fn update(&mut self) {
        for c in 0..self.tournament.entrants.len() {
            self.tournament.entrants[c].next = 0.into();
        }
        for c in 0..self.weights.len() {
            self.tournament.entrants[c].next = (self.candidates.val().get_bit(c).to_bits()
                << self.candidate_at.val())
                | (self.weights[c].val() << self.weight_at.val())
                | c;
        }
        self.number.next = self.tournament.winner.val();
        self.weight.next = self.tournament.winner.val() >> self.weight_at.val();
        self.choice.next = self.candidates.val().any().to_bits() << self.number.val();
    }
}
