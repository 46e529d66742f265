//! How much memory a run can take.

use crosslane_spec::scenario::{Model, Scenario};

/// Histograms, the calendar, the stack and the like.
const FIXED: u64 = 4 << 20;

/// An upper estimate, in bytes, of the memory that one run of `scenario` takes at its peak.
///
/// It holds for any load and any length of run, and so for a whole [`sustained_load`] search.
///
/// [`sustained_load`]: crate::sustained_load
pub fn memory_bound(scenario: &Scenario) -> u64 {
    let switch = &scenario.switch;
    let (ports, lanes) = (switch.ports as u64, switch.lanes as u64);
    let queues = match scenario.run.model {
        Model::Slots => 2 * 8 * crate::slots::MOST_TIMES as u64,
        Model::Switch => {
            ports
                * lanes
                * (u64::from(switch.lane_blocks().0) * 256
                    + 32 * crate::star::LOOKAHEAD as u64
                    + ports * 48)
        }
    };
    FIXED + ports * ports * 256 + queues
}
