//! Nodes and cables as a file lists them, and the topology that they make.

use std::collections::{BTreeMap, HashMap, HashSet};

use crosslane_spec::{Lid, Port, SettingError, limits};
use itertools::{Itertools, chain};

use crate::files::lines::{Doubt, Line};
use crate::{End, Error, Host, Link, Peer, Switch, Topology};

/// A switch, an adapter or a router.
pub struct Node {
    pub is_switch: bool,
    pub name: String,
    pub guid: Option<u64>,
    /// How many ports it has, if the file says.
    pub ports: Option<u8>,
}

impl Node {
    /// The part of a switch that reduces collectives shows as an adapter.
    fn is_aggregation(&self) -> bool {
        !self.is_switch && self.name.contains("Aggregation Node")
    }
}

/// A port of a node. Port 0 of a switch has its LID.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Socket {
    pub node: usize,
    pub port: u8,
}

/// What a file says of a port.
#[derive(Clone, Copy, Default)]
pub struct Identity {
    pub guid: Option<u64>,
    pub lid: Option<u16>,
    pub lmc: u8,
}

/// What it says of a cable.
#[derive(Clone, Copy, Default)]
pub struct Cable {
    /// In any unit, since only ratios count.
    pub speed: Option<f64>,
    pub delay: Option<u64>,
}

struct Plugged<'a> {
    far: Socket,
    cable: Cable,
    line: Line<'a>,
}

#[derive(Default)]
pub struct Wiring<'a> {
    pub nodes: Vec<Node>,
    /// The nodes by what the file calls them.
    pub ids: HashMap<String, usize>,
    pub warnings: Vec<String>,
    identities: HashMap<Socket, Identity>,
    cables: BTreeMap<Socket, Plugged<'a>>,
    /// The ports that lead to aggregation nodes.
    inner: HashSet<Socket>,
}

impl<'a> Wiring<'a> {
    /// The index of the node called `id`, which is `node` if it is new.
    pub fn node(&mut self, id: &str, node: Node) -> usize {
        *self.ids.entry(id.into()).or_insert_with(|| {
            self.nodes.push(Node { name: node.name.trim().into(), ..node });
            self.nodes.len() - 1
        })
    }

    /// The port of a node that `field` numbers.
    pub fn socket(&mut self, line: Line, node: usize, field: &str) -> Result<Socket, Error> {
        let Node { name, ports, .. } = &self.nodes[node];
        let most = ports.unwrap_or(*limits::PORTS.end() as u8);
        let port = field.parse().ok().filter(|port| (1..=most).contains(port));
        let refuse = || line.misfit(field, &format!("a port of {name}, from 1 to {most}"));
        let socket = Socket { node, port: port.ok_or_else(refuse)? };
        self.identities.entry(socket).or_default();
        Ok(socket)
    }

    /// Adds to what is known of a port.
    pub fn identify(&mut self, socket: Socket, Identity { guid, lid, lmc }: Identity) {
        let known = self.identities.entry(socket).or_default();
        *known = Identity {
            guid: known.guid.or(guid),
            lid: known.lid.max(lid),
            lmc: known.lmc.max(lmc),
        };
    }

