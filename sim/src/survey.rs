//! How each link of a fabric was used, and how throughput moved.

use serde::{Deserialize, Serialize};

/// A fabric's links over the measured cycles, and its throughput over the whole run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// By switch and port index: the direction that leaves the switch. Unused ports have zeros.
    pub outputs: Vec<Vec<LinkUse>>,
    /// By host: the direction that leaves the host.
    pub hosts: Vec<LinkUse>,
    /// A few hundred intervals at most, in order.
    pub timeline: Vec<Interval>,
}

/// One direction of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkUse {
    /// The share of its own rate that it carried.
    pub utilisation: f64,
    /// The share of samples in which a lane had a packet for it, and no credit.
    pub stalled: f64,
}

/// A part of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The cycle after its last, counting from the start of the warm-up.
    pub end: u64,
    /// Words delivered, on the scale of [`Report::accepted`](crate::Report::accepted).
    pub accepted: f64,
    /// The share of all links that were stalled for credit.
    pub stalled: f64,
}
