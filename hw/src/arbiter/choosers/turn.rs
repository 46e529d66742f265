use crate::cells::RoundRobin;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Chooses in round robin, with a pointer for each lane.
///
/// With only one, traffic on other lanes could carry it past the same candidate every time.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Turn {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each candidate.
    pub candidates: In,
    /// Whose pointer to use.
    pub lane: In,
    /// The first at or after it, in the same cycle.
    pub choice: Out,
    /// Moves it to one past the choice of the cycle before.
    pub advance: In<bool>,
    pointers: Vec<Reg>,
    following: Reg,
    round_robin: RoundRobin,
}

impl Turn {
    pub fn new(candidates: usize, lanes: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            candidates: In::new(candidates),
            lane: In::new(index_bits(lanes)),
            choice: Out::new(candidates),
            advance: In::bit(),
            pointers: many(lanes, || Reg::new(candidates)),
            following: Reg::new(candidates),
            round_robin: RoundRobin::new(candidates),
        }
    }
}

impl Logic for Turn {
    #[hdl_gen]
    fn update(&mut self) {
        self.round_robin.requests.next = self.candidates.val();
        self.round_robin.pointer.next = self.pointers[self.lane.val()].val();
        self.choice.next = self.round_robin.choice.val();
        self.following.next = self.round_robin.following.val();
        for l in 0..self.pointers.len() {
            if self.clear.val() {
                self.pointers[l].next = 0.into();
            } else if self.advance.val() && self.lane.val() == l {
                self.pointers[l].next = self.following.val();
            }
        }
    }
}