    /// Adds a cable, which may be known already from its other end.
    pub fn join(&mut self, line: Line<'a>, ends: [Socket; 2], cable: Cable) -> Result<(), Error> {
        let nodes = ends.map(|end| &self.nodes[end.node]);
        if nodes.iter().any(|node| node.is_aggregation()) {
            self.inner.extend(ends);
            return Ok(());
        }
        let named = |end: Socket| format!("port {} of {}", end.port, self.nodes[end.node].name);
        if ends[0] == ends[1] {
            return Err(line.refuse(format!("{} is cabled to itself", named(ends[0]))));
        }
        if !nodes.iter().any(|node| node.is_switch) {
            return Err(line.refuse("this link joins two hosts, and a fabric's have a switch"));
        }
        for (near, far) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            let known = self.cables.entry(near).or_insert(Plugged { far, cable, line });
            if known.far != far {
                let (near, far, other) = (named(near), named(far), named(known.far));
                let earlier = known.line.number;
                return Err(line.refuse(format!(
                    "{near} leads to {far} here, but to {other} on line {earlier}"
                )));
            }
            known.cable.speed = chain!(known.cable.speed, cable.speed).reduce(f64::min);
        }
        Ok(())
    }

    /// Switches go in the order of their GUIDs, and hosts in that of their switches and ports.
    pub fn finish(mut self, link_delay: u64) -> Result<Topology, Error> {
        let switches = self.nodes.iter().positions(|node| node.is_switch);
        let switches = switches.sorted_by_key(|&node| self.nodes[node].guid).collect_vec();
        let index_of: HashMap<_, _> = switches.iter().copied().zip(0..).collect();
        let last_ports = self.identities.keys().map(|at| (at.node, at.port));
        let last_ports = last_ports.into_grouping_map().max();
        let speeds = self.cables.values().filter_map(|plugged| plugged.cable.speed);
        let fastest = speeds.reduce(f64::max);

        let mut topology = Topology { warnings: self.take_warnings(), ..Topology::default() };
        for (switch, &node) in switches.iter().enumerate() {
            let Node { name, guid, ports, .. } = &self.nodes[node];
            let ports = ports.or(last_ports.get(&node).copied()).unwrap_or(0);
            // A switch of 64 ports lists 65, and no hardware is built with so many.
            let ports = ports - u8::from(self.inner.contains(&Socket { node, port: ports }));
            let mut links = vec![None; usize::from(ports).max(*limits::PORTS.start())];
            let cables =
                self.cables.range(Socket { node, port: 1 }..=Socket { node, port: ports.max(1) });
            for (near, &Plugged { far, cable, .. }) in cables {
                let end = End { switch, port: Port(near.port) };
                let peer = match index_of.get(&far.node) {
                    Some(&switch) => Peer::Switch(End { switch, port: Port(far.port) }),
                    None => {
                        topology.hosts.push(self.host(far, end));
                        Peer::Host(topology.hosts.len() - 1)
                    }
                };
                let rate = cable.speed.zip(fastest).map_or(1.0, |(speed, fastest)| speed / fastest);
                let delay = cable.delay.unwrap_or(link_delay);
                links[end.port.index()] = Some(Link { peer, delay, rate });
            }
            let lid = self.identities.get(&Socket { node, port: 0 }).and_then(|own| own.lid);
            let (guid, lid) = (guid.unwrap_or_default(), Lid(lid.unwrap_or(0)));
            topology.switches.push(Switch { name: name.clone(), guid, lid, links });
        }
        tell_apart(topology.switches.iter_mut().map(|switch| (&mut switch.name, switch.guid)));
        tell_apart(topology.hosts.iter_mut().map(|host| (&mut host.name, host.guid)));
        let renumbered = fill_in_lids(&mut topology)?;
        topology.lacks_lids = self.identities.values().all(|identity| identity.lid.is_none());
        if !topology.lacks_lids {
            let about = "ports with no LID of their own, which were given one";
            topology.warnings.extend(renumbered.warning(about));
        }
        Ok(topology)
    }

    fn host(&self, socket: Socket, end: End) -> Host {
        let Node { name, guid: adapter, .. } = &self.nodes[socket.node];
        let Identity { guid, lid, lmc } = self.identities[&socket];
        let guid = guid.unwrap_or(adapter.unwrap_or(0).wrapping_add(socket.port.into()));
        Host { name: name.clone(), guid, adapter: *adapter, lid: Lid(lid.unwrap_or(0)), lmc, end }
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let mut unknown = Doubt::default();
        if self.cables.values().any(|plugged| plugged.cable.speed.is_some()) {
            let cables = self.cables.iter().filter(|&(near, plugged)| *near < plugged.far);
            for (_, plugged) in cables.filter(|(_, plugged)| plugged.cable.speed.is_none()) {
                unknown.note(|| plugged.line.place().to_string());
            }
        }
        let unknown = unknown.warning("links of unknown speed, which count as the fastest");
        let left_out = self.nodes.iter().filter(|node| node.is_aggregation()).count();
        let left_out = (left_out > 0)
            .then(|| format!("aggregation nodes, which are no hosts and are left out: {left_out}"));
        chain!(self.warnings.drain(..), unknown, left_out).collect()
    }
}

/// Adds its GUID to each name that is empty or shared.
fn tell_apart<'a>(named: impl Iterator<Item = (&'a mut String, u64)>) {
    let named = named.collect_vec();
    let counts = named.iter().map(|(name, _)| name.to_string()).counts();
    for (name, guid) in named {
        if name.is_empty() || counts[name] > 1 {
            *name = format!("{name} {guid:#018x}").trim_start().into();
        }
    }
}

/// Gives the lowest free LID to each port that has none, or another's.
fn fill_in_lids(Topology { switches, hosts, .. }: &mut Topology) -> Result<Doubt, Error> {
    let mut is_taken = vec![false; limits::LIDS];
    is_taken[0] = true;
    let mut claim = |lid: Lid, lmc: u8| {
        let lids = is_taken.get_mut(usize::from(lid.0)..usize::from(lid.0) + (1 << lmc));
        lids.filter(|lids| !lids.contains(&true)).map(|lids| lids.fill(true)).is_some()
    };
    let mut lacking = Vec::new();
    for Host { name, lid, lmc, .. } in hosts {
        if !claim(*lid, *lmc) {
            *lmc = 0;
            lacking.push((name, lid));
        }
    }
    let switches = switches.iter_mut().filter(|switch| !claim(switch.lid, 0));
    lacking.extend(switches.map(|Switch { name, lid, .. }| (name, lid)));

    let (mut free, mut renumbered) = (is_taken.iter().positions(|taken| !taken), Doubt::default());
    for (name, lid) in lacking {
        let cause = format!("it needs more than the {} LIDs of a subnet", limits::LIDS - 1);
        let refuse = || SettingError::new("fabric.topology", cause, "use a smaller one");
        let old = std::mem::replace(lid, Lid(free.next().ok_or_else(refuse)? as u16));
        renumbered.note(|| match old {
            Lid(0) => name.clone(),
            _ => format!("{name}, whose LID {old} is another port's too"),
        });
    }
    Ok(renumbered)
}
