//! The receiving half of a host: it takes every packet, and watches their order.

use crosslane_spec::packet::Lrh;

/// A host remembers 2 to this power of flows. Overtaking is a matter of a few packets, so that
/// serves a fabric of any size.
const REMEMBERED: u32 = 6;

/// A source, a service level and one of this host's LIDs, and the youngest of their packets so far.
#[derive(Clone, Copy, Default)]
struct Flow {
    name: u32,
    youngest: u32,
}

pub(super) struct Receiver(Box<[Flow; 1 << REMEMBERED]>);

impl Receiver {
    pub fn new() -> Self {
        Self([Flow::default(); _].into())
    }

    /// Notes a packet of this number, and says whether a younger one of its flow came before it.
    #[inline]
    pub fn is_overtaken(&mut self, lrh: Lrh, number: u32) -> bool {
        let name =
            u32::from(lrh.slid.0) << 16 | u32::from(lrh.sl) << 8 | u32::from(lrh.dlid.0 as u8);
        let flow =
            &mut self.0[(name.wrapping_mul(0x9E37_79B9) >> (u32::BITS - REMEMBERED)) as usize];
        let is_overtaken = (flow.name == name) & ((number.wrapping_sub(flow.youngest) as i32) < 0);
        if !is_overtaken {
            *flow = Flow { name, youngest: number };
        }
        is_overtaken
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::Lid;

    use super::*;

    #[test]
    fn order_counts_within_a_source_and_service_level_only() {
        let mut receiver = Receiver::new();
        let packets = [(8, 3, 50), (8, 2, 40), (7, 3, 30), (8, 3, 20), (8, 3, 30), (8, 3, 60)];
        let overtaken = packets.map(|(slid, sl, number)| {
            receiver.is_overtaken(Lrh { slid: Lid(slid), sl, ..Lrh::default() }, number)
        });
        assert_eq!(overtaken, [false, false, false, true, true, false]);
    }
}
