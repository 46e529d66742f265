//! `crosslane compare`: a sweep, its tables and its report.

use std::fmt;

use anyhow::Result;
use clap::Args;
use itertools::{Itertools, chain};
use serde::Serialize;

use super::{FolderArgs, Verdict, shown};
use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::jobs::JobArgs;
use crate::output::{self, Output};
use crate::report;
use crate::results::{Extras, Plan, Results};
use crate::scenario_args::ScenarioArgs;

const POINTS: &str = "results.csv";
const CAPACITY: &str = "capacity.csv";
const JSON: &str = "results.json";
const TOP: &str = "verilog.top";

#[derive(Args)]
#[command(after_help = "Commas separate values, and a range needs a step:\n  \
    crosslane compare -o out --model slots --arbiter islip:1,pim:4 --load 0.1..0.9:0.1")]
pub struct Compare {
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    jobs: JobArgs,
}

impl Compare {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let mut settings = self.scenario.settings(arbiters)?;
        if self.extras.synth && !settings.has(TOP) {
            settings.set(TOP, "arbiter")?;
        }
        let plan = Plan::new(settings.sweep()?, self.extras)?;
        let folder = Folder::from(self.folder);
        reserve(&plan.results, &folder)?;

        let finished = self.jobs.execute(&plan.jobs, &folder, self.scenario.threads, arbiters)?;
        let reused = plan.reused_points(&finished);
        let jobs = Jobs { total: plan.jobs.len(), reused: finished.reused };
        let results = plan.gather(&finished);
        let files = write(&results, &folder)?;

        let is_incomplete =
            results.points.rows.iter().any(|row| row.text("status") == Some("incomplete"));
        let (failures, deadlocks) = (results.failures(), results.deadlocks());
        let (is_sound, scenario) =
            (failures.is_empty() && deadlocks.is_empty() && !is_incomplete, results.scenario());
        let verdict = if is_sound { Verdict::Sound } else { Verdict::Faulty };
        output.print(Findings { results, failures, deadlocks, reused, jobs, files }, scenario)?;
        Ok(verdict)
    }
}

pub(super) fn reserve(results: &Results, folder: &Folder) -> Result<()> {
    let pages = report::names(results);
    let names = chain![[POINTS, CAPACITY, JSON], pages.iter().map(String::as_str)];
    folder.reserve(&names.collect_vec())
}

pub(super) fn write(results: &Results, folder: &Folder) -> Result<Vec<String>> {
    let mut files = vec![
        (POINTS.into(), results.points.csv()?),
        (CAPACITY.into(), results.capacity.csv()?),
        (JSON.into(), output::json(results, results.scenario())?),
    ];
    files.extend(report::files(results)?);
    let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect_vec();
    let written = folder.write(&files)?;
    folder.prune(report::PLOTS, &files)?;
    Ok(shown(written))
}

/// The results, and what is true only of this run and so is in none of its files.
#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    results: Results,
    failures: Vec<String>,
    deadlocks: Vec<String>,
    /// Points that needed no new run.
    reused: usize,
    jobs: Jobs,
    files: Vec<String>,
}

#[derive(Serialize)]
struct Jobs {
    total: usize,
    reused: usize,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { results, failures, deadlocks, reused, jobs, files } = self;
        let Results { points, capacity, .. } = results;
        writeln!(f, "{}\n\n{}\n", points.summary(), capacity.summary())?;
        for failure in failures {
            writeln!(f, "failed: {failure}")?;
        }
        for deadlock in deadlocks {
            writeln!(f, "deadlock: {deadlock}")?;
        }
        let total = points.rows.len();
        writeln!(f, "reused {reused} of {total} points, {} of {} jobs", jobs.reused, jobs.total)?;
        let (plots, others): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| file.ends_with(".svg"));
        write!(f, "wrote {} and {} plots", others.iter().join(", "), plots.len())
    }
}
