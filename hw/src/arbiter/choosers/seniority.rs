use crate::hdl::prelude::*;

/// A matrix arbiter: chooses the candidate that was served longest ago, at first the lowest.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Seniority {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each candidate.
    pub candidates: In,
    /// The most senior, in the same cycle.
    pub choice: Out,
    /// The choice of the cycle before has been served.
    pub advance: In<bool>,
    /// Entry n holds those of candidates 0 to n that rank above candidate n + 1.
    seniors: Vec<Reg>,
    /// It holds the others.
    juniors: Vec<Local>,
    outranked: Local,
    chosen: Reg,
}

impl Seniority {
    pub fn new(candidates: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            candidates: In::new(candidates),
            choice: Out::new(candidates),
            advance: In::bit(),
            seniors: (1..candidates).map(Reg::new).collect(),
            juniors: (1..candidates).map(Local::new).collect(),
            outranked: Local::new(candidates),
            chosen: Reg::new(candidates),
        }
    }
}

impl Logic for Seniority {
    #[hdl_gen]
    fn update(&mut self) {
        self.outranked.next = 0.into();
        for n in 0..self.seniors.len() {
            self.juniors[n].next = !self.seniors[n].val();
            self.outranked.next = self.outranked.val()
                | (self.juniors[n].val() * self.candidates.val().get_bit(n + 1))
                | ((self.seniors[n].val() & self.candidates.val()).any().to_bits() << (n + 1));

            if self.clear.val() || (self.advance.val() && self.chosen.val().get_bit(n + 1)) {
                self.seniors[n].next = !0.to_bits();
            } else if self.advance.val() {
                self.seniors[n].next = self.seniors[n].val() & !self.chosen.val();
            }
        }
        self.choice.next = self.candidates.val() & !self.outranked.val();
        self.chosen.next = self.choice.val();
    }
}
