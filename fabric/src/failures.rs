//! Takes failed links out of a topology.

use crosslane_spec::SettingError;
use crosslane_spec::scenario::{Fabric, NamedPort};
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::{End, Link, Peer, Topology};

/// Fails the links that `fabric` names, and then as many at random as it asks for.
pub(crate) fn apply(
    topology: &mut Topology,
    fabric: &Fabric,
    random: &mut impl Rng,
) -> Result<(), SettingError> {
    let count = fabric.failures.among(topology.cables().count());
    let named: Vec<_> = fabric.failed.iter().map(|port| find(topology, port)).try_collect()?;
    named.into_iter().for_each(|end| fail(topology, end));
    if count == 0 {
        return Ok(());
    }
    let spare = spare_links(topology, random);
    let Some(chosen) = spare.get(..count) else {
        let cause = format!("{count} failed links would split the fabric");
        let fix = format!("use at most {}, or name links with --failed", spare.len());
        return Err(SettingError::new("fabric.failures", cause, fix));
    };
    chosen.iter().for_each(|&end| fail(topology, end));
    Ok(())
}

fn fail(topology: &mut Topology, end: End) {
    let mut unplug = |end: End| topology.switches[end.switch].links[end.port.index()].take();
    if let Some(Link { peer: Peer::Switch(other), .. }) = unplug(end) {
        unplug(other);
    }
}

/// In random order, the links between switches that a random spanning tree does without.
fn spare_links(topology: &Topology, random: &mut impl Rng) -> Vec<End> {
    let mut cables = topology.cables().collect_vec();
    cables.shuffle(random);
    let mut parts = UnionFind::new(topology.switches.len());
    cables.retain(|(one, other)| !parts.union(one.switch, other.switch));
    // The tree took the first links, so the last are the least shaped by it.
    cables.into_iter().rev().map(|(end, _)| end).collect()
}

fn find(topology: &Topology, named: &NamedPort) -> Result<End, SettingError> {
    const KEY: &str = "fabric.failed";
    let end = End { switch: topology.switch_named(KEY, &named.switch)?, port: named.port };
    if topology.link(end).is_none() {
        let cabled = topology.switches[end.switch].links.iter().positions(Option::is_some);
        let fix = format!("use one of its ports {}", cabled.map(|index| index + 1).format(", "));
        return Err(SettingError::new(KEY, format!("`{named}` has no link"), fix));
    }
    Ok(end)
}
