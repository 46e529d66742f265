//! How much memory a run can take.

use crosslane_fabric::Fabric;
use crosslane_spec::SwitchConfig;
use crosslane_spec::scenario::{Model, Scenario};

use crate::network::most_kept;
use crate::slots::{MOST_TIMES, Time};
use crate::stats::MOST_PAIRED;
use crate::traffic::Arrival;

/// Histograms, the calendar, the stack and the like.
const FIXED: usize = 4 << 20;
/// For each pair of hosts that is told apart: its rate and counts, and what the slot model keeps.
const PAIR: usize = 384;
/// For each lane of a pair of ports in the switch model: its queue, and what the arbiter keeps.
const PAIR_LANE: usize = 32;
/// For each lane in the switch model: its latencies, in a vector that doubles.
const LANE: usize = 2 << 20;
/// For each lane of a port or a host: its credits, its arbiter's state and its place in the traffic.
const PORT_LANE: usize = 1024;
/// For a packet in the switch model: its record or its event, in a vector that doubles.
const PACKET: usize = 128;
/// For a message of a trace: its place in the order, and a queue pair if it has one of its own.
const MESSAGE: usize = 256;

/// An upper estimate, in bytes, of the memory that one run of `scenario` takes at its peak.
///
/// It holds for any load and any length of run, and so for a whole [`sustained_load`] search. What
/// a user's own arbiter keeps is not counted.
///
/// [`sustained_load`]: crate::sustained_load
pub fn memory_bound(Scenario { switch, traffic, run, .. }: &Scenario, fabric: &Fabric) -> u64 {
    let messages = traffic.trace.as_ref().map_or(0, |trace| trace.messages.len());
    let (lanes, hosts) = (switch.lanes, fabric.topology.hosts.len());
    let queues = match run.model {
        // The allocator may keep the rings that the queues have outgrown, which are as much again.
        Model::Slots => 2 * MOST_TIMES * size_of::<Time>(),
        Model::Switch => {
            let at_host = PORT_LANE + most_kept(hosts * lanes) * size_of::<Arrival>();
            let at_port = PORT_LANE + usize::from(switch.lane_blocks().0) * PACKET;
            let in_switch = |index| {
                let SwitchConfig { ports, lids, .. } = fabric.switch_config(index);
                lids + ports * lanes * (at_port + ports * PAIR_LANE)
            };
            let in_switches: usize = (0..fabric.topology.switches.len()).map(in_switch).sum();
            lanes * (LANE + hosts * at_host) + in_switches
        }
    };
    (FIXED + hosts.min(MOST_PAIRED).pow(2) * PAIR + queues + messages * MESSAGE) as u64
}
