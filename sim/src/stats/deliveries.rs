//! The messages and flows of a workload, as they arrive.

use std::collections::HashMap;

use crosslane_spec::Cycle;

use super::durations::Distribution;
use super::{Series, Window};
use crate::traffic::{Completion, Timeline};

pub(crate) struct Deliveries {
    /// When the latest word arrived.
    pub last: Cycle,
    pub bytes: u64,
    message_times: Distribution,
    /// By id. One host receives all of a flow, so one thread has its tally.
    pub flows: HashMap<u32, FlowTally>,
    /// The ids of messages, and when each was whole.
    pub ends: Vec<(u32, Cycle)>,
    /// Some host had more to send when the run ended.
    pub is_cut_short: bool,
}

#[derive(Default)]
pub(crate) struct FlowTally {
    /// In the measured cycles.
    pub words: u64,
    pub bytes: u64,
    pub last: Cycle,
    /// Words.
    timeline: Series<250, 64>,
}

impl Default for Deliveries {
    fn default() -> Self {
        let (last, bytes, flows, ends, is_cut_short) = Default::default();
        Self { last, bytes, message_times: Distribution::new(), flows, ends, is_cut_short }
    }
}

impl Deliveries {
    pub fn note_packet(&mut self, last: Cycle, payload: u16) {
        self.last = self.last.max(last);
        self.bytes += u64::from(payload);
    }

    /// Notes that the same packet is a flow's.
    pub fn note_flow(&mut self, id: u32, last: Cycle, words: u64, payload: u16, window: Window) {
        let (flow, end) = (self.flows.entry(id).or_default(), last.0 + 1);
        flow.words += window.overlap(Cycle(end - words)..Cycle(end));
        flow.bytes += u64::from(payload);
        flow.last = last;
        flow.timeline.add(Cycle(end - words)..Cycle(end), 1);
    }

    pub fn note_message(&mut self, cycles: u64) {
        self.message_times.record(cycles);
    }

    pub fn merge(&mut self, other: Self) {
        self.last = self.last.max(other.last);
        self.bytes += other.bytes;
        self.message_times.merge(&other.message_times);
        self.flows.extend(other.flows);
        self.ends.extend(other.ends);
        self.is_cut_short |= other.is_cut_short;
    }

    pub fn completion(&self) -> Completion {
        Completion {
            cycles: self.last.0,
            messages: self.message_times.summary().count,
            bytes: self.bytes,
            message_time: self.message_times.report(),
        }
    }
}

impl FlowTally {
    /// Up to `end`, in shares of a link of this rate.
    pub fn timeline(self, end: Cycle, link: f64) -> Timeline {
        let (interval, means) = self.timeline.means(end);
        Timeline { interval, accepted: means.into_iter().map(|(_, words)| words / link).collect() }
    }
}
