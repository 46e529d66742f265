//! Measuring a run.

mod durations;
mod flows;
mod meter;
mod status;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::Scenario;

use self::durations::{Distribution, Summary};
pub(crate) use self::flows::{Flow, Flows};
use self::meter::{Meter, Window};
use crate::report::{Counts, Report, Status, SwitchLatency};
use crate::traffic::overloads_an_output;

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
    pub flows: Flows,
    pub counts: Counts,
    /// Matches made by a scheduler that has a guard, forced ones included.
    pub matches: u64,
    /// An output is overloaded, or the backlog grew too large to time. Either settles the status.
    pub overwhelmed: bool,
    /// The age of the oldest packet that the run left undelivered.
    oldest: u64,
    senders: usize,
}

impl Stats {
    pub fn new(scenario: &Scenario, senders: usize) -> Self {
        let Scenario { switch, run, .. } = scenario;
        let window = Window::new(Cycle(run.warmup), run.cycles);
        Self {
            window,
            created: Meter::new(window),
            delivered: Meter::new(window),
            latency: Distribution::new(),
            switch_latency: Summary::default(),
            unloaded_latency: 0,
            flows: Flows::new(switch.ports),
            counts: Counts::default(),
            matches: 0,
            overwhelmed: overloads_an_output(scenario),
            oldest: 0,
            senders,
        }
    }

    /// Notes a packet that is still undelivered at the end, at this age.
    pub fn leave_waiting(&mut self, age: u64) {
        self.oldest = self.oldest.max(age);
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
            latency: (status != Status::Saturated).then(|| self.latency.report()).flatten(),
            switch_latency: crossing.mean().map(|mean| SwitchLatency { min: crossing.min, mean }),
            fairness: self.flows.fairness(),
            longest_wait: self.latency.summary().max.max(self.oldest),
            forced_share: (self.matches > 0)
                .then(|| self.counts.forced as f64 / self.matches as f64),
            cycles,
            counts: self.counts,
        }
    }
}
