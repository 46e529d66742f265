//! What came of a workload. `docs/traffic.md` defines each figure.

use crosslane_fabric::Topology;
use crosslane_spec::Cycle;
use serde::{Deserialize, Serialize};

use super::Workload;
use super::plan::{Plan, Replay};
use super::transfer::Transfer;
use crate::report::Latency;
use crate::stats::{Deliveries, FlowTally, Window};

/// What came of timed flows, a collective or a trace. Random traffic leaves it empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// None unless the workload came to its end, with nothing lost.
    pub completion: Option<Completion>,
    /// Each flow of a schedule, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flows: Vec<FlowReport>,
    /// Each message of a trace, in the order of the file, if that was asked for.
    #[serde(skip)]
    pub messages: Vec<MessageReport>,
}

/// How long a whole workload took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    /// The cycle in which the last word arrived.
    pub cycles: u64,
    /// The messages, or the flows that reached their size.
    pub messages: u64,
    /// The payload of all packets.
    pub bytes: u64,
    /// From each message's start to the arrival of its last word. None without messages.
    pub message_time: Option<Latency>,
}

/// What one flow got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowReport {
    /// Its sender's name.
    pub from: String,
    /// Its receiver's.
    pub to: String,
    /// The share of its sender's link that it asked for, over its time on and off.
    pub offered: f64,
    /// The share that arrived, over the measured cycles of its life. None if there were none.
    pub accepted: Option<f64>,
    /// The payload that arrived in the whole run.
    pub bytes: u64,
    /// Cycles from its start to the arrival of its last word, if it reached its size.
    pub completion: Option<u64>,
    /// What arrived when.
    pub timeline: Timeline,
}

/// A flow's throughput over a whole run, with its warm-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// The cycles of each interval but the last, which may be shorter.
    pub interval: u64,
    /// The share of the sender's link that arrived in each.
    pub accepted: Vec<f64>,
}

/// What became of a message of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageReport {
    /// Its line in the file.
    pub line: u32,
    /// Its sender, counting from 1.
    pub from: u16,
    /// Its receiver.
    pub to: u16,
    /// Its payload.
    pub bytes: u64,
    /// The cycle of its time.
    pub start: u64,
    /// The cycle in which its last word arrived, if all of it did.
    pub end: Option<u64>,
}

impl Workload {
    /// What came of a run whose workers have finished.
    pub fn outcome(&self, mut got: Deliveries, window: Window, topology: &Topology) -> Outcome {
        let has_all_arrived = (0..self.manifests.len()).all(|host| self.manifest(host).is_empty());
        let is_complete = self.is_finite() && has_all_arrived && !got.is_cut_short;
        let mut outcome =
            Outcome { completion: is_complete.then(|| got.completion()), ..Outcome::default() };
        match &self.plan {
            Plan::Flows(flows) => outcome.flows.extend(flows.iter().map(|flow| {
                let tally = got.flows.remove(&flow.id).unwrap_or_default();
                self.report_flow(flow, tally, window, topology)
            })),
            Plan::Trace(replay) if self.times_each_message => {
                outcome.messages = report_messages(replay, &got.ends);
            }
            Plan::Trace(_) | Plan::Collective(_) => {}
        }
        outcome
    }

    fn report_flow(
        &self,
        flow: &Transfer,
        tally: FlowTally,
        window: Window,
        topology: &Topology,
    ) -> FlowReport {
        let [from, to] =
            [flow.from, flow.to].map(|at| topology.hosts[usize::from(at)].name.clone());
        let link = self.arrivals.link(flow.from.into());
        let is_whole = tally.bytes == flow.bytes;
        let end = if is_whole { tally.last + 1 } else { flow.stop.max(tally.last + 1) };
        let cycles = window.overlap(flow.start..end);
        FlowReport {
            from,
            to,
            offered: flow.rate * (flow.on as f64 / (flow.on + flow.off) as f64),
            accepted: (cycles > 0).then(|| tally.words as f64 / (cycles as f64 * link)),
            bytes: tally.bytes,
            completion: is_whole.then(|| tally.last - flow.start),
            timeline: tally.timeline(window.end(), link),
        }
    }
}

fn report_messages(replay: &Replay, ends: &[(u32, Cycle)]) -> Vec<MessageReport> {
    let mut messages = Vec::from_iter(replay.trace.messages.iter().zip(0..).map(|(row, id)| {
        let Transfer { from, to, bytes, start, .. } = replay.message(id);
        MessageReport {
            line: row.line,
            from: from + 1,
            to: to + 1,
            bytes,
            start: start.0,
            end: None,
        }
    }));
    ends.iter().for_each(|&(id, end)| messages[id as usize].end = Some(end.0));
    messages
}
