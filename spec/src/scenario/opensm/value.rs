//! A value from an `opensm.conf`, and what it becomes on a switch with fewer lanes.

use itertools::Itertools;

use crate::Lane;

/// In an SL-to-lane table, the lane that drops.
pub(super) const DROP: u8 = Lane::VL15.0;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(u8),
    /// Lanes and weights.
    Arbitration(Vec<(u8, u8)>),
    /// A lane for each service level.
    Mapping(Vec<u8>),
}

impl Value {
    /// The value as a flag would give it, with lanes folded onto the first `lanes` as OpenSM folds
    /// them. Entries without weight have no effect, and are left out.
    pub fn text(&self, lanes: u8) -> String {
        let fold = |&lane: &u8| if lane == DROP { DROP } else { lane % lanes };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Arbitration(entries) => {
                let served = entries.iter().filter(|(_, weight)| *weight > 0);
                let served = served.map(|(lane, weight)| format!("{}:{weight}", fold(lane)));
                format!("[{}]", served.format(","))
            }
            Self::Mapping(table) => format!("[{}]", table.iter().map(fold).format(",")),
        }
    }
}
