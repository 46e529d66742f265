//! Whatever takes beats or gives credit is by turns prompt, slow or stalled.

use rand::Rng as _;

use super::Tick;

/// How long a mood lasts, in cycles.
const SPELLS: std::ops::Range<u64> = 20..1500;

#[derive(Clone)]
pub struct Mood {
    /// The share of the time that it is not prompt.
    slowness: f64,
    willingness: f64,
    ends: u64,
}

impl Mood {
    pub fn new(slowness: f64) -> Self {
        Self { slowness, willingness: 1.0, ends: 0 }
    }

    /// Whether it acts in this cycle.
    pub fn is_willing(&mut self, Tick { now, is_draining, rng, .. }: &mut Tick) -> bool {
        if *now >= self.ends {
            self.ends = *now + rng.random_range(SPELLS);
            let is_slow = rng.random_bool(self.slowness);
            self.willingness = if is_slow { rng.random_range(-1.0..1.0f64).max(0.0) } else { 1.0 };
        }
        *is_draining || rng.random_bool(self.willingness)
    }
}
