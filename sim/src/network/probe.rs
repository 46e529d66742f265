//! What one thread records for those who watch a run. A run that nobody watches has none.

use std::collections::HashMap;

use crosslane_fabric::End;
use crosslane_spec::{Blocks, Cycle, Lane, SwitchConfig};

use super::usage::Usage;
use crate::capture::{Node, Tap};
use crate::observe::{Interest, Sighting, Signal};
use crate::switch::Packet;

pub(super) struct Probe {
    /// Its switches are in order.
    interest: Option<Interest>,
    /// Some lie in the future.
    pub sightings: Vec<Sighting>,
    /// By port, lane and whether it is the neighbour's: how far a credit limit has risen.
    risen: HashMap<(End, Lane, bool), Blocks>,
    switch: SwitchConfig,
    pub tap: Option<Tap>,
    pub usage: Option<Usage>,
}

impl Probe {
    /// None if there is nothing to record.
    pub fn new(
        switch: &SwitchConfig,
        mut interest: Option<Interest>,
        tap: Option<Tap>,
        usage: Option<Usage>,
    ) -> Option<Box<Self>> {
        if let Some(Interest::Switches(switches)) = &mut interest {
            switches.sort_unstable();
        }
        (interest.is_some() || tap.is_some() || usage.is_some()).then(|| {
            let (sightings, risen) = Default::default();
            Self { interest, sightings, risen, switch: switch.clone(), tap, usage }.into()
        })
    }

    /// Takes a signal, in which credit is the rise of a limit.
    #[cold]
    pub fn note(&mut self, at: Cycle, end: End, signal: Signal) {
        if let (Some(usage), Signal::Sent(packet)) = (&mut self.usage, signal) {
            usage.send(at, end, self.switch.words(packet.lrh.bytes()) as u64);
        }
        let is_wanted = match (&self.interest, signal) {
            (Some(Interest::Switches(switches)), _) => switches.binary_search(&end.switch).is_ok(),
            (Some(Interest::Packet(lid, tag)), Signal::Received(packet) | Signal::Sent(packet)) => {
                (packet.lrh.slid, packet.tag) == (*lid, *tag)
            }
            _ => false,
        };
        if is_wanted {
            let signal = match signal {
                Signal::Credited(lane, more) => {
                    Signal::Credited(lane, self.raise(end, lane, true, more))
                }
                Signal::Advertised(lane, more) => {
                    Signal::Advertised(lane, self.raise(end, lane, false, more))
                }
                other => other,
            };
            self.sightings.push(Sighting { at, end, signal });
        }
    }

    /// A packet's first word is going to reach `node`, at one end of the link of `host`.
    #[cold]
    pub fn note_host(&mut self, at: Cycle, node: Node, host: usize, packet: Packet) {
        if let Some(tap) = &mut self.tap {
            tap.note(at, node, host, packet);
        }
        if let Some(usage) = &mut self.usage {
            usage.note_host(at, node, host, self.switch.words(packet.lrh.bytes()) as u64);
        }
    }

    fn raise(&mut self, end: End, lane: Lane, is_neighbours: bool, more: Blocks) -> Blocks {
        let risen = self.risen.entry((end, lane, is_neighbours)).or_default();
        *risen += more;
        self.switch.lane_blocks() + *risen
    }
}
