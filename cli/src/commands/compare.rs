//! `crosslane compare`: a sweep on all cores.

use std::num::NonZeroUsize;
use std::{fmt, mem, thread};

use anyhow::{Context, Result};
use clap::Args;
use comfy_table::CellAlignment;
use crosslane_spec::scenario::{Scenario, Sweep};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use super::{FolderArgs, Verdict, shown, total_cycles};
use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::output::{self, Output};
use crate::report;
use crate::results::{Point, Results};
use crate::scenario_args::ScenarioArgs;

const CSV: &str = "results.csv";
const JSON: &str = "results.json";
const HTML: &str = "report.html";

#[derive(Args)]
#[command(after_help = "Commas separate values, and a range needs a step:\n  \
    crosslane compare -o out --model slots --arbiter islip:1,pim:4 --load 0.1..0.9:0.1")]
pub struct Compare {
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Compare {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let Sweep { keys, points } = self.scenario.settings(arbiters)?.sweep()?;
        let folder = Folder::from(self.folder);
        folder.reserve(&[CSV, JSON, HTML])?;

        let results = Results::new(keys, simulate(arbiters, points, self.scenario.threads)?);
        let scenario = results.scenario();
        let files = folder.write(&[
            (CSV, &results.csv()?),
            (JSON, &output::json(&results, &scenario)?),
            (HTML, &report::html(&results)?),
        ])?;
        output.print(Findings { results, files: shown(files) }, scenario)?;
        Ok(Verdict::Sound)
    }
}

fn simulate(
    arbiters: &Arbiters,
    scenarios: Vec<Scenario>,
    threads: Option<NonZeroUsize>,
) -> Result<Vec<Point>> {
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.min(scenarios.len()))
        .build()
        .context("--threads: cannot start so many; ask for fewer")?;
    let cycles = scenarios.iter().map(total_cycles).sum();
    let bar = output::progress(format!("{} points", scenarios.len()), cycles);
    let measure = |scenario: Scenario| {
        let mut counted = 0;
        let mut advance = |done| bar.inc(done - mem::replace(&mut counted, done));
        let report = arbiters.run(&scenario, &mut advance)?;
        Point::new(scenario, report)
    };
    // Points differ widely in cost, so each is a job of its own.
    pool.install(|| scenarios.into_par_iter().with_max_len(1).map(measure).collect())
}

#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    results: Results,
    files: Vec<String>,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.results.summary();
        let mut table = output::columns();
        table.set_header(summary.headings).add_rows(summary.rows);
        for column in table.column_iter_mut().skip(summary.first_figure) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        write!(f, "{}\n\nwrote {}", table.trim_fmt(), self.files.join(", "))
    }
}
