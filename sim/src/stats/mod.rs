//! Measuring a run.

mod durations;
mod meter;
mod status;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::Run;

use self::durations::{Distribution, Summary};
pub(crate) use self::meter::Meter;
use self::meter::Window;
use crate::report::{Counts, Report, Status, SwitchLatency};

/// Everything that a model records as it runs.
pub(crate) struct Stats {
    pub window: Window,
    /// Words, by the cycle in which a host created them.
    pub created: Meter,
    /// Words, by the cycle in which they reached a host.
    pub delivered: Meter,
    pub latency: Distribution,
    pub switch_latency: Summary,
    /// Roughly what a packet takes when it meets no other.
    pub unloaded_latency: u64,
    pub counts: Counts,
    /// Matches made by a scheduler that has a guard, forced ones included.
    pub matches: u64,
    /// The backlog grew too large to keep track of, which settles the status.
    pub overflowed: bool,
    senders: usize,
}

impl Stats {
    pub fn new(run: &Run, senders: usize) -> Self {
        let window = Window::new(Cycle(run.warmup), run.cycles);
        Self {
            window,
            created: Meter::new(window),
            delivered: Meter::new(window),
            latency: Distribution::new(),
            switch_latency: Summary::default(),
            unloaded_latency: 0,
            counts: Counts::default(),
            matches: 0,
            overflowed: false,
            senders,
        }
    }

    pub fn report(&self) -> Report {
        let cycles = self.window.cycles();
        let share = |words: &Meter| words.total() as f64 / (cycles as f64 * self.senders as f64);
        let status = status::judge(self);
        let crossing = &self.switch_latency;
        Report {
            status,
            offered: share(&self.created),
            accepted: share(&self.delivered),
            latency: self.latency.report().filter(|_| status != Status::Saturated),
            switch_latency: crossing.mean().map(|mean| SwitchLatency { min: crossing.min, mean }),
            fairness: None,
            longest_wait: self.latency.summary().max,
            forced_share: (self.matches > 0)
                .then(|| self.counts.forced as f64 / self.matches as f64),
            cycles,
            counts: self.counts,
        }
    }
}
