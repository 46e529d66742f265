//! Watching links. The model books packets ahead of their time, so a tap puts them in order.

use std::collections::HashMap;
use std::time::Duration;

use crosslane_spec::{Cycle, Lid, Port, SwitchConfig};

use super::{Link, Node};
use crate::switch::Packet;

/// A packet at the end of a link.
pub(super) struct Sighting {
    /// When its first word gets there, from the start of the run.
    pub time: Duration,
    pub node: Node,
    pub packet: Packet,
    /// How many packets of its source, destination and SL were sent before it.
    pub sequence: u32,
}

pub(crate) struct Tap {
    links: Vec<Link>,
    clock_mhz: f64,
    /// By source, destination and SL: the packets sent so far.
    sent: HashMap<(Lid, Lid, u8), u32>,
    /// By tag: the sequence number of each packet on its way.
    sequences: HashMap<u32, u32>,
    pending: Vec<(Cycle, Port, Sighting)>,
}

impl Tap {
    pub(super) fn new(links: &[Link], switch: &SwitchConfig) -> Self {
        Self {
            links: links.into(),
            clock_mhz: switch.clock_mhz,
            sent: HashMap::new(),
            sequences: HashMap::new(),
            pending: Vec::new(),
        }
    }

    /// A host's packet reaches the switch.
    #[cold]
    pub fn inject(&mut self, at: Cycle, port: Port, packet: Packet) {
        let sent = self.sent.entry((packet.lrh.slid, packet.lrh.dlid, packet.lrh.sl)).or_default();
        self.sequences.insert(packet.tag, *sent);
        *sent = sent.wrapping_add(1);
        self.see(at, Node::Switch, port, packet);
    }

    /// A packet is going to reach its host.
    #[cold]
    pub fn deliver(&mut self, at: Cycle, port: Port, packet: Packet) {
        self.see(at, Node::Host, port, packet);
    }

    pub(super) fn take_before(&mut self, end: Cycle) -> impl Iterator<Item = Sighting> {
        self.pending.sort_unstable_by_key(|(at, port, sighting)| (*at, sighting.node, *port));
        let due = self.pending.partition_point(|&(at, ..)| at < end);
        self.pending.drain(..due).map(|(.., sighting)| sighting)
    }

    fn see(&mut self, at: Cycle, node: Node, port: Port, packet: Packet) {
        if self.links.iter().any(|link| link.ends_at(node, port)) {
            let time = Duration::from_secs_f64(at.0 as f64 / (self.clock_mhz * 1e6));
            let sequence = self.sequences[&packet.tag];
            self.pending.push((at, port, Sighting { time, node, packet, sequence }));
        }
    }
}
