//! The random arbiters' generator, which is small enough for each port to have in hardware.

use crosslane_spec::matching::random::{BITS, DRAW_BITS, SHIFTS, seed};

use crate::port_map::PortMap;

pub(super) struct Xorshift(u32);

impl Xorshift {
    /// The generators of all inputs, or of all outputs.
    pub fn for_ports<const W: usize>(inputs: bool) -> PortMap<Self, W> {
        PortMap::from_fn(|port| Self(seed(port, inputs)))
    }

    /// A number below `count`, which may not be 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        let draw = u64::from(self.0 >> (BITS - DRAW_BITS));
        self.0 ^= self.0 << SHIFTS[0];
        self.0 ^= self.0 >> SHIFTS[1];
        self.0 ^= self.0 << SHIFTS[2];
        (draw * count) >> DRAW_BITS
    }
}
