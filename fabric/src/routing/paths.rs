//! Routes any graph over one or more virtual networks, a destination at a time. Among equally
//! short paths a packet takes the one that the destinations before it have loaded least.

use crosslane_spec::Lid;
use crosslane_spec::tables::{NO_ROUTE, Tables};
use itertools::Itertools;

use super::graph::Graph;
use super::regular::OWN;
use super::ways::{Ranks, Ways};
use crate::Topology;

/// How a switch chooses among equally short paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    ByLoad,
    LowestPort,
}

pub(super) struct Paths {
    pub tables: Vec<Tables>,
    /// With several networks, by destination host and source switch: the one to take.
    pub networks: Vec<Vec<u8>>,
    /// The load of the busiest hop.
    pub peak: f64,
}

/// A host's LID *n* is routed in network *n*, counted round, and a switch's in the first.
pub(super) fn find(
    topology: &Topology,
    graph: &Graph,
    networks: &[Ranks],
    spread: Spread,
) -> Paths {
    let mut forwarding = vec![vec![NO_ROUTE; topology.table_size()]; graph.switches()];
    let mut chosen = vec![Vec::new(); topology.hosts.len()];
    // By hop: the pairs of hosts that cross it, for each word a cycle that it carries.
    let mut loads = vec![0.0; graph.hops.len()];
    for (target, switch) in topology.switches.iter().enumerate() {
        let ways = networks.iter().map(|ranks| Ways::to(target, graph, ranks)).collect_vec();
        let mut enter = |Lid(lid), tree: &Tree, last: u8| {
            for (switch, _) in tree.ways.steps() {
                forwarding[switch][usize::from(lid)] = graph.hops[tree.exits[switch]].port.0;
            }
            forwarding[target][usize::from(lid)] = last;
        };
        enter(switch.lid, &Tree::cheapest(graph, &ways[0], &loads), OWN.0);
        for &host in &graph.hosts[target] {
            let destination = &topology.hosts[host];
            let trees = ways.iter().map(|ways| Tree::cheapest(graph, ways, &loads)).collect_vec();
            for (lid, tree) in destination.lids().zip(trees.iter().cycle()) {
                enter(lid, tree, destination.end.port.0);
            }
            let best = (0..graph.switches()).map(|source| best(&trees, source, host)).collect_vec();
            if spread == Spread::ByLoad {
                for (network, tree) in (0..).zip(&trees) {
                    tree.add_load(graph, |source| best[source] == network, &mut loads);
                }
            }
            if networks.len() > 1 {
                chosen[host] = best;
            }
        }
    }
    let tables = forwarding.into_iter().map(|row| Tables { forwarding: row.into(), lanes: None });
    Paths {
        tables: tables.collect(),
        networks: chosen,
        peak: loads.into_iter().fold(0.0, f64::max),
    }
}

/// The tree with the shortest path, and then the least loaded. Equals take turns.
fn best(trees: &[Tree], source: usize, host: usize) -> u8 {
    if trees.len() == 1 {
        return 0;
    }
    let turns = (0..trees.len()).map(|turn| (source + host + turn) % trees.len());
    // The bits of numbers that are not negative have the numbers' order.
    let key = |tree: &Tree| (tree.ways.lengths[source], tree.costs[source].to_bits());
    turns.min_by_key(|&network| key(&trees[network])).unwrap_or(0) as u8
}

/// One path from every switch to one destination.
struct Tree<'a> {
    ways: &'a Ways,
    /// By switch: the index of its hop.
    exits: Vec<usize>,
    /// By switch: the sum of the loads along its path.
    costs: Vec<f64>,
}

impl<'a> Tree<'a> {
    fn cheapest(graph: &Graph, ways: &'a Ways, loads: &[f64]) -> Self {
        let (mut exits, mut costs) = (vec![0; graph.switches()], vec![0.0; graph.switches()]);
        for (switch, options) in ways.steps() {
            let priced = options.iter().map(|&hop| (hop, loads[hop] + costs[graph.hops[hop].to]));
            let cheapest = priced.min_by_key(|&(_, cost): &(_, f64)| cost.to_bits());
            (exits[switch], costs[switch]) = cheapest.expect("a step has a hop");
        }
        Self { ways, exits, costs }
    }

    /// Adds the paths of the hosts on each switch that `sends`.
    fn add_load(&self, graph: &Graph, sends: impl Fn(usize) -> bool, loads: &mut [f64]) {
        let mut passing = vec![0; graph.switches()];
        for (switch, _) in self.ways.steps().rev() {
            let exit = self.exits[switch];
            let own = if sends(switch) { graph.hosts[switch].len() } else { 0 };
            let pairs = passing[switch] + own;
            passing[graph.hops[exit].to] += pairs;
            loads[exit] += pairs as f64 / graph.hops[exit].rate;
        }
    }
}
