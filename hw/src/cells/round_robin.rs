use crate::hdl::prelude::*;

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
    above_ahead: Local,
    above_any: Local,
}

impl RoundRobin {
    pub fn new(requesters: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            requests: In::new(requesters),
            pointer: In::new(requesters),
            choice: Out::new(requesters),
            following: Out::new(requesters),
            ahead: Local::new(requesters),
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
        self.above_ahead.next = 0.into();
        self.above_any.next = 0.into();
        for i in 1..self.requests.width() {
            self.above_ahead.next = self.above_ahead.val() | (self.ahead.val() << i);
            self.above_any.next = self.above_any.val() | (self.requests.val() << i);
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
