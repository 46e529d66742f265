//! The receiving half of a host: it takes every packet, and watches their order.

use crosslane_spec::packet::{Lrh, SERVICE_LEVELS};
use crosslane_spec::{Blocks, Cycle, SwitchConfig};

#[derive(Clone)]
pub(super) struct Receiver {
    /// By lane: the credit limit.
    limits: Vec<Blocks>,
    /// By source LID and SL: when the youngest packet so far was created.
    youngest: Vec<[Cycle; SERVICE_LEVELS]>,
}

impl Receiver {
    pub fn new(switch: &SwitchConfig) -> Self {
        Self {
            limits: vec![switch.lane_blocks(); switch.lanes],
            youngest: vec![[Cycle(0); SERVICE_LEVELS]; switch.ports + 1],
        }
    }

    /// Frees a packet's blocks, and gives its lane's new limit.
    #[inline]
    pub fn free(&mut self, lrh: Lrh) -> Blocks {
        let limit = &mut self.limits[lrh.lane.index()];
        *limit += lrh.blocks();
        *limit
    }

    /// Notes a packet, and says whether a younger one of its flow came before it.
    #[inline]
    pub fn is_overtaken(&mut self, lrh: Lrh, created: Cycle) -> bool {
        let youngest = &mut self.youngest[usize::from(lrh.slid.0)][usize::from(lrh.sl)];
        *youngest = created.max(*youngest);
        created < *youngest
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::Lid;

    use super::*;

    #[test]
    fn order_counts_within_a_source_and_service_level_only() {
        let mut receiver = Receiver::new(&SwitchConfig::default());
        let packets = [(8, 3, 50), (8, 2, 40), (7, 3, 30), (8, 3, 20), (8, 3, 30), (8, 3, 60)];
        let overtaken = packets.map(|(slid, sl, created)| {
            receiver.is_overtaken(Lrh { slid: Lid(slid), sl, ..Lrh::default() }, Cycle(created))
        });
        assert_eq!(overtaken, [false, false, false, true, true, false]);
    }
}
