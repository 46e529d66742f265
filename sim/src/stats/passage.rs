//! What was offered and what arrived, on one lane or on all together.

use super::durations::Distribution;
use super::meter::{Meter, Window};

#[derive(Clone)]
pub(crate) struct Passage {
    /// Words, by the cycle in which a host created them.
    pub created: Meter,
    /// Words, by the cycle in which they reached a host.
    pub delivered: Meter,
    pub latency: Distribution,
}

impl Passage {
    pub fn new(window: Window) -> Self {
        let words = Meter::new(window);
        Self { created: words.clone(), delivered: words, latency: Distribution::new() }
    }

    pub fn merge(mut self, other: &Self) -> Self {
        self.created.merge(&other.created);
        self.delivered.merge(&other.delivered);
        self.latency.merge(&other.latency);
        self
    }
}
