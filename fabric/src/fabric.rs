//! A routed topology, as a scenario describes it.

use std::iter;

use crosslane_spec::scenario::{Routing, Scenario, TopologyChoice};
use crosslane_spec::tables::Tables;
use crosslane_spec::{Lid, Port, SettingError, SwitchConfig};
use petgraph::unionfind::UnionFind;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256StarStar;

use crate::{End, Error, Host, Peer, Routes, Topology, failures, files, routing, shapes};

/// A routed topology.
#[derive(Clone)]
pub struct Fabric {
    /// What is wired to what.
    pub topology: Topology,
    /// How packets find their way.
    pub routes: Routes,
    /// What computed the routes, which is never `auto`. None if dumps gave them.
    pub routing: Option<Routing>,
    /// What its switches have in common.
    common: SwitchConfig,
}

impl Fabric {
    /// The fabric of a checked scenario.
    pub fn new(scenario: &Scenario) -> Result<Self, Error> {
        let Scenario { switch, fabric, run, .. } = scenario;
        let mut random = Xoshiro256StarStar::seed_from_u64(fabric.seed.unwrap_or(run.seed));
        let mut topology = match &fabric.topology {
            TopologyChoice::File(file) => files::read_topology(file, fabric.link_delay)?,
            _ => {
                let mut topology = shapes::generate(scenario, &mut random);
                topology.assign_lids(0)?;
                topology
            }
        };
        let cables = topology.cables().count();
        failures::apply(&mut topology, fabric, &mut random)?;
        if !fabric.tables.is_empty() {
            let routes = files::read_routes(&mut topology, scenario)?;
            let mut fabric = Self { topology, routes, routing: None, common: switch.clone() };
            let (needed, lanes) = (fabric.lanes_needed(), switch.lanes);
            let is_chosen = lanes != SwitchConfig::default().lanes;
            fabric.topology.warnings.extend((is_chosen && needed > lanes).then(|| {
                format!(
                    "the dumps take {needed} lanes, which are assumed though --lanes is {lanes}"
                )
            }));
            return Ok(fabric);
        }
        let is_whole = topology.cables().count() == cables;
        let least_lmc = |topology: &Topology| topology.hosts.iter().map(|host| host.lmc).min();
        let lmc = least_lmc(&topology);
        let (routing, mut routes) = routing::route(&mut topology, scenario, is_whole)?;
        if matches!(fabric.topology, TopologyChoice::File(_)) && least_lmc(&topology) > lmc {
            let change = format!("`{routing}` needs a higher LMC, so it replaces the file's LIDs");
            topology.warnings.push(change);
        }
        if fabric.is_one_switch() && fabric.routing == Routing::Auto {
            // A lone switch works as it comes out of reset.
            routes.tables = vec![Tables::after_reset(switch)];
        }
        Ok(Self { topology, routes, routing: Some(routing), common: switch.clone() })
    }

    /// The same, if every host can reach every other, as a run or an export needs.
    pub fn connected(scenario: &Scenario) -> Result<Self, Error> {
        let fabric = Self::new(scenario)?;
        let key = match scenario.fabric.failed.is_empty() {
            true => "fabric.topology",
            false => "fabric.failed",
        };
        if let Some(cause) = split(&fabric.topology) {
            let fix =
                "keep a path between every two hosts; `crosslane check` shows what is cut off";
            return Err(SettingError::new(key, cause, fix).into());
        }
        if fabric.routing.is_none()
            && let lost @ 1.. = fabric.check().unreachable
        {
            let cause = format!("they lose the packets of {lost} pairs of hosts");
            let fix = "see where with `crosslane check`, or leave them out to compute new ones";
            return Err(SettingError::new("fabric.tables", cause, fix).into());
        }
        if fabric.routing.is_none()
            && let needed = fabric.lanes_needed()
            && needed > fabric.common.lanes
        {
            let cause = format!("the paths in the dumps take {needed} lanes");
            let fix = format!("use --lanes {needed}");
            return Err(SettingError::new("switch.lanes", cause, fix).into());
        }
        Ok(fabric)
    }

    /// The ports by which a packet from a host leaves its switches, as far as the tables take it.
    pub fn path(&self, source: usize, dlid: Lid) -> impl Iterator<Item = End> {
        let exit = move |switch: usize| {
            let port = Port(*self.routes.tables[switch].forwarding.get(usize::from(dlid.0))?);
            let end = Some(End { switch, port }).filter(|_| port.0 != 0)?;
            Some((end, self.topology.link(end)?.peer))
        };
        let next = move |&(_, peer): &(End, Peer)| match peer {
            Peer::Switch(end) => exit(end.switch),
            Peer::Host(_) => None,
        };
        let exits = iter::successors(exit(self.topology.hosts[source].end.switch), next);
        exits.map(|(end, _)| end).take(self.topology.switches.len())
    }

    /// What the switch of this index is built as: with its own ports, and room for its table.
    pub fn switch_config(&self, switch: usize) -> SwitchConfig {
        SwitchConfig {
            ports: self.topology.switches[switch].links.len(),
            lids: self.common.lids.max(self.routes.tables[switch].forwarding.len()),
            ..self.common.clone()
        }
    }
}

/// Which hosts have no path of working links between them, if any.
fn split(topology: &Topology) -> Option<String> {
    let hosts = &topology.hosts;
    if let Some(host) = hosts.iter().find(|host| topology.link(host.end).is_none()) {
        return Some(format!("`{}` is unreachable, as its link has failed", host.name));
    }
    let mut parts = UnionFind::new(topology.switches.len());
    for (one, other) in topology.cables() {
        parts.union(one.switch, other.switch);
    }
    let first = hosts.first()?;
    let is_apart = |host: &&Host| !parts.equiv(first.end.switch, host.end.switch);
    let apart = hosts.iter().find(is_apart)?;
    Some(format!("`{}` is unreachable from `{}`", apart.name, first.name))
}
