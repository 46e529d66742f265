//! A topology's switches as a graph, laid out for searches that run once for each destination.

use std::collections::VecDeque;
use std::ops::Range;

use crosslane_spec::Port;

use crate::{Peer, Topology};

/// The distance to a switch that cannot be reached.
pub(super) const UNREACHED: u32 = u32::MAX;

/// One direction of a link between switches.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub to: usize,
    pub port: Port,
    pub rate: f64,
}

pub(super) struct Graph {
    /// By the switch that they leave, and then by port.
    pub hops: Vec<Hop>,
    /// By switch: the hosts whose links work.
    pub hosts: Vec<Vec<usize>>,
    /// By switch: its first hop. One more ends the last switch's.
    starts: Vec<usize>,
}

impl Graph {
    pub fn new(topology: &Topology) -> Self {
        let switches = topology.switches.len();
        let (mut hops, mut hosts) = (Vec::new(), vec![Vec::new(); switches]);
        let mut starts = vec![0; switches + 1];
        for (end, link) in topology.links() {
            match link.peer {
                Peer::Host(host) => hosts[end.switch].push(host),
                Peer::Switch(peer) => {
                    hops.push(Hop { to: peer.switch, port: end.port, rate: link.rate });
                    starts[end.switch + 1] = hops.len();
                }
            }
        }
        (0..switches)
            .for_each(|switch| starts[switch + 1] = starts[switch + 1].max(starts[switch]));
        Self { hops, hosts, starts }
    }

    pub fn switches(&self) -> usize {
        self.hosts.len()
    }

    /// The indexes of the hops that leave a switch.
    pub fn leaving(&self, switch: usize) -> Range<usize> {
        self.starts[switch]..self.starts[switch + 1]
    }

    pub fn neighbours(&self, switch: usize) -> impl Iterator<Item = usize> {
        self.hops[self.leaving(switch)].iter().map(|hop| hop.to)
    }

    /// Each switch's distance from `start`, in links.
    pub fn distances(&self, start: usize) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.switches()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(switch) = queue.pop_front() {
            for next in self.neighbours(switch) {
                if distances[next] == UNREACHED {
                    distances[next] = distances[switch] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}
