//! How long packets are.

use crosslane_spec::packet::LENGTH_UNIT;
use crosslane_spec::scenario::PacketSizes;

use crate::random::{Rng, below};

/// A uniform choice among the legal packet lengths of a range.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    shortest: usize,
    count: usize,
}

impl Lengths {
    /// The lengths of a checked range.
    pub fn new(sizes: PacketSizes) -> Self {
        Self { shortest: sizes.min, count: (sizes.max - sizes.min) / LENGTH_UNIT + 1 }
    }

    /// The bytes of one packet, from LRH to ICRC.
    #[inline]
    pub fn pick(self, rng: &mut Rng) -> usize {
        if self.count == 1 { self.shortest } else { self.nth(below(self.count, rng)) }
    }

    /// Every length that can be picked.
    pub fn all(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count).map(move |step| self.nth(step))
    }

    fn nth(self, step: usize) -> usize {
        self.shortest + step * LENGTH_UNIT
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Stream;

    #[test]
    fn a_range_yields_every_legal_length_and_no_other() {
        let (lengths, mut rng) =
            (Lengths::new(PacketSizes { min: 64, max: 76 }), Stream::Host(0).rng(1));
        let seen: BTreeSet<_> = (0..100).map(|_| lengths.pick(&mut rng)).collect();
        assert_eq!(seen, [64, 68, 72, 76].into());
        assert!(lengths.all().eq(seen));
    }
}
