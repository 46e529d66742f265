//! `crosslane study`: a few sweeps from scenario files, and what they say about a paper's claim.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Result, anyhow};
use clap::Args;
use crosslane_fabric::Fabric;
use itertools::{Itertools, chain};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Verdict, compare, shown};
use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::jobs::JobArgs;
use crate::output::{self, Output};
use crate::results::{Extras, Plan};
use crate::scenario_args::ScenarioArgs;
use crate::studies::{Conclusion, Name, Part};

const DEFAULT_FOLDER: &str = "crosslane-studies";
const JSON: &str = "study.json";
const PLOT: &str = "study.svg";

#[derive(Args)]
#[command(after_help = "Settings given here apply over each of the study's scenario files:\n  \
    crosslane study virtual-networks --seeds 3 --packet 512")]
pub struct Study {
    /// The experiment
    name: Name,
    /// The folder to write [default: crosslane-studies/NAME]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files there that were edited, or that crosslane did not write
    #[arg(long)]
    force: bool,
    /// Run your own copies of the study's scenario files, from this folder
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    jobs: JobArgs,
}

/// One scenario file of a study, ready to run.
struct Prepared {
    name: &'static str,
    /// A file that describes this very sweep.
    text: String,
    plan: Plan,
    folder: Folder,
}

impl Study {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let study = self.name.study();
        let default = || Path::new(DEFAULT_FOLDER).join(self.name.to_string());
        let folder =
            Folder { path: self.output.clone().unwrap_or_else(default), force: self.force };
        let prepare = |&(name, text)| self.prepare(name, text, study.extras, &folder, arbiters);
        let prepared: Vec<_> = study.scenarios.iter().map(prepare).try_collect()?;

        folder.reserve(&[JSON, PLOT])?;
        prepared.iter().try_for_each(|part| compare::reserve(&part.plan.results, &part.folder))?;
        let names = prepared.iter().map(|part| file_name(part.name)).collect_vec();
        let copies = names.iter().zip(&prepared).map(|(name, part)| (&**name, &*part.text));
        let mut files = shown(folder.write(&copies.collect_vec())?);

        let mut parts = Vec::new();
        for Prepared { name, plan, folder, .. } in prepared {
            let finished =
                self.jobs.execute(&plan.jobs, &folder, self.scenario.threads, arbiters)?;
            let results = plan.gather(&finished);
            compare::write(&results, &folder)?;
            files.extend(shown([folder.path]));
            parts.push(Part { name, results });
        }

        let failures = parts.iter().flat_map(|Part { name, results }| {
            let deadlocks = results.deadlocks().into_iter().map(|it| format!("deadlock: {it}"));
            chain(results.failures(), deadlocks).map(move |failure| format!("{name}: {failure}"))
        });
        let scenarios = parts.iter().map(|part| (part.name.into(), part.results.scenario()));
        let scenarios: Map<String, Value> = scenarios.collect();
        let conclusion = (study.conclude)(&parts)?;
        let outcome = Outcome { study: self.name, conclusion, failures: failures.collect() };
        let json = output::json(&outcome, &scenarios)?;
        files.extend(shown(folder.write(&[(JSON, &json), (PLOT, &outcome.conclusion.plot)])?));

        let verdict = if outcome.failures.is_empty() { Verdict::Sound } else { Verdict::Faulty };
        output.print(Findings { outcome, files }, scenarios)?;
        Ok(verdict)
    }

    fn prepare(
        &self,
        name: &'static str,
        built_in: &str,
        extras: Extras,
        parent: &Folder,
        arbiters: &Arbiters,
    ) -> Result<Prepared> {
        let path = self.from.clone().unwrap_or_default().join(file_name(name));
        let text = match self.from {
            None => built_in.into(),
            Some(_) => fs::read_to_string(&path).map_err(|error| {
                let fix = "name a folder with the scenario files that this study writes";
                anyhow!("--from: cannot read {}: {error}; {fix}", path.display())
            })?,
        };
        let mut settings = arbiters.settings();
        let alone = settings.file(&path.display().to_string(), &text)?.sweep();
        let sweep = self.scenario.over(settings)?.sweep()?;
        // A routing that is refused in the last file must not cost the runs of the first.
        sweep.points.iter().try_for_each(|point| Fabric::connected(point).map(drop))?;
        let is_unchanged = alone.is_ok_and(|alone| alone == sweep);
        let plan = Plan::new(sweep, extras)?;
        let text = if is_unchanged { text } else { toml::to_string(&plan.results.scenario())? };
        let folder = Folder { path: parent.path.join(name), force: parent.force };
        Ok(Prepared { name, text, plan, folder })
    }
}

fn file_name(part: &str) -> String {
    format!("{part}.toml")
}

#[derive(Serialize)]
struct Outcome {
    study: Name,
    #[serde(flatten)]
    conclusion: Conclusion,
    failures: Vec<String>,
}

#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    outcome: Outcome,
    files: Vec<String>,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.outcome.conclusion.text)?;
        for failure in &self.outcome.failures {
            writeln!(f, "failed: {failure}")?;
        }
        write!(f, "wrote {}", self.files.join(", "))
    }
}
