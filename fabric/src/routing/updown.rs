//! Up*/down*, on one tree or on several, each in a virtual network with its own LIDs and lanes.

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

pub(super) fn route(
    topology: &mut Topology,
    switch: &SwitchConfig,
    trees: usize,
) -> Result<Routes, SettingError> {
    super::check_lanes(Routing::Updown(trees), trees, levels(switch).len().max(1))?;
    let lmc = trees.next_power_of_two().ilog2() as u8;
    if topology.hosts.iter().any(|host| host.lmc < lmc) {
        topology.assign_lids(lmc)?;
    }
    let graph = Graph::new(topology);
    let ranks = roots(&graph, trees).into_iter().map(|root| ranks(&graph, root)).collect_vec();
    let Paths { tables, networks } = paths::find(topology, &graph, &ranks, Spread::ByLoad);
    let addressing: Arc<dyn Addressing> = match trees {
        1 => Arc::new(AnyLane::new(topology, switch)),
        _ => Arc::new(Classes::new(topology, switch, trees, networks, Lids::OneEach)),
    };
    Ok(Routes { tables, addressing })
}

/// The most central switch, and then each time the one farthest from those before.
///
/// Only switches with many hosts are taken: a fat tree keeps all its shortest paths under a
/// leaf, whereas under a spine no other spine could be used.
fn roots(graph: &Graph, count: usize) -> Vec<usize> {
    let most_hosts = graph.hosts.iter().map(Vec::len).max().unwrap_or(0);
    let remoteness = |&switch: &usize| graph.distances(switch).into_iter().map(u64::from).sum();
    let candidates = graph.hosts.iter().positions(|hosts| 2 * hosts.len() >= most_hosts);
    let candidates = candidates.sorted_by_cached_key::<u64, _>(remoteness).collect_vec();
    let mut gaps = vec![UNREACHED; graph.switches()];
    let next_root = |_| {
        let root = *candidates.iter().rev().max_by_key(|&&switch| gaps[switch])?;
        gaps.iter_mut().zip(graph.distances(root)).for_each(|(gap, new)| *gap = new.min(*gap));
        Some(root)
    };
    (0..count).map_while(next_root).collect()
}

/// Ranks the switches by their distance from `root`. A part cut off from it gets its own.
fn ranks(graph: &Graph, root: usize) -> Ranks {
    let mut depths = graph.distances(root);
    while let Some(root) = depths.iter().position(|&depth| depth == UNREACHED) {
        depths.iter_mut().zip(graph.distances(root)).for_each(|(old, new)| *old = new.min(*old));
    }
    let rank = |(switch, depth)| depth as usize * graph.switches() + switch;
    Some(depths.into_iter().enumerate().map(rank).collect())
}
