//! The topologies that are generated from a few numbers.

pub(crate) mod clos;
pub(crate) mod dragonfly;
pub(crate) mod grid;
mod random;

use crosslane_spec::scenario::{Scenario, TopologyChoice};
use crosslane_spec::{Lid, Port};
use rand::Rng;

use crate::{End, Host, Link, Peer, Switch, Topology};
use clos::Clos;
use dragonfly::Dragonfly;
use grid::Grid;

/// Where ibsim starts its own GUIDs. An adapter takes two: its own and its port's.
pub(crate) const FIRST_ADAPTER_GUID: u64 = 0x10_0000;
pub(crate) const FIRST_SWITCH_GUID: u64 = 0x20_0000;

/// A topology so regular that it has a routing of its own.
pub(crate) enum Regular {
    Clos(Clos),
    Grid(Grid),
    Dragonfly(Dragonfly),
}

impl Regular {
    pub fn of(Scenario { switch, fabric, .. }: &Scenario) -> Option<Self> {
        match &fabric.topology {
            TopologyChoice::Switch => Some(Self::Clos(Clos::one_switch(switch.ports))),
            &TopologyChoice::Dragonfly { group, hosts, global } => {
                Some(Self::Dragonfly(Dragonfly { group, hosts, global }))
            }
            other => Clos::of(other).map(Self::Clos).or_else(|| Grid::of(other).map(Self::Grid)),
        }
    }
}

/// The topology of a scenario that names no file, as yet without LIDs.
pub(crate) fn generate(scenario: &Scenario, random: &mut impl Rng) -> Topology {
    let mut wiring = Wiring { topology: Topology::default(), scenario };
    match (Regular::of(scenario), &scenario.fabric.topology) {
        (Some(Regular::Clos(clos)), _) => clos.wire(&mut wiring),
        (Some(Regular::Grid(grid)), _) => grid.wire(&mut wiring),
        (Some(Regular::Dragonfly(dragonfly)), _) => dragonfly.wire(&mut wiring),
        (None, &TopologyChoice::Random { switches, hosts, links }) => {
            random::wire(&mut wiring, switches, hosts, links, random);
        }
        (None, file) => unreachable!("{file} is read, not generated"),
    }
    if let [only] = &mut wiring.topology.switches[..] {
        only.name = "switch".into();
    }
    wiring.topology
}

/// A topology under construction.
struct Wiring<'a> {
    topology: Topology,
    scenario: &'a Scenario,
}

impl Wiring<'_> {
    /// Adds `count` switches of `ports`, each with `hosts` on its first ports.
    fn add_switches(&mut self, count: usize, ports: usize, hosts: usize) {
        let first = self.topology.switches.len();
        for switch in first..first + count {
            self.topology.switches.push(Switch {
                name: format!("switch{}", switch + 1),
                guid: FIRST_SWITCH_GUID + switch as u64,
                lid: Lid::default(),
                links: vec![None; ports],
            });
            (0..hosts).for_each(|port| self.add_host(End { switch, port: Port::at(port) }));
        }
    }

    fn add_host(&mut self, end: End) {
        let host = self.topology.hosts.len();
        let adapter = FIRST_ADAPTER_GUID + 2 * host as u64;
        self.topology.hosts.push(Host {
            name: format!("host{}", host + 1),
            guid: adapter + 1,
            adapter: Some(adapter),
            lid: Lid::default(),
            lmc: 0,
            end,
        });
        self.plug(end, Peer::Host(host), self.scenario.fabric.host_rate);
    }

    fn join(&mut self, one: End, other: End) {
        self.plug(one, Peer::Switch(other), self.scenario.fabric.switch_rate);
        self.plug(other, Peer::Switch(one), self.scenario.fabric.switch_rate);
    }

    fn plug(&mut self, end: End, peer: Peer, rate: f64) {
        let link = Link { peer, delay: self.scenario.fabric.link_delay, rate };
        self.topology.switches[end.switch].links[end.port.index()] = Some(link);
    }
}
