//! The links between hardware and modelled switches. They have no cable to be compared with, so
//! each packet and credit is held to its link's delay instead.

use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use crosslane_fabric::{End, Link, Peer, Topology};
use crosslane_sim::observe::{Sighting, Signal};

pub struct Border {
    /// By each of its ends: a link's other end.
    links: HashMap<End, (End, Link)>,
    /// By port and kind: what is on its way.
    due: HashMap<(End, Discriminant<Signal>), VecDeque<Sighting>>,
}

impl Border {
    /// That around the switches of these indices.
    pub fn new(topology: &Topology, inside: Range<usize>) -> Self {
        let links = topology.links().filter_map(|(near, link)| {
            let Peer::Switch(far) = link.peer else { return None };
            let crosses = inside.contains(&near.switch) != inside.contains(&far.switch);
            crosses.then_some((near, (far, link)))
        });
        Self { links: links.collect(), due: HashMap::new() }
    }

    /// The switches on both of its sides, with repeats.
    pub fn switches(&self) -> impl Iterator<Item = usize> {
        self.links.keys().map(|end| end.switch)
    }

    /// Takes the next sighting at any of those.
    pub fn see(&mut self, sighting: Sighting) -> Result<(), &'static str> {
        let Some(&(far, link)) = self.links.get(&sighting.end) else { return Ok(()) };
        // A slow link stores its packets.
        let signal = match (sighting.signal, link.rate < 1.0) {
            (Signal::Hold(_), _) | (Signal::Sent(_) | Signal::Received(_), true) => return Ok(()),
            (Signal::Sent(packet), _) => Signal::Received(packet),
            (Signal::Advertised(lane, limit), _) => Signal::Credited(lane, limit),
            (Signal::Received(_) | Signal::Credited(..), _) => {
                let is_due = self.queue(sighting).pop_front() == Some(sighting);
                return if is_due { Ok(()) } else { Err("a link gives what is not due") };
            }
        };
        let arrival = Sighting { at: sighting.at + link.delay, end: far, signal };
        self.queue(arrival).push_back(arrival);
        Ok(())
    }

    fn queue(&mut self, Sighting { end, signal, .. }: Sighting) -> &mut VecDeque<Sighting> {
        self.due.entry((end, discriminant(&signal))).or_default()
    }
}

#[cfg(test)]
mod tests {
    use crosslane_fabric::Fabric;
    use crosslane_spec::scenario::Scenario;
    use crosslane_spec::{Blocks, Cycle, Lane};

    use super::*;

    #[test]
    fn credit_that_is_a_cycle_late_or_early_is_noticed() {
        let scenario = Scenario::from_toml("fabric = { topology = 'mesh:2', link_delay = 3 }");
        let topology = Fabric::new(&scenario.unwrap()).unwrap().topology;
        let (near, far) = topology.cables().next().unwrap();
        let is_taken = |at| {
            let (mut border, lane, limit) = (Border::new(&topology, 0..1), Lane(0), Blocks(9));
            let signal = Signal::Advertised(lane, limit);
            border.see(Sighting { at: Cycle(10), end: near, signal }).unwrap();
            let signal = Signal::Credited(lane, limit);
            border.see(Sighting { at: Cycle(at), end: far, signal }).is_ok()
        };
        assert_eq!([12, 13, 14].map(is_taken), [false, true, false]);
    }
}
