//! `full-buffer`: a buffer that fills marks as many packets as it holds.

use crosslane_spec::{Cycle, SwitchConfig};

use super::detector::{Arrival, Match, Scheme, Settings};

/// By input, and by lane there.
pub(super) struct FullBuffer(Vec<[Packets; 16]>);

#[derive(Clone, Copy, Default)]
struct Packets {
    waiting: u16,
    to_mark: u16,
}

impl FullBuffer {
    pub fn new(config: &SwitchConfig) -> Self {
        Self(vec![Default::default(); config.crossbar_ports()])
    }
}

impl<const W: usize> Scheme<W> for FullBuffer {
    fn arrive(&mut self, arrival: &Arrival) -> Option<Cycle> {
        let packets = &mut self.0[arrival.way.input.index()][arrival.input_lane.index()];
        packets.waiting += 1;
        if arrival.fills {
            packets.to_mark = packets.waiting;
        }
        None
    }

    fn judge(&mut self, matched: &Match, _: &Settings) -> bool {
        let packets = &mut self.0[matched.way.input.index()][matched.input_lane.index()];
        let is_unicast = matched.blocks.is_some();
        let is_congested = is_unicast && packets.to_mark > 0;
        packets.waiting -= u16::from(is_unicast);
        packets.to_mark -= u16::from(is_congested);
        is_congested
    }
}
