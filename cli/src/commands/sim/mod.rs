//! `crosslane sim`: one run of a model.

mod findings;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use crosslane_fabric::Fabric;
use crosslane_sim::observe::Observer;
use crosslane_sim::{Options, Status};
use crosslane_spec::scenario::{Model, Pattern, Scenario};
use itertools::Itertools;

use super::{Verdict, total_cycles};
use crate::arbiters::Arbiters;
use crate::draft::{MESSAGES, PAGE};
use crate::follow::Follower;
use crate::outline::Outline;
use crate::output::{self, Output};
use crate::pcap::PcapArgs;
use crate::report::run::Page;
use crate::scenario_args::{ScenarioArgs, threads_or_cores};
use crate::workload;
use findings::Findings;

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
