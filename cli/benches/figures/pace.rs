//! A program's speed in user CPU time, over several turns.

use crate::process::Cost;

/// Programs take turns, and each counts its best, to shut out other work on the machine.
pub const TURNS: usize = 3;

/// The best rate and the worst memory of some runs.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub per_second: f64,
    pub megabytes: f64,
}

impl Pace {
    pub fn add(&mut self, work: f64, cost: Cost) {
        self.per_second = self.per_second.max(work / cost.user_seconds);
        self.megabytes = self.megabytes.max(cost.peak_megabytes);
    }

    pub fn describe(self, unit: &str) -> String {
        format!("{:.3e} {unit}/s in {:.1} MB", self.per_second, self.megabytes)
    }
}
