//! Traffic that says what is sent when: timed flows, collectives and traces.

mod outcome;
mod plan;
mod queue_pair;
mod transfer;
mod worker;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use crosslane_fabric::Topology;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Cycle, SettingError};

pub use self::outcome::{Completion, FlowReport, MessageReport, Outcome, Timeline};
use self::plan::Plan;
pub(crate) use self::worker::Worker;
use super::Arrivals;

/// What a packet carries: a part of a transfer.
#[derive(Clone, Copy)]
struct Cargo {
    id: u32,
    payload: u16,
    /// Those of the whole transfer.
    bytes: u64,
    start: Cycle,
}

/// What the workers of a run share.
pub(crate) struct Workload {
    plan: Plan,
    /// It gives packets their sizes and addresses.
    arrivals: Arrivals,
    /// By host: the first transfer of each of its queue pairs.
    firsts: Vec<Vec<u32>>,
    /// By host and tag: what its packets on their way carry, which switches then need not move.
    /// A packet is entered before it can arrive, so threads change nothing.
    manifests: Vec<Mutex<HashMap<u32, Cargo>>>,
    /// That of the plan, if it comes to an end.
    extent: Option<(f64, Cycle)>,
    times_each_message: bool,
    seed: u64,
}

impl Workload {
    /// That of a checked scenario, unless its traffic is random.
    pub fn new(
        scenario: &Scenario,
        topology: &Topology,
        arrivals: &Arrivals,
        hosts_wait_until: Cycle,
        times_each_message: bool,
    ) -> Result<Option<Self>, SettingError> {
        let Some(plan) = Plan::new(scenario, topology, hosts_wait_until)? else { return Ok(None) };
        let mut firsts = vec![Vec::new(); topology.hosts.len()];
        plan.firsts().into_iter().for_each(|(host, id)| firsts[usize::from(host)].push(id));
        Ok(Some(Self {
            extent: scenario.traffic.is_finite().then(|| plan.extent()),
            plan,
            arrivals: arrivals.clone(),
            manifests: firsts.iter().map(|_| Mutex::default()).collect(),
            firsts,
            times_each_message,
            seed: scenario.run.seed,
        }))
    }

    /// Whether it comes to an end.
    pub fn is_finite(&self) -> bool {
        self.extent.is_some()
    }

    /// Roughly how much of a finite one is done, when `bytes` have arrived by `now`.
    pub fn share_done(&self, now: Cycle, bytes: u64) -> Option<f64> {
        let (all_bytes, last_stop) = self.extent?;
        let share = |done: u64, all: f64| if done as f64 >= all { 1.0 } else { done as f64 / all };
        Some(share(bytes, all_bytes).min(share(now.0, last_stop.0 as f64)))
    }

    /// The words a cycle that the links of the hosts that send can carry.
    pub fn capacity(&self) -> f64 {
        let senders = (0..self.firsts.len()).filter(|&host| !self.firsts[host].is_empty());
        senders.map(|host| self.arrivals.link(host)).sum()
    }

    fn manifest(&self, host: usize) -> MutexGuard<'_, HashMap<u32, Cargo>> {
        self.manifests[host].lock().expect("no worker has panicked")
    }
}
