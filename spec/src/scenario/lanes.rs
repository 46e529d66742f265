//! The values of the `[lanes]` section.

use itertools::Itertools;

use super::error::Refusal;
use super::parse::{items, within};
use crate::Lane;
use crate::lanes::{Entry, NO_LIFETIME};
use crate::packet::SERVICE_LEVELS;

/// `LANE:WEIGHT`, any number of times.
pub fn table(text: &str) -> Result<Vec<Entry>, Refusal> {
    let entry = |item: &str| {
        let (number, weight) = item.split_once(':').ok_or_else(|| {
            Refusal::new(format!("`{item}` has no weight"), "write LANE:WEIGHT, as in 0:16,1:48")
        })?;
        Ok(Entry { lane: lane(number)?, weight: within(weight, 0..=u8::MAX)? })
    };
    items(text).map(entry).collect()
}

/// A lane for each service level.
pub fn by_level(text: &str) -> Result<[Lane; SERVICE_LEVELS], Refusal> {
    let lanes: Vec<_> = items(text).map(lane).try_collect()?;
    lanes.try_into().map_err(|lanes: Vec<_>| {
        let fix = format!("give one for each of the {SERVICE_LEVELS} service levels; 15 drops");
        Refusal::new(format!("has {} lanes", lanes.len()), fix)
    })
}

/// A code, or `off`.
pub fn lifetime(text: &str) -> Result<u8, Refusal> {
    if text.eq_ignore_ascii_case("off") { Ok(NO_LIFETIME) } else { within(text, 0..=NO_LIFETIME) }
}

fn lane(text: &str) -> Result<Lane, Refusal> {
    let lane = text.trim().parse().map(Lane).ok().filter(|&lane| lane <= Lane::VL15);
    lane.ok_or_else(|| Refusal::new(format!("`{text}` is not a lane"), "use 0 to 15"))
}
