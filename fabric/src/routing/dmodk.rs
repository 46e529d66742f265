//! D-mod-k on a folded Clos: up by the digits of the destination's number, then down. No packet
//! between hosts turns from down to up, so any lane will do.

use std::sync::Arc;

use crosslane_spec::tables::Tables;
use crosslane_spec::{Port, SwitchConfig};

use super::regular::{self, OWN};
use crate::shapes::clos::{Clos, Row};
use crate::{AnyLane, Routes, Topology};

pub(super) fn route(topology: &Topology, switch: &SwitchConfig, Clos { rows }: &Clos) -> Routes {
    let hosts = topology.hosts.len();
    let mut tables = Vec::new();
    for row in rows {
        let below = hosts / row.pods;
        let down: Vec<_> = (0..below).map(|host| Port::at(host * row.down / below)).collect();
        let up: Vec<_> = (0..hosts).map(|host| port_up(row, host)).collect();
        for (pod, plane) in row.places() {
            let (before, after) = (&up[..pod * below], &up[(pod + 1) * below..]);
            let hosts = before.iter().chain(&down).chain(after).copied();
            let from = Place { row, pod, plane };
            let switches = rows.iter().flat_map(|row| {
                row.places().map(move |(pod, plane)| from.port_to(Place { row, pod, plane }))
            });
            tables.push(Tables { forwarding: regular::forwarding(hosts, switches), lanes: None });
        }
    }
    Routes { tables, addressing: Arc::new(AnyLane::new(topology, switch)) }
}

/// The port that this row's digit of `number` picks. The top row, which has none, never asks.
fn port_up(row: &Row, number: usize) -> Port {
    row.port_up(number / row.planes % row.up.max(1))
}

#[derive(Clone, Copy)]
struct Place<'a> {
    row: &'a Row,
    pod: usize,
    plane: usize,
}

impl Place<'_> {
    /// The way to another switch. One in another plane is reached through a lower row.
    fn port_to(self, to: Self) -> Port {
        let shared_planes = self.row.planes.min(to.row.planes);
        let is_in_plane = self.plane % shared_planes == to.plane % shared_planes;
        // The pod that holds `to` among those one row down, of which this switch has `down`.
        let branch = to.pod * self.row.pods * self.row.down / to.row.pods;
        let is_below = to.row.level <= self.row.level && branch / self.row.down == self.pod;
        match (is_in_plane, is_below) {
            (true, true) if to.row.level == self.row.level => OWN,
            (true, false) => port_up(self.row, to.plane),
            _ => Port::at(branch % self.row.down),
        }
    }
}
