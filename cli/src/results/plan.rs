//! The jobs that a sweep needs, and the results that their findings make.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use anyhow::Result;
use clap::Args;
use crosslane_spec::scenario::{Pattern, Run, Scenario, Sweep, Traffic, Verilog};
use crosslane_spec::timing::Timing;
use itertools::{Itertools, chain};
use serde_json::{Map, Value, json};

use super::pool::{self, Field};
use super::{FORMAT, LOAD, Results, Row, Table, design};
use crate::jobs::{Finding, Finished, Job};
use crate::workload;

/// The load at which throughput under overload is measured.
const OVERLOAD: f64 = 1.0;

/// What is measured beyond the points.
#[derive(Args, Clone, Copy)]
pub struct Extras {
    /// Search for the highest load that each combination sustains
    #[arg(long)]
    pub sustained: bool,
    /// Measure LUTs and Fmax on the ECP5: of each arbiter alone, unless --top is switch
    #[arg(long)]
    pub synth: bool,
}

/// For each seed of a row, the places in the list of the jobs that measure it.
type Sources = Vec<Vec<usize>>;

pub struct Plan {
    /// The rows, which have no figures until they are gathered.
    pub results: Results,
    /// No two are alike.
    pub jobs: Vec<Job>,
    points: Vec<Sources>,
    capacity: Vec<Sources>,
}

impl Plan {
    /// Fails if a run or a design that the sweep implies is not valid.
    pub fn new(Sweep { keys, points }: Sweep, extras: Extras) -> Result<Self> {
        if extras.sustained {
            points.iter().try_for_each(|point| workload::check_load_matters(&point.traffic))?;
        }
        let overloaded = points.iter().cloned().update(|point| point.traffic.load = OVERLOAD);
        let overloaded = overloaded.unique_by(Scenario::to_toml).collect_vec();
        let mut list = List::default();
        let point_sources = points.iter().map(|point| list.runs(point)).collect();
        let capacity_sources =
            overloaded.iter().map(|row| list.limits(row, extras)).try_collect()?;

        let rows = |scenarios: Vec<Scenario>| scenarios.into_iter().map(Row::new).collect();
        let if_asked = |asked, fields| if asked { fields } else { &[] as &[Field] };
        let has_flows = points.iter().any(|point| point.traffic.pattern == Pattern::Schedule);
        let fields = [&pool::point(), if_asked(has_flows, pool::FLOWS)].concat();
        let points = Table { keys: keys.clone(), fields, rows: rows(points) };
        let sustained = if_asked(extras.sustained, pool::SUSTAINED);
        let capacity = Table {
            keys: keys.iter().copied().filter(|&key| key != LOAD).collect(),
            fields: [pool::OVERLOAD, sustained, if_asked(extras.synth, pool::COST)].concat(),
            rows: rows(overloaded),
        };
        Ok(Self {
            results: Results { format: FORMAT, swept: keys, points, capacity, extras },
            jobs: list.jobs,
            points: point_sources,
            capacity: capacity_sources,
        })
    }

    /// How many points needed no new run.
    pub fn reused_points(&self, finished: &Finished) -> usize {
        let kept =
            |sources: &&Sources| sources.iter().flatten().all(|&job| finished.was_reused[job]);
        self.points.iter().filter(kept).count()
    }

