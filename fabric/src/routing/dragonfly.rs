//! Minimal routing on a dragonfly: within the group, between the groups, and within again. The
//! last of these takes an odd lane and the first an even one, so no packet waits behind itself.

use std::sync::Arc;

use crosslane_spec::scenario::Routing;
use crosslane_spec::tables::Tables;
use crosslane_spec::{Port, SettingError, SwitchConfig};

use super::regular;
use crate::shapes::dragonfly::Dragonfly;
use crate::{AnyLane, Routes, Topology};

pub(super) fn route(
    topology: &Topology,
    switch: &SwitchConfig,
    shape: &Dragonfly,
) -> Result<Routes, SettingError> {
    let pairs = regular::lane_pairs(Routing::Dragonfly, switch)?;
    let lanes = regular::lane_tables(shape.ports(), |input, output, sl| {
        if (shape.hosts..shape.first_global()).contains(&output.index()) {
            2 * (sl % pairs) + usize::from(input.index() >= shape.first_global())
        } else {
            sl % switch.lanes
        }
    });
    let tables = (0..topology.switches.len()).map(|at| Tables {
        forwarding: regular::by_switch(topology, at, |to| port(shape, at, to)),
        lanes: Some(lanes.clone()),
    });
    Ok(Routes { tables: tables.collect(), addressing: Arc::new(AnyLane::new(topology, switch)) })
}

fn port(shape: &Dragonfly, at: usize, to: usize) -> Port {
    let (here, there) = (at / shape.group, to / shape.group);
    if here == there {
        return shape.local_port(at, to);
    }
    let gateway = shape.gateway(here, there);
    if gateway.switch == at { gateway.port } else { shape.local_port(at, gateway.switch) }
}
