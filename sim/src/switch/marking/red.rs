//! `red`: each round draws a level, and a backlog above it is congested.

use crosslane_spec::Cycle;
use crosslane_spec::congestion::draw::*;
use crosslane_spec::registers::Register;

use super::detector::{Match, Scheme, Settings};

pub(super) struct Red {
    pub epoch: Cycle,
}

impl<const W: usize> Scheme<W> for Red {
    fn judge(&mut self, matched: &Match, settings: &Settings) -> bool {
        let [min, max, chance] = [Register::RedMin, Register::RedMax, Register::RedChance]
            .map(|register| u32::from(settings[register]));
        let (place, luck) = draw(matched.round - self.epoch);
        let on_ramp = (min * ((1 << PLACE_BITS) - place) + max * place) >> PLACE_BITS;
        matched.backlog > if luck < chance { on_ramp } else { max }
    }
}

/// A round's place on the ramp, and the number that the chance must exceed.
fn draw(cycle: u64) -> (u32, u32) {
    let start = (cycle as u32).wrapping_mul(STRIDE);
    let (mut high, mut low) = ((start >> HALF_BITS) as u16, start as u16);
    for _ in 0..MIXES {
        high = high.rotate_left(ROTATIONS[0] as u32).wrapping_add(low);
        low = low.rotate_left(ROTATIONS[1] as u32) ^ high;
    }
    (u32::from(high) >> (HALF_BITS - PLACE_BITS), u32::from(low) >> (HALF_BITS - CHANCE_BITS))
}
