//! What one run found, as JSON and in words.

use std::fmt;

use comfy_table::CellAlignment::Right;
use crosslane_sim::{Counts, LaneReport, Latency, Report, Status, Sustained, SwitchLatency};
use crosslane_spec::scenario::{Model, Pattern, Scenario, TopologyChoice};
use itertools::chain;
use serde::Serialize;

use crate::follow::Journey;
use crate::outline::Outline;
use crate::pcap::Captured;
use crate::{deadlock, output, workload};

#[derive(Serialize)]
pub struct Findings<'a> {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sustained: Option<Sustained>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub followed: Option<Journey>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Captured>,
    #[serde(rename = "report", skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip)]
    pub outline: Outline,
    #[serde(skip)]
    pub scenario: &'a Scenario,
}

impl Findings<'_> {
    fn setup(&self) -> Vec<(&str, String)> {
        let Scenario { switch, traffic, fabric, run, .. } = self.scenario;
        let crossbar = format!("{} queues, {}", switch.queues, switch.arbiter);
        let lanes = crate::output::counted(switch.lanes, "lane", "lanes");
        let build = format!("{crossbar}, {lanes}, {} bits", switch.width);
        let offer = self.offer();
        let packets = ("traffic", format!("{offer}, packets of {} bytes", traffic.packet));
        let with_ports = |rest| format!("{} ports, {rest}", switch.ports);
        match run.model {
            Model::Slots => vec![("slot model", with_ports(crossbar)), ("traffic", offer)],
            Model::Switch if fabric.is_one_switch() => vec![("switch", with_ports(build)), packets],
            Model::Switch => vec![
                ("fabric", format!("{}: {}", fabric.topology, self.outline)),
                ("routing", self.outline.routing.clone()),
                ("switches", build),
                packets,
            ],
        }
    }

    fn offer(&self) -> String {
        let Scenario { switch, traffic, run, .. } = self.scenario;
        if let Some(workload) = workload::describe(traffic) {
            return workload;
        }
        let pattern = match traffic.matrix.as_ref().filter(|_| traffic.pattern == Pattern::Matrix) {
            Some(matrix) => {
                let to_self = (0..switch.ports).any(|host| matrix.rate(host, host) > 0.0);
                let cut = to_self && run.model == Model::Switch;
                let note = if cut { " without its diagonal" } else { "" };
                format!("{}{note}, the busiest input", matrix.file)
            }
            None => traffic.pattern.to_string(),
        };
        let burst = traffic.mean_burst();
        let bursts = if burst > 1.0 { format!(", mean burst {burst}") } else { String::new() };
        format!("{pattern} at load {}{bursts}", traffic.load)
    }

    fn search(&self, found: Sustained) -> [(&str, String); 2] {
        let Sustained { load, limit, saturated, overload_throughput } = found;
        let above = match limit {
            None => String::new(),
            Some(limit) if saturated == Some(limit) => format!("; saturated at {limit:.3}"),
            Some(limit) => format!("; too short to tell at {limit:.3}, so raise --cycles"),
        };
        [
            ("sustained load", format!("{load:.3}{above}")),
            ("accepted at load 1", self.rate(overload_throughput)),
        ]
    }

    fn rate(&self, share: f64) -> String {
        let switch = &self.scenario.switch;
        let gigabits = share * switch.width as f64 * switch.clock_mhz / 1000.0;
        let is_from_file = matches!(self.scenario.fabric.topology, TopologyChoice::File(_));
        match (self.scenario.run.model, self.outline.host_rate) {
            // A cluster's links have speeds of their own, which the model's clock does not follow.
            (Model::Switch, Some(rate)) if !is_from_file => {
                format!("{share:.3} of line rate, {:.2} Gbit/s a host", gigabits * rate)
            }
            _ => format!("{share:.3} of line rate"),
        }
    }

    /// The figures in words, each with its name.
    pub fn facts(&self) -> Vec<(&str, String)> {
        let report = &self.report;
        let (time, things) = match self.scenario.run.model {
            Model::Switch => ("cycles", "packets"),
            Model::Slots => ("slots", "cells"),
        };
        let status = match report.status {
            Status::Steady => "steady",
            Status::Saturated => "saturated: the backlog keeps growing, so latency has no bound",
            Status::Deadlock => "deadlock: some lanes can never send again, which ended the run",
            Status::Inconclusive => "inconclusive: too short to tell; raise --cycles",
            Status::Complete => "complete",
            Status::Incomplete => "incomplete: packets were dropped, so some of it never arrived",
        };
        let mut rows = self.setup();
        let measured = match report.cycles {
            0 => "nothing, as the run ended in its warm-up; --warmup 0 measures that too".into(),
            cycles => format!("{cycles} {time}, after {}", self.scenario.warmup()),
        };
        rows.extend([("measured", measured), ("status", status.into())]);
        if report.cycles > 0 {
            rows.push(("offered", self.rate(report.offered)));
            rows.push(("accepted", self.rate(report.accepted)));
        }
        let completion = report.workload.completion.into_iter();
        rows.extend(completion.flat_map(|done| workload::facts(done, self.scenario)));
        rows.extend(report.latency.map(|Latency { mean, p50, p90, p99, p999, max }| {
            let percentiles = format!("p50 {p50}, p90 {p90}, p99 {p99}, p99.9 {p999}");
            ("latency", format!("mean {mean:.2}, {percentiles}, max {max} {time}"))
        }));
        rows.extend(report.switch_latency.map(|SwitchLatency { min, mean }| {
            ("switch latency", format!("min {min}, mean {mean:.2} {time}"))
        }));
        rows.push(("longest wait", format!("{} {time}", report.longest_wait)));
        rows.extend(
            report.fairness.map(|index| ("fairness", format!("{index:.4} by Jain's index"))),
        );
        rows.extend(report.forced_share.map(|share| {
            ("forced matches", format!("{}, or {:.2}%", report.counts.forced, 100.0 * share))
        }));
        let Counts { injected, delivered, in_flight, dropped, marked, reordered, .. } =
            report.counts;
        let counts = format!(
            "{injected} injected, {delivered} delivered, {in_flight} in flight, \
             {dropped} dropped, {marked} marked, {reordered} reordered"
        );
        rows.push((things, counts));
        rows.extend(self.sustained.into_iter().flat_map(|found| self.search(found)));
        rows.extend(self.capture.iter().map(|Captured { file, packets }| {
            ("captured", format!("{packets} packets in {file}"))
        }));
        rows.extend(self.page.iter().map(|file| ("report", file.clone())));
        rows
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (report, facts) = (&self.report, self.facts());
        let rows = facts.iter().map(|(name, value)| [*name, value]);
        f.write_str(&output::columns().add_rows(rows).trim_fmt())?;
        if report.lanes.len() > 1 && report.cycles > 0 {
            write!(f, "\n\n{}", lane_table(report))?;
        }
        if !report.workload.flows.is_empty() {
            write!(f, "\n\n{}", workload::flow_table(&report.workload.flows))?;
        }
        if let Some(journey) = &self.followed {
            write!(f, "\n\n{journey}")?;
        }
        if let Some(found) = &report.deadlock {
            write!(f, "\n\n Deadlock by cycle {}. {}", found.cycle, deadlock::CAPTION)?;
            write!(f, "\n{}", deadlock::table(found))?;
        }
        Ok(())
    }
}

fn lane_table(report: &Report) -> String {
    let mut table = output::columns();
    table.set_header(["lane", "offered", "accepted", "share", "latency", "p50", "p99", "max"]);
    for (lane, &LaneReport { offered, accepted, latency }) in report.lanes.iter().enumerate() {
        let share = if accepted > 0.0 { 100.0 * accepted / report.accepted } else { 0.0 };
        let rates = [format!("{offered:.3}"), format!("{accepted:.3}"), format!("{share:.1}%")];
        let times = match latency {
            Some(Latency { mean, p50, p99, max, .. }) => {
                [format!("{mean:.2}"), p50.to_string(), p99.to_string(), max.to_string()]
            }
            None => ["-"; 4].map(String::from),
        };
        table.add_row(chain![[lane.to_string()], rates, times]);
    }
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(Right));
    table.trim_fmt()
}