    pub fn gather(self, finished: &Finished) -> Results {
        let mut results = self.results;
        results.points.fill(&self.points, |job| match &finished.findings[job] {
            Ok(Finding::Run(report)) => json!(report),
            Ok(_) => unreachable!("a point is only run"),
            Err(error) => json!({ "status": "failed", "error": error }),
        });
        results.capacity.fill(&self.capacity, |job| match &finished.findings[job] {
            Ok(Finding::Run(report)) if report.deadlock.is_some() => {
                json!({ "deadlock": report.deadlock })
            }
            Ok(Finding::Run(report)) => json!({ "overload_throughput": report.accepted, "overload_fairness": report.fairness }),
            Ok(Finding::Sustained(found)) => json!({
                "sustained_load": found.load,
                "unsteady_load": found.limit,
                "saturated_load": found.saturated,
            }),
            Ok(Finding::Synth(cost)) => json!(cost),
            Err(error) => json!({ "error": error }),
        });
        if results.extras.synth {
            for row in &mut results.capacity.rows {
                match design::obstacle(&row.scenario) {
                    Some(reason) => row.figures["no_hardware"] = reason.into(),
                    None => {
                        row.figures["round_cycles"] = Timing::of(&row.scenario.switch).round.into()
                    }
                }
            }
        }
        results
    }
}

impl Table {
    /// Pools into each row the `figures` of its jobs, and keeps each seed's own if it has several.
    fn fill(&mut self, sources: &[Sources], figures: impl Fn(usize) -> Value) {
        let of_job = |&job: &usize| figures(job).as_object().cloned().unwrap_or_default();
        for (row, sources) in self.rows.iter_mut().zip(sources) {
            let of_seed = |(seed, jobs): (u64, &Vec<usize>)| {
                let figures = chain![[("seed".into(), seed.into())], jobs.iter().flat_map(of_job)];
                Value::Object(Map::from_iter(figures))
            };
            let seeds = (row.scenario.run.seed..).zip(sources).map(of_seed).collect_vec();
            row.figures = pool::pool(&self.fields, &seeds);
            if let Some(error) = first_error(&seeds) {
                row.figures["error"] = error.into();
            }
            if seeds.len() > 1 {
                row.figures["seeds"] = seeds.into();
            }
        }
    }
}

/// With its seed, unless every seed had the same.
fn first_error(seeds: &[Value]) -> Option<String> {
    let (seed, error) =
        seeds.iter().find_map(|seed| Some((&seed["seed"], seed["error"].as_str()?)))?;
    let is_common = seeds.iter().all(|other| other["error"] == error);
    Some(if is_common { error.into() } else { format!("seed {seed}: {error}") })
}

/// Jobs, each listed once however many rows need it.
#[derive(Default)]
struct List {
    jobs: Vec<Job>,
    places: HashMap<(Discriminant<Job>, String), usize>,
}

impl List {
    fn add(&mut self, kind: fn(Scenario) -> Job, scenario: Scenario) -> usize {
        let (text, job) = (scenario.to_toml(), kind(scenario));
        *self.places.entry((discriminant(&job), text)).or_insert_with(|| {
            self.jobs.push(job);
            self.jobs.len() - 1
        })
    }

    fn runs(&mut self, point: &Scenario) -> Sources {
        each_seed(point).map(|seed| vec![self.add(Job::Run, seed)]).collect()
    }

    fn limits(&mut self, overloaded: &Scenario, extras: Extras) -> Result<Sources> {
        overloaded.check()?;
        let design = if extras.synth { design::of(overloaded)? } else { None };
        let cost = design.map(|design| self.add(Job::Synth, design));
        let jobs = |seed: Scenario| {
            let search = extras.sustained.then(|| self.add(Job::Sustained, seed.clone()));
            chain![[self.add(Job::Run, seed)], search, cost].collect()
        };
        Ok(each_seed(overloaded).map(jobs).collect())
    }
}

/// A row's runs. They are the same jobs when more seeds are asked for, or `--synth`.
pub fn each_seed(row: &Scenario) -> impl Iterator<Item = Scenario> {
    // Messages know no load, so a point and its overload are one job.
    let load = if row.traffic.pattern.sends_messages() { OVERLOAD } else { row.traffic.load };
    (row.run.seed..row.run.seed + row.run.seeds).map(move |seed| Scenario {
        traffic: Traffic { load, ..row.traffic.clone() },
        run: Run { seed, seeds: 1, ..row.run.clone() },
        verilog: Verilog::default(),
        ..row.clone()
    })
}
