//! Measuring a run.

mod durations;
mod flows;
mod meter;
mod passage;
mod status;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::{Model, Scenario};

use self::durations::Summary;
pub(crate) use self::flows::{Flow, Flows};
use self::meter::{Meter, Window};
use self::passage::Passage;
use crate::report::{Counts, LaneReport, Report, Status, SwitchLatency};

/// Everything that a model records as it runs.
pub(crate) struct Stats {
    pub window: Window,
    /// The switch model's packets, by lane.
    pub lanes: Vec<Passage>,
    /// The slot model's cells, which have no lane.
    pub cells: Passage,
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
    /// The words a cycle that the senders' links carry.
    capacity: f64,
}

impl Stats {
    pub fn new(scenario: &Scenario, capacity: f64) -> Self {
        let Scenario { switch, run, .. } = scenario;
        let window = Window::new(Cycle(run.warmup), run.cycles);
        let lanes = if run.model == Model::Switch { switch.lanes } else { 0 };
        Self {
            window,
            lanes: vec![Passage::new(window); lanes],
            cells: Passage::new(window),
            switch_latency: Summary::default(),
            unloaded_latency: 0,
            flows: Flows::new(switch.ports),
            counts: Counts::default(),
            matches: 0,
            overwhelmed: false,
            oldest: 0,
            capacity,
        }
    }

    /// Notes a packet that is still undelivered at the end, at this age.
    pub fn leave_waiting(&mut self, age: u64) {
        self.oldest = self.oldest.max(age);
    }

    pub fn report(&self) -> Report {
        let whole = self.lanes.iter().fold(self.cells.clone(), Passage::merge);
        let status = if self.overwhelmed { Status::Saturated } else { status::judge(self, &whole) };
        let is_bounded = status != Status::Saturated;
        let crossing = &self.switch_latency;
        Report {
            status,
            offered: self.share(&whole.created),
            accepted: self.share(&whole.delivered),
            latency: is_bounded.then(|| whole.latency.report()).flatten(),
            switch_latency: crossing.mean().map(|mean| SwitchLatency { min: crossing.min, mean }),
            fairness: self.flows.fairness(),
            longest_wait: whole.latency.summary().max.max(self.oldest),
            forced_share: (self.matches > 0)
                .then(|| self.counts.forced as f64 / self.matches as f64),
            cycles: self.window.cycles(),
            counts: self.counts,
            lanes: self.lanes.iter().map(|lane| self.report_lane(lane, is_bounded)).collect(),
        }
    }

    /// A lane that the tables favour may keep up while the others saturate.
    fn report_lane(&self, lane: &Passage, all_are_bounded: bool) -> LaneReport {
        let is_bounded = all_are_bounded || status::judge(self, lane) == Status::Steady;
        LaneReport {
            offered: self.share(&lane.created),
            accepted: self.share(&lane.delivered),
            latency: is_bounded.then(|| lane.latency.report()).flatten(),
        }
    }

    fn share(&self, words: &Meter) -> f64 {
        words.total() as f64 / (self.window.cycles() as f64 * self.capacity)
    }
}
