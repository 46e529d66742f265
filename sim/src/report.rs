//! What a run found. `docs/models.md` defines each figure.

use crosslane_fabric::Channel;
use serde::{Deserialize, Serialize};

use crate::survey::Survey;
use crate::traffic::Outcome;

/// Whether the switch kept up with its traffic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// The backlog did not grow.
    Steady,
    /// The backlog keeps growing.
    Saturated,
    /// The run is too short to tell.
    Inconclusive,
    /// Some lanes wait for each other for good, which ended the run.
    Deadlock,
    /// A finite workload came to its end, and all of it arrived.
    Complete,
    /// Some of it never did, since a switch dropped it or the run was stopped.
    Incomplete,
}

/// Lanes that can never send again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadlock {
    /// When it was recognised, counting from the start of the warm-up.
    pub cycle: u64,
    /// Each lacks credit because of packets that wait for the next, and the last for the first.
    pub lanes: Vec<Channel>,
}

/// Cycles from a packet's creation to the arrival of its last word, or slots that a cell waited.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Latency {
    /// The mean.
    pub mean: f64,
    /// The median, to three significant digits.
    pub p50: u64,
    /// The 90th percentile, likewise.
    pub p90: u64,
    /// The 99th.
    pub p99: u64,
    /// The 99.9th.
    pub p999: u64,
    /// The longest.
    pub max: u64,
}

/// Cycles from a packet's first word into a switch to its first word out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SwitchLatency {
    /// The shortest.
    pub min: u64,
    /// The mean.
    pub mean: f64,
}

/// The results of one run. They cover the measured cycles, unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Whether the switch kept up.
    pub status: Status,
    /// Words created, as a share of line rate for each host that sends.
    pub offered: f64,
    /// Words delivered, on the same scale.
    pub accepted: f64,
    /// None when saturated, or when nothing was delivered.
    pub latency: Option<Latency>,
    /// None in the slot model, or when nothing was delivered.
    pub switch_latency: Option<SwitchLatency>,
    /// Jain's index, over the flows, of the share that each got of what it had to send. None when
    /// nothing was delivered.
    pub fairness: Option<f64>,
    /// The longest latency, or the age of the oldest packet left undelivered if that is more.
    pub longest_wait: u64,
    /// The share of the whole run's matches that the starvation guard forced. None in the slot
    /// model, or when there were no matches.
    pub forced_share: Option<f64>,
    /// Measured cycles.
    pub cycles: u64,
    /// Totals over the whole run.
    #[serde(flatten)]
    pub counts: Counts,
    /// Each data lane's part, in order. The slot model has none.
    pub lanes: Vec<LaneReport>,
    /// What ended the run, if a deadlock did.
    pub deadlock: Option<Deadlock>,
    /// The completion times and flows of a workload.
    #[serde(flatten)]
    pub workload: Outcome,
    /// How the links were used, if that was asked for.
    #[serde(skip)]
    pub survey: Option<Survey>,
}

/// One lane's part of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaneReport {
    /// Its part of [`Report::offered`].
    pub offered: f64,
    /// Its part of [`Report::accepted`].
    pub accepted: f64,
    /// None when it delivered nothing, or when the run is saturated and this lane is not steady.
    pub latency: Option<Latency>,
}

/// Totals over a whole run, with its warm-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Packets whose first word reached their switch.
    pub injected: u64,
    /// Packets whose last word reached their destination.
    pub delivered: u64,
    /// Packets in a switch, or on their way out of one, at the end.
    pub in_flight: u64,
    /// Packets that a switch dropped.
    pub dropped: u64,
    /// Packets delivered with FECN set.
    pub marked: u64,
    /// Packets delivered after a later one of the same source, destination and SL.
    pub reordered: u64,
    /// Words, times the switches that each has crossed.
    pub word_hops: u64,
    /// Matches that the starvation guard forced.
    pub forced: u64,
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, more: Self) {
        self.injected += more.injected;
        self.delivered += more.delivered;
        self.in_flight += more.in_flight;
        self.dropped += more.dropped;
        self.marked += more.marked;
        self.reordered += more.reordered;
        self.word_hops += more.word_hops;
        self.forced += more.forced;
    }
}
