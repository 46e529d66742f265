//! Measuring a run.

mod deliveries;
mod durations;
mod flows;
mod meter;
mod passage;
mod series;
mod status;

use crosslane_spec::Cycle;
use crosslane_spec::scenario::{Model, Scenario};

pub(crate) use self::deliveries::{Deliveries, FlowTally};
use self::durations::Summary;
pub(crate) use self::flows::{Flow, Flows, MOST_PAIRED};
use self::meter::Meter;
pub(crate) use self::meter::Window;
use self::passage::Passage;
pub(crate) use self::series::Series;
use crate::report::{Counts, Deadlock, LaneReport, Report, Status, SwitchLatency};
use crate::survey::Survey;
use crate::traffic::{Arrival, Outcome};

/// The cycles that a finite workload is given, which are more than any takes.
const UNLIMITED: u64 = 1 << 48;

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
    pub deadlock: Option<Deadlock>,
    pub survey: Option<Survey>,
    pub deliveries: Deliveries,
    pub outcome: Outcome,
    is_finite: bool,
    /// The age of the oldest packet that the run left undelivered.
    oldest: u64,
    /// The words a cycle that the senders' links carry.
    pub capacity: f64,
}

impl Stats {
    pub fn new(scenario: &Scenario, hosts: usize, capacity: f64) -> Self {
        let Scenario { switch, traffic, run, .. } = scenario;
        let is_finite = traffic.is_finite();
        let cycles = if is_finite { UNLIMITED } else { run.cycles };
        let window = Window::new(Cycle(scenario.warmup()), cycles);
        let lanes = if run.model == Model::Switch { switch.lanes } else { 0 };
        Self {
            window,
            lanes: vec![Passage::new(window); lanes],
            cells: Passage::new(window),
            switch_latency: Summary::default(),
            unloaded_latency: 0,
            flows: Flows::new(hosts),
            counts: Counts::default(),
            matches: 0,
            overwhelmed: false,
            deadlock: None,
            survey: None,
            deliveries: Deliveries::default(),
            outcome: Outcome::default(),
            is_finite,
            oldest: 0,
            capacity,
        }
    }

    /// Notes a packet that the host `source` has created.
    #[inline(always)]
    pub fn create(&mut self, source: usize, packet: &Arrival) {
        self.lanes[packet.lane.index()].created.add_from(packet.created, packet.words.into());
        self.flows.between(source, packet.destination.into()).created += 1;
    }

    /// Notes a packet that is still undelivered at the end, at this age.
    pub fn leave_waiting(&mut self, age: u64) {
        self.oldest = self.oldest.max(age);
    }

    /// Notes a packet's way through a switch, and that its last word ends the next link at `last`.
    #[inline(always)]
    pub fn cross(&mut self, last: Cycle, words: u64, latency: u64) {
        self.matches += 1;
        if last < self.window.end() {
            self.counts.word_hops += words;
            if last >= self.window.start() {
                self.switch_latency.record(latency);
            }
        }
    }

    /// Ends the measured cycles early.
    pub fn end_by(&mut self, end: Cycle) {
        self.window.end_by(end);
        for Passage { created, delivered, .. } in self.lanes.iter_mut().chain([&mut self.cells]) {
            (created.window, delivered.window) = (self.window, self.window);
        }
    }

    /// Adds what another thread of the same run has recorded.
    pub fn merge(mut self, other: Self) -> Self {
        self.lanes = self.lanes.into_iter().zip(&other.lanes).map(|(a, b)| a.merge(b)).collect();
        self.switch_latency.merge(other.switch_latency);
        self.flows.merge(&other.flows);
        self.deliveries.merge(other.deliveries);
        self.counts += other.counts;
        self.matches += other.matches;
        self.leave_waiting(other.oldest);
        self
    }

    /// Whether nothing so far speaks against a steady run.
    pub fn seems_steady(&self) -> bool {
        !self.overwhelmed && status::judge(self, &self.whole()) == Status::Steady
    }

    fn whole(&self) -> Passage {
        self.lanes.iter().fold(self.cells.clone(), Passage::merge)
    }

    pub fn report(self) -> Report {
        let whole = self.whole();
        let status = match self.deadlock {
            Some(_) => Status::Deadlock,
            None if self.outcome.completion.is_some() => Status::Complete,
            None if self.is_finite => Status::Incomplete,
            None if self.overwhelmed => Status::Saturated,
            None => status::judge(&self, &whole),
        };
        let is_bounded = !matches!(status, Status::Saturated | Status::Deadlock);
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
            deadlock: self.deadlock,
            workload: self.outcome,
            survey: self.survey,
        }
    }

    /// A lane that the tables favour may keep up while the others saturate.
    fn report_lane(&self, lane: &Passage, all_are_bounded: bool) -> LaneReport {
        let is_bounded = all_are_bounded
            || self.deadlock.is_none() && status::judge(self, lane) == Status::Steady;
        LaneReport {
            offered: self.share(&lane.created),
            accepted: self.share(&lane.delivered),
            latency: is_bounded.then(|| lane.latency.report()).flatten(),
        }
    }

    fn share(&self, words: &Meter) -> f64 {
        words.total() as f64 / (self.window.cycles().max(1) as f64 * self.capacity)
    }
}
