//! The quantities that must not be mixed up.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::Serialize;

/// A port of the crossbar. Data ports count from 1, and port 0 takes the place after the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Port(pub u8);

impl Port {
    /// The port at a zero-based position in an array or on a bus.
    pub const fn at(index: usize) -> Self {
        Self(index as u8 + 1)
    }

    /// The port's zero-based position in an array or on a bus.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A virtual lane. Data lanes count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Lane(pub u8);

impl Lane {
    /// The management lane.
    pub const VL15: Self = Self(15);

    /// The lane's position in an array.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A local identifier: the address of a host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Lid(pub u16);

impl Lid {
    /// The address of multicast group 0.
    pub const FIRST_MULTICAST: Self = Self(0xC000);
    /// The address of whoever is at the other end of the link.
    pub const PERMISSIVE: Self = Self(0xFFFF);
}

/// A point in time, in clock cycles. Durations are plain `u64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Cycle(pub u64);

impl Add<u64> for Cycle {
    type Output = Self;

    fn add(self, cycles: u64) -> Self {
        Self(self.0 + cycles)
    }
}

impl Sub for Cycle {
    type Output = u64;

    fn sub(self, earlier: Self) -> u64 {
        self.0 - earlier.0
    }
}

/// A count of 64-byte credit blocks. Sums and differences wrap modulo 4096, as on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Blocks(pub u16);

impl Blocks {
    /// Bytes in a block.
    pub const BYTES: usize = 64;
    /// Bits in a credit counter.
    pub const BITS: usize = 12;
    /// The most credit that a receiver may advertise: half of the counters' range.
    pub const WINDOW: Self = Self(1 << (Self::BITS - 1));

    /// The low bits of `count`.
    pub(crate) const fn wrapped(count: u16) -> Self {
        Self(count % (1 << Self::BITS))
    }

    /// Whether this credit limit lets a sender's total reach `total`.
    pub fn covers(self, total: Self) -> bool {
        self - total < Self::WINDOW
    }
}

impl Add for Blocks {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self::wrapped(self.0 + more.0)
    }
}

impl AddAssign for Blocks {
    fn add_assign(&mut self, more: Self) {
        *self = *self + more;
    }
}

impl Sub for Blocks {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self::wrapped(self.0.wrapping_sub(less.0))
    }
}

impl SubAssign for Blocks {
    fn sub_assign(&mut self, less: Self) {
        *self = *self - less;
    }
}

macro_rules! display_as_number {
    ($($unit:ty),*) => {$(
        impl fmt::Display for $unit {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

display_as_number!(Port, Lane, Lid, Cycle, Blocks);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credit_limits_hold_across_wrap_around() {
        let limit = Blocks(4090) + Blocks(10);
        assert_eq!(limit, Blocks(4));
        assert!(limit.covers(Blocks(4095)) && limit.covers(Blocks(4)));
        assert!(!limit.covers(Blocks(5)));
    }
}
