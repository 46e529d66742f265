//! How long packets are.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::packet::{LENGTH_UNIT, NextHeader};
use crate::{SettingError, SwitchConfig};

/// Packet sizes in bytes from LRH to ICRC, written `256`, `64..1024` or `64@60+1024@40`.
#[derive(Clone, Debug, PartialEq)]
pub struct PacketSizes(pub Vec<SizeRange>);

/// A part of a mix, in which every legal size is as likely as the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SizeRange {
    /// The smallest.
    pub min: usize,
    /// The largest.
    pub max: usize,
    /// Its share of the packets, against the other parts.
    pub weight: f64,
}

impl Default for PacketSizes {
    fn default() -> Self {
        Self::between(256, 256)
    }
}

impl PacketSizes {
    /// Every legal size from `min` to `max` alike.
    pub fn between(min: usize, max: usize) -> Self {
        Self(vec![SizeRange { min, max, weight: 1.0 }])
    }

    /// The largest size.
    pub fn largest(&self) -> usize {
        self.0.iter().map(|range| range.max).max().unwrap_or_default()
    }

    pub(super) fn check(&self, switch: &SwitchConfig) -> Result<(), SettingError> {
        if self.0.is_empty() {
            return refuse("has no size".into(), "give one, such as 256".into());
        }
        self.0.iter().try_for_each(|range| range.check(switch))
    }
}

impl SizeRange {
    const HEAVIEST: f64 = 1e15;

    fn check(self, switch: &SwitchConfig) -> Result<(), SettingError> {
        let Self { min, max, weight } = self;
        let (least, most) = (NextHeader::Local.smallest_packet(), switch.largest_packet());
        if min > max {
            return refuse(format!("{self} runs backwards"), format!("write {max}..{min}"));
        }
        if min < least {
            let cause = format!("{min} bytes cannot hold the headers and ICRC");
            return refuse(cause, format!("use {least} to {most}"));
        }
        if max > most {
            let cause = format!("{max} bytes exceed the largest packet of MTU {}", switch.mtu);
            return refuse(cause, format!("use {least} to {most}, or raise switch.mtu"));
        }
        if !(Self::HEAVIEST.recip()..=Self::HEAVIEST).contains(&weight) {
            let cause = format!("the weight of {self} is out of range");
            return refuse(cause, "give its share of the packets, above 0".into());
        }
        match [min, max].into_iter().find(|bytes| bytes % LENGTH_UNIT != 0) {
            Some(bytes) => refuse(
                format!("{bytes} is not a multiple of {LENGTH_UNIT}, the unit of PktLen"),
                format!("use {}", bytes.next_multiple_of(LENGTH_UNIT)),
            ),
            None => Ok(()),
        }
    }
}

fn refuse(cause: String, fix: String) -> Result<(), SettingError> {
    Err(SettingError::new("traffic.packet", cause, fix))
}

impl fmt::Display for SizeRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min == self.max { self.min.fmt(f) } else { write!(f, "{}..{}", self.min, self.max) }
    }
}

impl fmt::Display for PacketSizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [only] => only.fmt(f),
            parts => parts.iter().map(|part| format!("{part}@{}", part.weight)).join("+").fmt(f),
        }
    }
}

impl Serialize for PacketSizes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0[..] {
            [SizeRange { min, max, .. }] if min == max => min.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}
