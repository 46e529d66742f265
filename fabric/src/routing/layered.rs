//! Shortest paths, each put in the first layer of lanes where it closes no credit loop.

use std::collections::HashSet;
use std::iter;
use std::sync::Arc;

use crosslane_spec::scenario::Routing;
use crosslane_spec::tables::{NO_ROUTE, Tables};
use crosslane_spec::{Lid, Port, SettingError, SwitchConfig, limits};
use itertools::Itertools;
use petgraph::acyclic::Acyclic;
use petgraph::graph::{DiGraph, NodeIndex};

use super::classes::{Classes, Lids};
use super::graph::Graph;
use super::paths::{self, Spread};
use crate::addressing::levels;
use crate::{Routes, Topology};

/// Balances the paths if there are lanes enough. Those by the lowest port turn less, and so
/// need fewer.
pub(super) fn route(topology: &Topology, switch: &SwitchConfig) -> Result<Routes, SettingError> {
    let (graph, usable) = (Graph::new(topology), levels(switch).len());
    let attempt = |spread, most| {
        let tables = paths::find(topology, &graph, &[None], spread).tables;
        let (count, layers) = assign(topology, &graph, &tables, most)?;
        Some((tables, count, layers))
    };
    let most = *limits::LANES.end();
    let (tables, count, layers) = attempt(Spread::ByLoad, usable)
        .or_else(|| attempt(Spread::LowestPort, most))
        .ok_or_else(|| {
            let cause = format!("`layered` needs more than {most} lanes here");
            SettingError::new("fabric.routing", cause, "use updown, which needs one")
        })?;
    super::check_lanes(Routing::Layered, count, usable, switch)?;
    let classes = Classes::new(topology, switch, count, layers, Lids::First);
    Ok(Routes { tables, addressing: Arc::new(classes) })
}

/// How many layers it takes, and each path's by destination host and source switch, unless it
/// takes more than `most`.
fn assign(
    topology: &Topology,
    graph: &Graph,
    tables: &[Tables],
    most: usize,
) -> Option<(usize, Vec<Vec<u8>>)> {
    let mut layers = vec![Layer::new(graph); most];
    let mut place = |source: usize, lid| {
        if graph.hosts[source].is_empty() {
            return Some(0);
        }
        let turns = path(graph, tables, source, lid).tuple_windows().collect_vec();
        Some(layers.iter_mut().position(|layer| layer.admit(&turns))? as u8)
    };
    let to_host = |lid| (0..graph.switches()).map(|source| place(source, lid)).collect();
    let lids = topology.hosts.iter().map(|host| host.lid);
    let placed: Vec<Vec<u8>> = lids.map(to_host).collect::<Option<_>>()?;
    Some((placed.iter().flatten().max().map_or(1, |&last| usize::from(last) + 1), placed))
}

/// The hops between switches on the way to a LID.
fn path(
    graph: &Graph,
    tables: &[Tables],
    from: usize,
    lid: Lid,
) -> impl Iterator<Item = NodeIndex> {
    let hop_from = move |switch: usize| {
        let port = Some(tables[switch].forwarding[usize::from(lid.0)]);
        let port = Port(port.filter(|&port| port != NO_ROUTE)?);
        graph.leaving(switch).find(|&hop| graph.hops[hop].port == port)
    };
    iter::successors(hop_from(from), move |&hop| hop_from(graph.hops[hop].to)).map(NodeIndex::new)
}

/// From one hop to the next.
type Turn = (NodeIndex, NodeIndex);

#[derive(Clone)]
struct Layer {
    /// Which hop waits for which.
    waits: Acyclic<DiGraph<(), ()>>,
    /// Turns that once closed a loop, and are not tried again.
    refused: HashSet<Turn>,
}

impl Layer {
    fn new(graph: &Graph) -> Self {
        let mut hops = DiGraph::new();
        for _ in &graph.hops {
            hops.add_node(());
        }
        let waits = Acyclic::try_from_graph(hops).expect("a graph without edges has no cycle");
        Self { waits, refused: HashSet::new() }
    }

    /// Adds all the turns of a path, or none.
    fn admit(&mut self, turns: &[Turn]) -> bool {
        let is_new = |&(from, to): &Turn| !self.waits.contains_edge(from, to);
        let new = turns.iter().copied().filter(is_new).collect_vec();
        if new.iter().any(|turn| self.refused.contains(turn)) {
            return false;
        }
        let mut added = Vec::new();
        for (from, to) in new {
            let Ok(edge) = self.waits.try_add_edge(from, to, ()) else {
                self.refused.insert((from, to));
                // Removing the newest edge first leaves the others their indexes.
                for edge in added.into_iter().rev() {
                    self.waits.remove_edge(edge);
                }
                return false;
            };
            added.push(edge);
        }
        true
    }
}
