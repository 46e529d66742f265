//! Random streams. Each user of chance has its own, so that none disturbs another.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The generator behind random choices.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A generator of one word, for loops that turn from stream to stream at every draw.
pub(crate) type SmallRng = SplitMix64;

/// What a stream of random numbers is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Laying out a traffic pattern.
    Pattern,
    /// The traffic of the host at this index.
    Host(usize),
    /// The slots in which cells arrive, in the slot model.
    Slots,
}

impl Stream {
    /// The stream's generator in the run of `seed`.
    pub fn rng(self, seed: u64) -> Rng {
        let path = match self {
            Self::Pattern => [0, 0],
            Self::Host(host) => [2, host],
            Self::Slots => [3, 0],
        };
        // Hashing at each step keeps neighbouring seeds from sharing streams.
        let descend = |key, step| SplitMix64::seed_from_u64(key).next_u64() ^ step as u64;
        Rng::seed_from_u64(path.into_iter().fold(seed, descend))
    }

    /// The same, as a small generator.
    pub(crate) fn small_rng(self, seed: u64) -> SmallRng {
        SmallRng::from_rng(&mut self.rng(seed))
    }
}

/// A uniform choice from `0..count`, for counts far below 2^64, whose bias no run could detect.
#[inline]
pub(crate) fn below(count: usize, rng: &mut impl RngCore) -> usize {
    ((u128::from(rng.next_u64()) * count as u128) >> u64::BITS) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_seeds_or_purposes_share_a_stream() {
        let mut firsts = HashSet::new();
        for seed in 0..20 {
            let hosts = (0..20).map(Stream::Host);
            for stream in hosts.chain([Stream::Pattern, Stream::Slots]) {
                assert!(firsts.insert(stream.rng(seed).next_u64()), "{stream:?}, seed {seed}");
            }
        }
    }
}
