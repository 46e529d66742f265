//! Tables as OpenSM dumps them, and the service levels of paths.

use std::collections::HashMap;
use std::fmt;

use crosslane_spec::tables::{LevelLanes, NO_ROUTE, Tables};
use crosslane_spec::{Lane, Lid};
use itertools::{Itertools, chain, iproduct};

use crate::{Fabric, Host, SharedBy, Switch};

const LEVELS: &str = "#in out : 0  1  2  3  4  5  6  7  8  9  10 11 12 13 14 15";

pub(super) struct Forwarding<'a>(pub &'a Fabric);

impl fmt::Display for Forwarding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fabric { topology, routes, .. } = self.0;
        // OpenSM goes by these GUIDs wherever its own LIDs differ.
        let remark = |kind, guid: u64, name| format!("{kind} portguid {guid:#018x}: '{name}'");
        let hosts = topology.hosts.iter().flat_map(|host| {
            host.lids().map(|lid| (lid, remark("Channel Adapter", host.guid, &host.name)))
        });
        let switches =
            topology.switches.iter().map(|at| (at.lid, remark("Switch", at.guid, &at.name)));
        let remarks: HashMap<_, _> = chain!(switches, hosts).collect();

        for (switch, Tables { forwarding, .. }) in topology.switches.iter().zip(&routes.tables) {
            let (Switch { name, guid, lid, .. }, top) =
                (switch, forwarding.len().saturating_sub(1));
            writeln!(
                f,
                "Unicast lids [0-{top}] of switch Lid {lid} guid {guid:#018x} ('{name}'):"
            )?;
            for (port, lid) in forwarding.iter().zip(0..).filter(|&(&port, _)| port != NO_ROUTE) {
                let remark = remarks.get(&Lid(lid)).map_or("unknown node and type", String::as_str);
                writeln!(f, "{lid:#06x} {port:03} # {remark}")?;
            }
            writeln!(f, "{top} lids dumped")?;
        }
        Ok(())
    }
}

/// A line for each address of each pair, and the SL-to-lane table that this implies for each host.
pub(super) fn paths(fabric: &Fabric) -> (String, Vec<LevelLanes>) {
    let (hosts, addressing) = (&fabric.topology.hosts, &fabric.routes.addressing);
    let mut text = String::new();
    let mut list = |label: &str, source_for: &dyn Fn(usize) -> usize| {
        let mut lanes = after_reset(fabric);
        for destination in (0..hosts.len()).filter(|&host| source_for(host) != host) {
            let address = |choice| addressing.address(source_for(destination), destination, choice);
            for address in (0..addressing.choices()).map(address).unique_by(|at| (at.dlid, at.sl)) {
                text += &format!("{label} {} {}\n", address.dlid, address.sl);
                lanes[usize::from(address.sl)] = Some(address.lane);
            }
        }
        lanes
    };
    let lanes = if addressing.shared_by() == SharedBy::Fabric {
        vec![list("*", &|destination| (destination + 1) % hosts.len()); hosts.len()]
    } else {
        // ibdmchk knows a source by its adapter, which does not tell its ports apart.
        let ports = hosts.iter().map(|host| host.adapter).counts();
        let guid =
            |host: &Host| host.adapter.filter(|_| ports[&host.adapter] == 1).unwrap_or(host.guid);
        hosts
            .iter()
            .zip(0..)
            .map(|(host, source)| list(&format!("{:#018x}", guid(host)), &|_| source))
            .collect()
    };
    (text, lanes)
}

pub(super) struct Lanes<'a> {
    pub fabric: &'a Fabric,
    pub hosts: Vec<LevelLanes>,
}

impl fmt::Display for Lanes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Fabric { topology, routes, .. }, after_reset) =
            (self.fabric, after_reset(self.fabric));
        for (Switch { name, guid, lid, links }, tables) in
            topology.switches.iter().zip(&routes.tables)
        {
            writeln!(f, "Switch {guid:#018x}, base LID {lid}, \"{name}\"\n{LEVELS}")?;
            let cabled = links.iter().positions(Option::is_some);
            for (output, input) in iproduct!(cabled.clone(), cabled) {
                let written =
                    tables.lanes.as_ref().map(|lanes| &lanes[input * links.len() + output]);
                row(f, input + 1, output + 1, written.unwrap_or(&after_reset))?;
            }
            writeln!(f)?;
        }
        for (Host { name, guid, lid, .. }, lanes) in topology.hosts.iter().zip(&self.hosts) {
            writeln!(f, "Channel Adapter {guid:#018x}, base LID {lid}, \"{name}\"\n{LEVELS}")?;
            row(f, 0, 0, lanes)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

fn row(f: &mut fmt::Formatter<'_>, input: usize, output: usize, lanes: &LevelLanes) -> fmt::Result {
    let lanes = lanes.iter().map(|lane| lane.unwrap_or(Lane::VL15).0);
    writeln!(f, "{input:<3} {output:<3} : {:<2}", lanes.format(" "))
}

fn after_reset(fabric: &Fabric) -> LevelLanes {
    fabric.switch_config(0).default_lanes()
}
