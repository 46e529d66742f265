//! Watching links. The model books packets ahead of their time, so a tap puts them in order.

use std::collections::HashMap;
use std::time::Duration;

use crosslane_spec::{Cycle, Lid, SwitchConfig};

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
    /// By source and tag: the sequence number of each packet on its way.
    sequences: HashMap<(Lid, u32), u32>,
    pending: Vec<(Cycle, usize, Sighting)>,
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

    /// A packet's first word is going to reach `node`, at one end of the link of `host`.
    pub fn note(&mut self, at: Cycle, node: Node, host: usize, packet: Packet) {
        let Packet { lrh, tag, .. } = packet;
        let sequence = match node {
            Node::Switch => {
                let sent = self.sent.entry((lrh.slid, lrh.dlid, lrh.sl)).or_default();
                self.sequences.insert((lrh.slid, tag), *sent);
                std::mem::replace(sent, sent.wrapping_add(1))
            }
            Node::Host => self.sequences.remove(&(lrh.slid, tag)).expect("a host has sent it"),
        };
        if self.links.iter().any(|link| link.ends_at(node, host)) {
            let time = Duration::from_secs_f64(at.0 as f64 / (self.clock_mhz * 1e6));
            self.pending.push((at, host, Sighting { time, node, packet, sequence }));
        }
    }

    pub(super) fn take_before(&mut self, end: Cycle) -> impl Iterator<Item = Sighting> {
        self.pending.sort_unstable_by_key(|(at, host, sighting)| (*at, sighting.node, *host));
        let due = self.pending.partition_point(|&(at, ..)| at < end);
        self.pending.drain(..due).map(|(.., sighting)| sighting)
    }
}
