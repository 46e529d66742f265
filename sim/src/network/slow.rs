//! One direction of a link that is slower than the switches.
//!
//! A port takes no gaps, so the far end stores each packet whole and then passes it on at full rate.

use crosslane_spec::Cycle;
use crosslane_spec::timing::SPACING;

/// Times on the wire are in fractions of a cycle of this many bits.
const FRACTION: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct SlowLink {
    word_time: u64,
    /// When the wire has carried all that it has been given.
    drained: u64,
    /// When the far port takes another packet.
    far_free: Cycle,
}

impl SlowLink {
    /// None for a `rate` of one word a cycle.
    pub fn new(rate: f64) -> Option<Box<Self>> {
        let word_time = (f64::from(1 << FRACTION) / rate) as u64;
        (rate < 1.0).then(|| Self { word_time, drained: 0, far_free: Cycle(0) }.into())
    }

    /// Takes a packet from `start` on. Returns when its first word is passed on, but for the delay.
    pub fn carry(&mut self, start: Cycle, words: u64) -> Cycle {
        self.drained = self.drained.max(start.0 << FRACTION) + words * self.word_time;
        let first = self.stored().max(self.far_free);
        self.far_free = first + words.max(SPACING);
        first
    }

    /// When the latest packet is whole at the far end, but for the delay.
    pub fn stored(&self) -> Cycle {
        Cycle(self.drained.div_ceil(1 << FRACTION))
    }

    /// The last cycle in which another packet can start and leave no gap on the wire.
    pub fn hungry(&self) -> Cycle {
        Cycle(self.drained >> FRACTION)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wire_kept_full_loses_nothing_to_rounding() {
        let mut link = SlowLink::new(0.3).unwrap();
        (0..300).for_each(|_| _ = link.carry(link.hungry(), 10));
        assert_eq!(link.stored(), Cycle(10_000));
    }

    #[test]
    fn a_short_packet_waits_for_the_long_one_before_it_to_be_passed_on() {
        let mut link = SlowLink::new(0.5).unwrap();
        assert_eq!([100, 4].map(|words| link.carry(Cycle(0), words)), [Cycle(200), Cycle(300)]);
    }
}
