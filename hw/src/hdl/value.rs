//! The values that signals carry.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Mul, Not, Shl, Shr, Sub};

/// What a signal can carry.
pub trait Value: Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// Whether `!` stays within one bit.
    const IS_BOOL: bool = false;

    /// The value with these bits set.
    fn mask(bits: std::ops::Range<usize>) -> Self;

    /// The value as the widest type.
    fn widen(self) -> Word;

    /// The low bits of a word.
    fn narrow(word: Word) -> Self;
}

impl Value for bool {
    const IS_BOOL: bool = true;

    fn mask(bits: std::ops::Range<usize>) -> Self {
        bits.contains(&0)
    }

    fn widen(self) -> Word {
        Num::from(self).into()
    }

    fn narrow(word: Word) -> Self {
        word.get_bit(Num(0))
    }
}

/// An unsigned number or a set, of up to 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Num(pub u64);

impl Value for Num {
    fn mask(bits: std::ops::Range<usize>) -> Self {
        assert!(bits.end <= 64, "a `Num` has at most 64 bits");
        !(!Self(0) << bits.len()) << bits.start
    }

    fn widen(self) -> Word {
        self.into()
    }

    fn narrow(word: Word) -> Self {
        word.into()
    }
}

impl Num {
    /// Whether any bit is set.
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether an odd number of bits is set.
    pub fn xor(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// One bit.
    pub fn get_bit(self, at: impl Into<Self>) -> bool {
        (self >> at.into()).0 & 1 == 1
    }

    /// The value with one bit replaced.
    pub fn replace_bit(self, at: impl Into<Self>, bit: bool) -> Self {
        let at = at.into();
        self & !(Self(1) << at) | Self::from(bit) << at
    }
}

/// Makes a number of a literal, a loop variable or a condition.
pub trait ToBits: Into<Num> {
    /// The number.
    fn to_bits(self) -> Num {
        self.into()
    }
}

impl ToBits for usize {}
impl ToBits for bool {}

impl From<usize> for Num {
    fn from(value: usize) -> Self {
        Self(value as u64)
    }
}

impl From<bool> for Num {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $apply:expr;)*) => {$(
        impl $trait for Num {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($apply(self.0, other.0))
            }
        }

        impl $trait<usize> for Num {
            type Output = Self;

            #[inline]
            fn $method(self, other: usize) -> Self {
                self.$method(Self::from(other))
            }
        }
    )*};
}

operators! {
    Add add u64::wrapping_add;
    Sub sub u64::wrapping_sub;
    BitAnd bitand u64::bitand;
    BitOr bitor u64::bitor;
    BitXor bitxor u64::bitxor;
    Shl shl |value: u64, by| value.unbounded_shl(by as u32);
    Shr shr |value: u64, by| value.unbounded_shr(by as u32);
}

impl Not for Num {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Mul<bool> for Num {
    type Output = Self;

    fn mul(self, keep: bool) -> Self {
        if keep { self } else { Self(0) }
    }
}

impl PartialEq<usize> for Num {
    fn eq(&self, other: &usize) -> bool {
        *self == Self::from(*other)
    }
}

impl PartialOrd<usize> for Num {
    fn partial_cmp(&self, other: &usize) -> Option<Ordering> {
        self.partial_cmp(&Self::from(*other))
    }
}

impl<T> Index<Num> for Vec<T> {
    type Output = T;

    fn index(&self, at: Num) -> &T {
        &self[at.0 as usize]
    }
}

impl<T> IndexMut<Num> for Vec<T> {
    fn index_mut(&mut self, at: Num) -> &mut T {
        &mut self[at.0 as usize]
    }
}

/// A word of the data path, with room for a flag above the widest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word([u64; Self::LIMBS]);

impl Word {
    const LIMBS: usize = 9;

    /// The word with these bytes, the first one lowest.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
    }

    /// Its bits, 64 at a time from the lowest.
    pub fn limbs(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    /// Fills `bytes` from the lowest up.
    pub fn to_bytes(self, bytes: &mut [u8]) {
        for (chunk, limb) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *chunk = limb.to_le_bytes();
        }
    }

    /// One bit.
    pub fn get_bit(self, at: Num) -> bool {
        Num(self.0[at.0 as usize / 64]).get_bit(at & 63)
    }

    /// The word with one bit replaced.
    pub fn replace_bit(mut self, at: Num, bit: bool) -> Self {
        let limb = &mut self.0[at.0 as usize / 64];
        *limb = Num(*limb).replace_bit(at & 63, bit).0;
        self
    }
}

impl Value for Word {
    fn mask(bits: std::ops::Range<usize>) -> Self {
        let within = |limb: usize, bit: usize| bit.saturating_sub(64 * limb).min(64);
        Self(std::array::from_fn(|at| Num::mask(within(at, bits.start)..within(at, bits.end)).0))
    }

    fn widen(self) -> Word {
        self
    }

    fn narrow(word: Word) -> Self {
        word
    }
}

impl FromIterator<u64> for Word {
    fn from_iter<I: IntoIterator<Item = u64>>(lowest_first: I) -> Self {
        let mut limbs = lowest_first.into_iter().fuse();
        Self(std::array::from_fn(|_| limbs.next().unwrap_or(0)))
    }
}

impl From<Word> for Num {
    fn from(word: Word) -> Self {
        Self(word.0[0])
    }
}

impl From<Num> for Word {
    fn from(number: Num) -> Self {
        Self(std::array::from_fn(|at| if at == 0 { number.0 } else { 0 }))
    }
}

impl Not for Word {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|limb| !limb))
    }
}

impl BitAnd for Word {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Word {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitXor for Word {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] ^ other.0[at]))
    }
}

impl Shl<Num> for Word {
    type Output = Self;

    fn shl(self, by: Num) -> Self {
        let (limbs, bits) = (by.0 as usize / 64, by.0 as usize % 64);
        let below = |at: usize, by| Num(at.checked_sub(by).map_or(0, |from| self.0[from]));
        let limb = |at| below(at, limbs) << bits | below(at, limbs + 1) >> (64 - bits);
        Self(std::array::from_fn(|at| limb(at).0))
    }
}

impl Shr<Num> for Word {
    type Output = Self;

    fn shr(self, by: Num) -> Self {
        let (limbs, bits) = (by.0 as usize / 64, by.0 as usize % 64);
        let above = |at: usize| Num(self.0.get(at + limbs).copied().unwrap_or(0));
        Self(std::array::from_fn(|at| (above(at) >> bits | above(at + 1) << (64 - bits)).0))
    }
}

impl Mul<bool> for Word {
    type Output = Self;

    fn mul(self, keep: bool) -> Self {
        if keep { self } else { Self::default() }
    }
}
