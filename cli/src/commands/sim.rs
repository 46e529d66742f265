//! `crosslane sim`: one run of a model.

use std::fmt;

use anyhow::Result;
use clap::Args;
use comfy_table::CellAlignment::Right;
use crosslane_sim::capture::Capture;
use crosslane_sim::{Counts, LaneReport, Latency, Report, Status, Sustained, SwitchLatency};
use crosslane_spec::scenario::{Model, Pattern, Scenario};
use itertools::chain;
use serde::Serialize;

use super::{Verdict, total_cycles};
use crate::arbiters::Arbiters;
use crate::output::{self, Output};
use crate::pcap::{Captured, PcapArgs};
use crate::scenario_args::ScenarioArgs;

#[derive(Args)]
pub struct Sim {
    /// Also search for the highest load that the switch keeps up with
    #[arg(long)]
    sustained: bool,
    #[command(flatten)]
    pcap: PcapArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Sim {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = self.scenario.settings(arbiters)?.scenario()?;
        let run = |scenario: &Scenario, capture: Option<&mut Capture>| {
            let bar = output::progress("simulating", total_cycles(scenario));
            arbiters.run_captured(scenario, capture, &mut |done| bar.set_position(done))
        };
        let (report, capture) = self.pcap.around(|capture| run(&scenario, capture))?;
        let search = || crosslane_sim::sustained_load(&scenario, &mut |trial| run(trial, None));
        let sustained = self.sustained.then(search).transpose()?;
        output.print(Findings { report, sustained, capture, scenario: &scenario }, &scenario)?;
        Ok(Verdict::Sound)
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    sustained: Option<Sustained>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<Captured>,
    #[serde(skip)]
    scenario: &'a Scenario,
}

impl Findings<'_> {
    fn setup(&self) -> [(&str, String); 2] {
        let Scenario { switch, traffic, run, .. } = self.scenario;
        let crossbar =
            format!("{} ports, {} queues, {}", switch.ports, switch.queues, switch.arbiter);
        let offer = self.offer();
        match run.model {
            Model::Slots => [("slot model", crossbar), ("traffic", offer)],
            Model::Switch => [
                ("switch", format!("{crossbar}, {} lanes, {} bits", switch.lanes, switch.width)),
                ("traffic", format!("{offer}, packets of {} bytes", traffic.packet)),
            ],
        }
    }

    fn offer(&self) -> String {
        let Scenario { switch, traffic, run, .. } = self.scenario;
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
        match self.scenario.run.model {
            Model::Slots => format!("{share:.3} of line rate"),
            Model::Switch => format!("{share:.3} of line rate, {gigabits:.2} Gbit/s a host"),
        }
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = &self.report;
        let (time, things) = match self.scenario.run.model {
            Model::Switch => ("cycles", "packets"),
            Model::Slots => ("slots", "cells"),
        };
        let status = match report.status {
            Status::Steady => "steady",
            Status::Saturated => "saturated: the backlog keeps growing, so latency has no bound",
            Status::Deadlock => "deadlock",
            Status::Inconclusive => "inconclusive: too short to tell; raise --cycles",
        };
        let mut rows = Vec::from(self.setup());
        rows.extend([
            ("measured", format!("{} {time}, after {}", report.cycles, self.scenario.run.warmup)),
            ("status", status.into()),
            ("offered", self.rate(report.offered)),
            ("accepted", self.rate(report.accepted)),
        ]);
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
        let rows = rows.iter().map(|(name, value)| [*name, value]);
        f.write_str(&output::columns().add_rows(rows).trim_fmt())?;
        if report.lanes.len() > 1 {
            write!(f, "\n\n{}", lane_table(report))?;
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
