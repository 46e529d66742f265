//! `crosslane sim`: one run of a model.

use std::fmt;

use anyhow::Result;
use clap::Args;
use crosslane_sim::{Counts, Latency, Report, Status, SwitchLatency};
use crosslane_spec::scenario::{Model, Scenario};
use serde::Serialize;

use super::{Verdict, total_cycles};
use crate::arbiters::Arbiters;
use crate::output::{self, Output};
use crate::scenario_args::ScenarioArgs;

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Sim {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let scenario = self.scenario.settings(arbiters)?.scenario()?;
        let report = {
            let bar = output::progress("simulating", total_cycles(&scenario));
            arbiters.run(&scenario, &mut |done| bar.set_position(done))?
        };
        output.print(Findings { report, scenario: &scenario }, &scenario)?;
        Ok(Verdict::Sound)
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip)]
    scenario: &'a Scenario,
}

impl Findings<'_> {
    fn setup(&self) -> [(&str, String); 2] {
        let Scenario { switch, traffic, run, .. } = self.scenario;
        let crossbar =
            format!("{} ports, {} queues, {}", switch.ports, switch.queues, switch.arbiter);
        let offer = format!("{} at load {}", traffic.pattern, traffic.load);
        match run.model {
            Model::Slots => [("slot model", crossbar), ("traffic", offer)],
            Model::Switch => [
                ("switch", format!("{crossbar}, {} lanes, {} bits", switch.lanes, switch.width)),
                ("traffic", format!("{offer}, packets of {} bytes", traffic.packet)),
            ],
        }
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
        let Counts { injected, delivered, in_flight, dropped, marked, reordered, .. } =
            report.counts;
        let counts = format!(
            "{injected} injected, {delivered} delivered, {in_flight} in flight, \
             {dropped} dropped, {marked} marked, {reordered} reordered"
        );
        rows.push((things, counts));
        let rows = rows.iter().map(|(name, value)| [*name, value]);
        f.write_str(&output::columns().add_rows(rows).trim_fmt())
    }
}
