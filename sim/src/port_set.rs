//! Sets of ports as machine words.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::{array, fmt};

const BITS: usize = u64::BITS as usize;

/// A set of zero-based port indices below 64 × `W`.
///
/// A run picks `W` once, so that a switch of up to 64 ports pays for one word only.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PortSet<const W: usize>([u64; W]);

impl<const W: usize> PortSet<W> {
    /// No ports.
    pub const EMPTY: Self = Self([0; W]);
    /// The most ports that the set can hold.
    pub const CAPACITY: usize = W * BITS;

    /// The ports whose bits are set, with port 0 in the lowest bit of the first word.
    pub const fn from_words(words: [u64; W]) -> Self {
        Self(words)
    }

    /// The ports below `count`.
    pub fn first_n(count: usize) -> Self {
        Self(array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(word * BITS) as u32)
        }))
    }

    /// The set of one port.
    pub fn only(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(index);
        set
    }

    /// Adds a port.
    pub fn insert(&mut self, index: usize) {
        self.0[Self::word_of(index)] |= 1 << (index % BITS);
    }

    /// Takes a port out.
    pub fn remove(&mut self, index: usize) {
        self.remove_if(true, index);
    }

    /// Takes a port out if `condition` holds, without a branch.
    pub fn remove_if(&mut self, condition: bool, index: usize) {
        self.0[Self::word_of(index)] &= !(u64::from(condition) << (index % BITS));
    }

    /// Whether the port is in the set.
    pub fn contains(self, index: usize) -> bool {
        self.0[Self::word_of(index)] >> (index % BITS) & 1 == 1
    }

    /// Whether the set has no ports.
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// How many ports the set has.
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The ports, lowest first.
    pub fn iter(self) -> Iter<W> {
        Iter { rest: self, word: 0 }
    }

    /// The port that has `rank` others of the set below it.
    #[inline(always)]
    pub fn nth(self, mut rank: usize) -> Option<usize> {
        for (word, bits) in self.0.into_iter().enumerate() {
            match rank.checked_sub(bits.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => return Some(word * BITS + nth_one(bits, rank as u32)),
            }
        }
        None
    }

    /// The ports from 8 × `index` on, as the bits of a byte.
    #[inline(always)]
    pub(crate) fn byte(self, index: usize) -> u8 {
        (self.0[Self::word_of(8 * index)] >> (8 * index % BITS)) as u8
    }

    /// The first port at or after `start`, wrapping round. `start` may equal the port count.
    pub fn first_from(self, start: usize) -> Option<usize> {
        self.first_outside(Self::first_n(start))
    }

    /// The first port that is not in `passed`, or else the first of all.
    #[inline(always)]
    pub fn first_outside(self, passed: Self) -> Option<usize> {
        let ahead = self - passed;
        // Where the next port lies is a coin toss, so nothing here branches on it.
        let wraps = ahead.is_empty();
        let (word, bits) = (0..W).rfold((0, 0), |later, word| {
            let bits = select_unpredictable(wraps, self.0[word], ahead.0[word]);
            select_unpredictable(bits == 0 && word + 1 < W, later, (word, bits))
        });
        Some(word * BITS + NonZero::new(bits)?.trailing_zeros() as usize)
    }

    fn word_of(index: usize) -> usize {
        debug_assert!(index < Self::CAPACITY);
        // The remainder changes nothing, but spares the bounds check.
        index / BITS % W
    }
}

/// A binary search, with no branch to mispredict.
#[inline(always)]
fn nth_one(bits: u64, rank: u32) -> usize {
    [32, 16, 8, 4, 2, 1].into_iter().fold(0, |place, step| {
        let below = (bits & !(u64::MAX << (place + step))).count_ones();
        select_unpredictable(below <= rank, place + step, place)
    })
}

impl<const W: usize> Default for PortSet<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> fmt::Debug for PortSet<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<const W: usize> FromIterator<usize> for PortSet<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(ports: I) -> Self {
        ports.into_iter().map(Self::only).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<const W: usize> IntoIterator for PortSet<W> {
    type Item = usize;
    type IntoIter = Iter<W>;

    fn into_iter(self) -> Iter<W> {
        self.iter()
    }
}

/// The ports of a set, lowest first.
#[derive(Clone, Debug)]
pub struct Iter<const W: usize> {
    rest: PortSet<W>,
    word: usize,
}

impl<const W: usize> Iterator for Iter<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        while self.word + 1 < W && self.rest.0[self.word] == 0 {
            self.word += 1;
        }
        let word = self.word % W;
        let bits = &mut self.rest.0[word];
        let lowest = NonZero::new(*bits)?.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(word * BITS + lowest)
    }
}

macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $combine:expr) => {
        impl<const W: usize> $op for PortSet<W> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }

        impl<const W: usize> $assign for PortSet<W> {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
operator!(Sub::sub, SubAssign::sub_assign, |ours: u64, theirs: u64| ours & !theirs);

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;
    use proptest::prelude::*;

    use super::*;

    fn agrees<const W: usize>(a: &BTreeSet<usize>, b: &BTreeSet<usize>, start: usize) {
        let packed = |set: &BTreeSet<usize>| set.iter().copied().collect::<PortSet<W>>();
        let (x, y) = (packed(a), packed(b));
        assert!(x.iter().eq(a.iter().copied()));
        assert_eq!((x.len(), x.is_empty()), (a.len(), a.is_empty()));
        assert_eq!([x & y, x | y, x - y], [a & b, a | b, a - b].each_ref().map(packed));
        assert_eq!(x.first_from(start), a.range(start..).chain(a).next().copied());
        assert!(PortSet::<W>::first_n(start).iter().eq(0..start));
        assert!(b.iter().all(|port| x.contains(*port) == a.contains(port)));
        assert!((0..=b.len()).all(|rank| y.nth(rank) == b.iter().nth(rank).copied()));
        let mut rest = x;
        b.iter().for_each(|&port| rest.remove(port));
        assert_eq!(rest, x - y);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn one_word_acts_as_a_set(
            a in btree_set(0..64usize, 0..20), b in btree_set(0..64usize, 0..20), at in 0..=64usize,
        ) {
            agrees::<1>(&a, &b, at);
        }

        #[test]
        fn four_words_act_as_a_set(
            a in btree_set(0..256usize, 0..9), b in btree_set(0..256usize, 0..99), at in 0..=256usize,
        ) {
            agrees::<4>(&a, &b, at);
        }
    }
}
