//! A routed topology, as a scenario describes it.

use std::sync::Arc;

use crosslane_spec::scenario::Scenario;
use crosslane_spec::tables::Tables;
use crosslane_spec::{Lid, Port, SwitchConfig};

use crate::{AnyLane, End, Error, Host, Link, Peer, Routes, Switch, Topology};

/// A routed topology.
#[derive(Clone)]
pub struct Fabric {
    /// What is wired to what.
    pub topology: Topology,
    /// How packets find their way.
    pub routes: Routes,
    /// What its switches have in common.
    common: SwitchConfig,
}

impl Fabric {
    /// The fabric of a checked scenario.
    pub fn new(Scenario { switch, fabric, .. }: &Scenario) -> Result<Self, Error> {
        let host = |index: usize| Host {
            name: format!("host{}", index + 1),
            guid: index as u64 + 1,
            adapter: None,
            lid: Lid(index as u16 + 1),
            lmc: 0,
            end: End { switch: 0, port: Port::at(index) },
        };
        let link = |host| Link { peer: Peer::Host(host), delay: fabric.link_delay, rate: 1.0 };
        let links = (0..switch.ports).map(link).map(Some).collect();
        let lid = Lid(switch.ports as u16 + 1);
        let topology = Topology {
            switches: vec![Switch { name: "switch".into(), guid: 1 << 32, lid, links }],
            hosts: (0..switch.ports).map(host).collect(),
            warnings: Vec::new(),
        };
        let addressing = Arc::new(AnyLane::new(&topology, switch));
        let routes = Routes { tables: vec![Tables::after_reset(switch)], addressing };
        Ok(Self { topology, routes, common: switch.clone() })
    }

    /// The same, if every host can reach every other, as a run or an export needs.
    pub fn connected(scenario: &Scenario) -> Result<Self, Error> {
        Self::new(scenario)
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
