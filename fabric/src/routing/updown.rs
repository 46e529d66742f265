//! Up*/down*, on one tree or on several, each in a virtual network with its own LIDs and lanes.

use std::iter;
use std::sync::Arc;

use crosslane_spec::scenario::Routing;
use crosslane_spec::{SettingError, SwitchConfig};
use itertools::Itertools;

use super::classes::{Classes, Lids};
use super::graph::{Graph, UNREACHED};
use super::paths::{self, Paths, Spread};
use super::ways::Ranks;
use crate::addressing::levels;
use crate::{Addressing, AnyLane, Routes, Topology};

/// The most choices of roots that are tried.
const MOST_TRIALS: usize = 8;
/// A large fabric tries fewer, so as to look at no more hops than this.
const TRIAL_STEPS: usize = 200_000_000;

pub(super) fn route(
    topology: &mut Topology,
    switch: &SwitchConfig,
    trees: usize,
) -> Result<Routes, SettingError> {
    super::check_lanes(Routing::Updown(trees), trees, levels(switch).len().max(1), switch)?;
    let lmc = trees.next_power_of_two().ilog2() as u8;
    if topology.hosts.iter().any(|host| host.lmc < lmc) {
        topology.assign_lids(lmc)?;
    }
    let Paths { tables, networks, .. } = best_paths(topology, &Graph::new(topology), trees);
    let addressing: Arc<dyn Addressing> = match trees {
        1 => Arc::new(AnyLane::new(topology, switch)),
        _ => Arc::new(Classes::new(topology, switch, trees, networks, Lids::OneEach)),
    };
    Ok(Routes { tables, addressing })
}

/// Tries first roots from the centre to the rim, and keeps the paths whose busiest link has least.
fn best_paths(topology: &Topology, graph: &Graph, trees: usize) -> Paths {
    let candidates = candidates(graph);
    let steps = trees * topology.hosts.len() * graph.hops.len();
    let trials = (TRIAL_STEPS / steps.max(1)).clamp(1, MOST_TRIALS);
    let places = (0..trials).map(|trial| trial * (candidates.len() - 1) / (trials - 1).max(1));
    let tried = places.dedup().map(|place| {
        let ranks = roots(graph, &candidates, candidates[place]).map(|root| ranks(graph, root));
        paths::find(topology, graph, &ranks.take(trees).collect_vec(), Spread::ByLoad)
    });
    tried.min_by(|one, other| one.peak.total_cmp(&other.peak)).expect("there is a trial")
}

/// The switches that may be roots, the most central first. They are those with many hosts: a fat
/// tree keeps all its shortest paths under a leaf, whereas under a spine no other could be used.
fn candidates(graph: &Graph) -> Vec<usize> {
    let most_hosts = graph.hosts.iter().map(Vec::len).max().unwrap_or(0);
    let remoteness = |&switch: &usize| graph.distances(switch).into_iter().map(u64::from).sum();
    let candidates = graph.hosts.iter().positions(|hosts| 2 * hosts.len() >= most_hosts);
    candidates.sorted_by_cached_key::<u64, _>(remoteness).collect()
}

/// `first`, and then each time the candidate that is farthest from those before.
fn roots(graph: &Graph, candidates: &[usize], first: usize) -> impl Iterator<Item = usize> {
    let mut gaps = vec![UNREACHED; graph.switches()];
    iter::successors(Some(first), move |&root| {
        bring_nearer(&mut gaps, graph, root);
        candidates.iter().copied().rev().max_by_key(|&switch| gaps[switch])
    })
}

/// Lowers each of `distances` to that from `root`.
fn bring_nearer(distances: &mut [u32], graph: &Graph, root: usize) {
    distances.iter_mut().zip(graph.distances(root)).for_each(|(old, new)| *old = new.min(*old));
}

/// Ranks the switches by their distance from `root`. A part cut off from it gets its own.
fn ranks(graph: &Graph, root: usize) -> Ranks {
    let mut depths = graph.distances(root);
    while let Some(root) = depths.iter().position(|&depth| depth == UNREACHED) {
        bring_nearer(&mut depths, graph, root);
    }
    let rank = |(switch, depth)| depth as usize * graph.switches() + switch;
    Some(depths.into_iter().enumerate().map(rank).collect())
}
