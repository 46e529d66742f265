//! Every port of the hardware, as the model says that it is.

use std::collections::HashMap;
use std::sync::Arc;

use crosslane_fabric::{End, Peer};
use crosslane_gen::Blueprint;
use crosslane_sim::observe::{Sighting, Signal};
use crosslane_sim::switch::Packet;
use crosslane_spec::Lane;
use crosslane_spec::levels::Levels;
use crosslane_spec::pins::Control;
use itertools::Itertools;

use super::FabricCoverage;
use super::border::Border;
use super::lead::{INNER, Lead, OUTER};
use crate::Cause;

struct Port {
    rx: Lead,
    tx: Lead,
    is_held: bool,
}

pub struct Ports {
    blueprint: Arc<Blueprint>,
    /// The outer ones, and then the inner ones.
    all: Vec<Port>,
    places: HashMap<End, usize>,
    border: Border,
}

impl Ports {
    /// All idle.
    pub fn new(blueprint: &Arc<Blueprint>) -> Self {
        let (mut all, mut places) = (Vec::new(), HashMap::new());
        for (sockets, names) in [(blueprint.plan.outer(), OUTER), (blueprint.plan.inner(), INNER)] {
            for (part, &socket) in sockets.iter().enumerate() {
                places.insert(blueprint.end(socket), all.len());
                let [rx, tx] = names.map(|names| Lead::new(names, part));
                all.push(Port { rx, tx, is_held: false });
            }
        }
        let border = Border::new(&blueprint.fabric.topology, blueprint.switches());
        Self { blueprint: blueprint.clone(), all, places, border }
    }

    /// The switches whose sightings it needs.
    pub fn watched(&self) -> Vec<usize> {
        self.blueprint.switches().chain(self.border.switches()).unique().collect()
    }

    /// Every switch advertises a lane's whole credit, and so does all that lies outside.
    pub fn open(&mut self, lane: Lane) {
        let plan = &self.blueprint.plan;
        let message = Control::credit(lane, plan.common().lane_blocks());
        for (at, Port { rx, tx, .. }) in self.all.iter_mut().enumerate() {
            for lead in (at < plan.outer().len()).then_some(rx).into_iter().chain([tx]) {
                lead.tell(message).expect("the model has not begun");
            }
        }
    }

    /// Takes a sighting of this cycle.
    pub fn see(&mut self, sighting: Sighting, coverage: &mut FabricCoverage) -> Result<(), Cause> {
        let verdict = self.border.see(sighting).and_then(|()| self.drive(sighting, coverage));
        verdict.map_err(|flaw| {
            let End { switch, port } = sighting.end;
            let name = &self.blueprint.fabric.topology.switches[switch].name;
            Cause::Scoreboard { complaint: format!("{flaw} at port {port} of {name}") }
        })
    }

    /// Puts this cycle on pins that are low, and counts the packets that it ends at outer ports.
    pub fn show(&mut self, inputs: &mut Levels, expected: &mut Levels) -> u64 {
        let (outer, inner) = self.all.split_at_mut(self.blueprint.plan.outer().len());
        for Port { rx, tx, .. } in inner {
            rx.show(expected);
            tx.show(expected);
        }
        let mut delivered = 0;
        for (part, Port { rx, tx, is_held }) in outer.iter_mut().enumerate() {
            inputs.set(("link_up", part), true);
            inputs.set(("hold", part), *is_held);
            rx.show(inputs);
            delivered += u64::from(tx.show(expected));
        }
        delivered
    }

    fn drive(
        &mut self,
        Sighting { end, signal, .. }: Sighting,
        coverage: &mut FabricCoverage,
    ) -> Result<(), &'static str> {
        let Some(&place) = self.places.get(&end) else { return Ok(()) };
        let (port, config) = (&mut self.all[place], self.blueprint.plan.common());
        match signal {
            Signal::Received(packet) => port.rx.start(packet, config),
            Signal::Sent(packet) => {
                coverage.hops += 1;
                coverage.marked += u64::from(packet.marked);
                port.tx.start(packet, config).and(self.check_host(end, packet))
            }
            Signal::Credited(lane, limit) => port.rx.tell(Control::credit(lane, limit)),
            Signal::Advertised(lane, limit) => port.tx.tell(Control::credit(lane, limit)),
            Signal::Hold(is_held) => {
                coverage.holds += u64::from(is_held);
                port.is_held = is_held;
                Ok(())
            }
        }
    }

    /// Hardware and model share their tables, so they would agree on a wrong one.
    fn check_host(&self, end: End, packet: Packet) -> Result<(), &'static str> {
        let topology = &self.blueprint.fabric.topology;
        let Some(Peer::Host(host)) = topology.link(end).map(|link| link.peer) else {
            return Ok(());
        };
        let host = &topology.hosts[host];
        let is_its_own = packet.lrh.dlid.0.wrapping_sub(host.lid.0) >> host.lmc == 0;
        if is_its_own { Ok(()) } else { Err("a host gets another's packet") }
    }
}
