//! Events that take effect a fixed time after their cause.

use std::collections::VecDeque;

pub struct Lag<T> {
    cycles: u64,
    events: VecDeque<(u64, T)>,
}

impl<T> Lag<T> {
    pub fn new(cycles: u64) -> Self {
        Self { cycles, events: VecDeque::new() }
    }

    /// Adds the event of the cycle `now`, if there is one.
    pub fn put(&mut self, now: u64, event: Option<T>) {
        self.events.extend(event.map(|event| (now + self.cycles, event)));
    }

    /// Removes the event that takes effect now.
    pub fn due(&mut self, now: u64) -> Option<T> {
        self.events.pop_front_if(|(at, _)| *at <= now).map(|(_, event)| event)
    }

    /// Whether another takes effect in the next cycle.
    pub fn continues(&self, now: u64) -> bool {
        self.events.front().is_some_and(|(at, _)| *at == now + 1)
    }
}
