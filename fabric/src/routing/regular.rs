//! The tables of a generated topology, whose LIDs are its hosts' and then its switches'.

use std::array;
use std::sync::Arc;

use crosslane_spec::scenario::Routing;
use crosslane_spec::tables::{LevelLanes, NO_ROUTE};
use crosslane_spec::{Lane, Port, SettingError, SwitchConfig};
use itertools::{chain, iproduct};

use crate::Topology;

/// The forwarding entry of a switch's own LID.
pub(super) const OWN: Port = Port(0);

/// A forwarding table, from the port to each host and to each switch.
pub(super) fn forwarding(
    hosts: impl Iterator<Item = Port>,
    switches: impl Iterator<Item = Port>,
) -> Arc<[u8]> {
    chain([NO_ROUTE], chain(hosts, switches).map(|port| port.0)).collect()
}

/// The table of switch `at`, where a packet for a host heads for the host's switch.
pub(super) fn by_switch(
    topology: &Topology,
    at: usize,
    port_to: impl Fn(usize) -> Port,
) -> Arc<[u8]> {
    let ports = (0..topology.switches.len()).map(|to| if to == at { OWN } else { port_to(to) });
    let ports: Vec<_> = ports.collect();
    let ends = topology.hosts.iter().map(|host| host.end);
    let hosts = ends.map(|end| if end.switch == at { end.port } else { ports[end.switch] });
    forwarding(hosts, ports.iter().copied())
}

/// SL-to-lane tables from the lane of each input, output and service level.
pub(super) fn lane_tables(
    ports: usize,
    lane: impl Fn(Port, Port, usize) -> usize,
) -> Arc<[LevelLanes]> {
    let lane = |input, output, sl| Some(Lane(lane(Port::at(input), Port::at(output), sl) as u8));
    let pairs = iproduct!(0..ports, 0..ports);
    pairs.map(|(input, output)| array::from_fn(|sl| lane(input, output, sl))).collect()
}

/// The pairs of lanes for a routing that writes its own SL-to-lane tables.
pub(super) fn lane_pairs(routing: Routing, switch: &SwitchConfig) -> Result<usize, SettingError> {
    super::check_lanes(routing, 2, switch.lanes, switch)?;
    if switch.lane_rules.sl_to_lane.is_some() {
        let cause = format!("`{routing}` chooses each service level's lanes here");
        let fix = "leave it at `auto`, or use --routing updown";
        return Err(SettingError::new("lanes.sl_to_lane", cause, fix));
    }
    if switch.queues == crosslane_spec::Queues::Fifo {
        let cause = format!("`{routing}` keeps lanes apart here, which FIFOs would mix");
        return Err(SettingError::new("switch.queues", cause, "use `voq`, or --routing updown"));
    }
    Ok(switch.lanes / 2)
}
