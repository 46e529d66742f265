//! How much memory a run can take.

use crosslane_spec::scenario::{Model, Scenario};

use crate::network::most_kept;
use crate::slots::{MOST_TIMES, Time};
use crate::traffic::Arrival;

/// Histograms, the calendar, the stack and the like.
const FIXED: usize = 4 << 20;
/// For each pair of ports: its rate, counts and order, and what the arbiter and the slot model keep.
const PAIR: usize = 384;
/// For each lane of a pair in the switch model: its queue.
const PAIR_LANE: usize = 32;
/// For each lane in the switch model: its latencies, in a vector that doubles.
const LANE: usize = 2 << 20;
/// For a packet in the switch model: its records and its events, in vectors that double.
const PACKET: usize = 256;

/// An upper estimate, in bytes, of the memory that one run of `scenario` takes at its peak.
///
/// It holds for any load and any length of run, and so for a whole [`sustained_load`] search. What
/// a user's own arbiter keeps is not counted.
///
/// [`sustained_load`]: crate::sustained_load
pub fn memory_bound(Scenario { switch, run, .. }: &Scenario) -> u64 {
    let queues = match run.model {
        // The allocator may keep the rings that the queues have outgrown, which are as much again.
        Model::Slots => 2 * MOST_TIMES * size_of::<Time>(),
        Model::Switch => {
            let at_host = most_kept(switch.ports * switch.lanes) * size_of::<Arrival>();
            let in_switch = usize::from(switch.lane_blocks().0) * PACKET + switch.ports * PAIR_LANE;
            switch.lanes * (LANE + switch.ports * (at_host + in_switch))
        }
    };
    (FIXED + switch.ports.pow(2) * PAIR + queues) as u64
}
