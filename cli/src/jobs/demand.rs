//! What each job is likely to take. That depends on its fabric, which is built to find out.

use anyhow::{Context, Result};
use bytesize::ByteSize;
use crosslane_fabric::Fabric;
use crosslane_spec::scenario::{Failures, Scenario, TopologyChoice};
use indexmap::{IndexMap, IndexSet};

use super::{Job, synth};
use crate::output;

/// About how many runs' work a search for the sustained load is.
const SEARCH_RUNS: u64 = 16;
/// The work of placing and routing one port.
const PORT_SYNTHESIS: u64 = 1_000_000;

#[derive(Clone, Copy, Default)]
pub struct Demand {
    /// A guess at its length, in the time that a model takes for a thousand cycles of one port.
    pub work: u64,
    /// The most that it may need.
    pub memory: ByteSize,
}

/// That of each job. Fails if a fabric cannot be routed, or does not suit its traffic.
pub fn of_each(jobs: &[Job]) -> Result<Vec<Demand>> {
    let mut alike: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, job) in jobs.iter().enumerate() {
        alike.entry(fabric_key(job.scenario())?).or_default().push(index);
    }
    let (mut demands, mut warnings) = (vec![Demand::default(); jobs.len()], IndexSet::new());
    for indices in alike.into_values() {
        let scenario = jobs[indices[0]].scenario();
        let fabric = Fabric::connected(scenario).with_context(|| fabric_name(scenario))?;
        warnings.extend(fabric.topology.warnings.iter().cloned());
        for index in indices {
            let Scenario { traffic, run, .. } = jobs[index].scenario();
            let suits = traffic.check_hosts(fabric.topology.hosts.len(), run.model);
            suits.with_context(|| fabric_name(scenario))?;
            demands[index] = Demand::of(&jobs[index], &fabric);
        }
    }
    warnings.iter().for_each(output::warn);
    Ok(demands)
}

impl Demand {
    fn of(job: &Job, fabric: &Fabric) -> Self {
        let scenario @ Scenario { run, .. } = job.scenario();
        let ports: usize = fabric.topology.switches.iter().map(|switch| switch.links.len()).sum();
        let runs = |count: u64| Self {
            work: count * (run.warmup + run.cycles).saturating_mul(ports as u64).div_ceil(1000),
            memory: ByteSize(crosslane_sim::memory_bound(scenario, fabric)),
        };
        match job {
            Job::Run(_) => runs(1),
            Job::Sustained(_) => runs(SEARCH_RUNS),
            Job::Synth(_) => Self { work: ports as u64 * PORT_SYNTHESIS, memory: synth::MEMORY },
        }
    }
}

/// The same for scenarios that have the same fabric.
fn fabric_key(scenario: &Scenario) -> Result<String> {
    Ok(serde_json::to_string(&(&scenario.switch, &scenario.fabric, drawn_from(scenario)))?)
}

fn fabric_name(scenario @ Scenario { fabric, .. }: &Scenario) -> String {
    let seed = drawn_from(scenario).map(|seed| format!(", seed {seed}")).unwrap_or_default();
    format!("topology {}, routing {}{seed}", fabric.topology, fabric.routing)
}

/// The seed of a fabric that is left to chance.
fn drawn_from(Scenario { fabric, run, .. }: &Scenario) -> Option<u64> {
    let is_random = matches!(fabric.topology, TopologyChoice::Random { .. });
    (is_random || fabric.failures != Failures::Count(0)).then(|| fabric.seed.unwrap_or(run.seed))
}
