//! `crosslane sim`: one run of a model.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use comfy_table::CellAlignment::Right;
use crosslane_fabric::Fabric;
use crosslane_sim::observe::Observer;
use crosslane_sim::{
    Counts, LaneReport, Latency, Options, Report, Status, Sustained, SwitchLatency,
};
use crosslane_spec::scenario::{Model, Pattern, Scenario};
use itertools::{Itertools, chain};
use serde::Serialize;

use super::{Verdict, total_cycles};
use crate::arbiters::Arbiters;
use crate::deadlock;
use crate::draft::{MESSAGES, PAGE};
use crate::follow::{Follower, Journey};
use crate::outline::Outline;
use crate::output::{self, Output};
use crate::pcap::{Captured, PcapArgs};
use crate::report::run::Page;
use crate::scenario_args::{ScenarioArgs, threads_or_cores};
use crate::workload;

#[derive(Args)]
pub struct Sim {
    /// Also search for the highest load that the switch or the fabric keeps up with
    #[arg(long)]
    sustained: bool,
    /// Draw the fabric, with its links' use and stalls, as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Show the hops of a host's first packet, or its Nth; HOST is a name, or a number from 1
    #[arg(long, value_name = "HOST[:N]")]
    follow: Option<String>,
    /// Write when each message of a trace started and ended, as CSV
    #[arg(long, value_name = "FILE")]
    messages: Option<PathBuf>,
    #[command(flatten)]
    pcap: PcapArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Sim {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = &self.scenario.settings(arbiters)?.scenario()?;
        self.check_flags(scenario)?;
        let page = self.report.as_deref().map(|target| PAGE.reserve(target)).transpose()?;
        let times = self.messages.as_deref().map(|target| MESSAGES.reserve(target)).transpose()?;
        let fabric = &Fabric::connected(scenario)?;
        fabric.topology.warnings.iter().for_each(output::warn);
        let findings = self.find(scenario, fabric, arbiters)?;
        if let Some((draft, survey)) = page.zip(findings.report.survey.as_ref()) {
            let Findings { report, followed, .. } = &findings;
            let (topology, journey, facts) =
                (&fabric.topology, followed.as_ref(), &findings.facts());
            draft.keep_as(&Page { scenario, topology, report, survey, journey, facts }.html()?)?;
        }
        if let Some(draft) = times {
            draft.keep_as(&workload::message_csv(&findings.report.workload.messages))?;
        }
        let is_sound = !matches!(findings.report.status, Status::Deadlock | Status::Incomplete);
        let page = self.report.map(|target| target.display().to_string());
        output.print(Findings { page, ..findings }, scenario)?;
        Ok(if is_sound { Verdict::Sound } else { Verdict::Faulty })
    }

    fn check_flags(&self, scenario: &Scenario) -> Result<()> {
        for (flag, is_set) in [("report", self.report.is_some()), ("follow", self.follow.is_some())]
        {
            ensure!(
                !is_set || scenario.run.model == Model::Switch,
                "--{flag}: the slot model has no links; use --model switch, or leave out --{flag}"
            );
        }
        ensure!(
            self.messages.is_none() || scenario.traffic.pattern == Pattern::Trace,
            "--messages: only a trace lists its messages; add --trace, or leave out --messages"
        );
        if self.sustained {
            workload::check_load_matters(&scenario.traffic)?;
        }
        let place = |file: &Option<PathBuf>| std::path::absolute(file.as_ref()?).ok();
        ensure!(
            [&self.report, &self.pcap.pcap, &self.messages]
                .into_iter()
                .filter_map(place)
                .all_unique(),
            "two of --report, --pcap and --messages name the same file; give each its own"
        );
        Ok(())
    }

    fn find<'a>(
        &self,
        scenario: &'a Scenario,
        fabric: &Fabric,
        arbiters: &Arbiters,
    ) -> Result<Findings<'a>> {
        let threads = threads_or_cores(self.scenario.threads);
        let follower = self.follow.as_deref().map(|choice| Follower::new(choice, fabric));
        let mut follower = follower.transpose()?;
        let (report, capture) = self.pcap.around(|capture| {
            let bar = output::progress("simulating", total_cycles(scenario));
            let options = Options {
                fabric: Some(fabric),
                threads,
                progress: Some(&mut |done| bar.set_position(done)),
                capture,
                observer: follower.as_mut().map(|follower| follower as &mut dyn Observer),
                survey: self.report.is_some(),
                messages: self.messages.is_some(),
                ..Options::default()
            };
            arbiters.run(scenario, options)
        })?;
        let search = || arbiters.sustained_load(scenario, fabric, threads);
        Ok(Findings {
            report,
            sustained: self.sustained.then(search).transpose()?,
            followed: follower.map(|follower| follower.journey),
            capture,
            page: None,
            outline: Outline::of(fabric),
            scenario,
        })
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    sustained: Option<Sustained>,
    #[serde(skip_serializing_if = "Option::is_none")]
    followed: Option<Journey>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<Captured>,
    #[serde(rename = "report", skip_serializing_if = "Option::is_none")]
    page: Option<String>,
    #[serde(skip)]
    outline: Outline,
    #[serde(skip)]
    scenario: &'a Scenario,
}

impl Findings<'_> {
    fn setup(&self) -> Vec<(&str, String)> {
        let Scenario { switch, traffic, fabric, run, .. } = self.scenario;
        let crossbar = format!("{} queues, {}", switch.queues, switch.arbiter);
        let build = format!("{crossbar}, {} lanes, {} bits", switch.lanes, switch.width);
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
        match (self.scenario.run.model, self.outline.host_rate) {
            (Model::Switch, Some(rate)) => {
                format!("{share:.3} of line rate, {:.2} Gbit/s a host", gigabits * rate)
            }
            _ => format!("{share:.3} of line rate"),
        }
    }

    /// The figures in words, each with its name.
    fn facts(&self) -> Vec<(&str, String)> {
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
        rows.extend([
            ("measured", format!("{} {time}, after {}", report.cycles, self.scenario.warmup())),
            ("status", status.into()),
            ("offered", self.rate(report.offered)),
            ("accepted", self.rate(report.accepted)),
        ]);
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
        if report.lanes.len() > 1 {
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
