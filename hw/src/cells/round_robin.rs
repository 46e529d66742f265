use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Picks the first request at or after a pointer, wrapping round. Combinational.
///
/// A pointer is a mask of the positions from it upwards; 0 points at position 0.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct RoundRobin {
    title: Title,
    /// A bit for each requester.
    pub requests: In,
    /// Whose turn comes first.
    pub pointer: In,
    /// The request picked, if any.
    pub choice: Out,
    /// The pointer to one past the choice.
    pub following: Out,
    ahead: Local,
    /// Stage n has the bits set that lie up to 2^n above a request.
    smear_ahead: Vec<Local>,
    smear_any: Vec<Local>,
    above_ahead: Local,
    above_any: Local,
}

impl RoundRobin {
    pub fn new(requesters: usize) -> Self {
        let stages = || many(index_bits(requesters) + 1, || Local::new(requesters));
        Self {
            title: Title::of::<Self>(),
            requests: In::new(requesters),
            pointer: In::new(requesters),
            choice: Out::new(requesters),
            following: Out::new(requesters),
            ahead: Local::new(requesters),
            smear_ahead: stages(),
            smear_any: stages(),
            above_ahead: Local::new(requesters),
            above_any: Local::new(requesters),
        }
    }
}

impl Logic for RoundRobin {
    #[hdl_gen]
    fn update(&mut self) {
        self.ahead.next = self.requests.val() & self.pointer.val();
        // Shifts, not a subtraction: a carry chain is slower than the LUTs that these become.
        self.smear_ahead[0].next = self.ahead.val() << 1;
        self.smear_any[0].next = self.requests.val() << 1;
        for n in 1..self.smear_any.len() {
            self.smear_ahead[n].next = self.smear_ahead[n - 1].val()
                | (self.smear_ahead[n - 1].val() << (1.to_bits() << (n - 1)));
            self.smear_any[n].next = self.smear_any[n - 1].val()
                | (self.smear_any[n - 1].val() << (1.to_bits() << (n - 1)));
        }
        for n in 0..self.smear_any.len() {
            self.above_ahead.next = self.smear_ahead[n].val();
            self.above_any.next = self.smear_any[n].val();
        }
        if self.ahead.val().any() {
            self.choice.next = self.ahead.val() & !self.above_ahead.val();
            self.following.next = self.above_ahead.val();
        } else {
            self.choice.next = self.requests.val() & !self.above_any.val();
            self.following.next = self.above_any.val();
        }
    }
}
