//! Which lane's flow control is on offer.

use crosslane_spec::Lane;
use crosslane_spec::link::REFRESH;

/// A pointer that visits one lane a cycle, and waits at one that is due until it has had a slot.
pub struct Turns {
    due: Vec<bool>,
    at: usize,
    offering: bool,
}

impl Turns {
    pub fn new(lanes: usize) -> Self {
        Self { due: vec![true; lanes], at: 0, offering: false }
    }

    pub fn offer(&self) -> Option<Lane> {
        self.offering.then_some(Lane(self.at as u8))
    }

    pub fn make_due(&mut self, lane: Lane) {
        if let Some(due) = self.due.get_mut(lane.index()) {
            *due = true;
        }
    }

    /// Ends the cycle `now`, in which the offer was `taken` or not.
    pub fn pass(&mut self, now: u64, taken: bool, connected: bool) {
        self.due[self.at] &= !taken;
        self.offering = self.due[self.at] && connected;
        if !self.due[self.at] {
            self.at = (self.at + 1) % self.due.len();
        }
        if !connected || (now + 1).is_multiple_of(REFRESH) {
            self.due.fill(true);
        }
    }
}
