//! Telling a deadlock from congestion, exactly.
//!
//! A lane is stuck for good if the buffer that it feeds is kept full by packets that wait for lanes
//! that are stuck. So suspect every lane that lacks credit, and clear them until none can be.

use crosslane_fabric::{Channel, End, Peer};
use crosslane_spec::pins::ones;
use crosslane_spec::{Lane, Port};
use itertools::{Itertools, chain};

use super::World;
use crate::switch::Switch;

struct Suspect {
    end: End,
    lane: Lane,
    /// Blocks at its far end that wait for other suspects.
    pinned: u32,
    /// The suspects whose buffers hold packets for it, and the blocks of each packet.
    holds_up: Vec<(usize, u32)>,
    is_cleared: bool,
}

/// A cycle of lanes, each waiting for the next, none of which can ever send again.
pub(super) fn find<const W: usize>(switches: &[&Switch<W>], world: &World) -> Option<Vec<Channel>> {
    let mut suspects = suspects(switches, world);
    let most = u32::from((world.switch.lane_blocks() - world.switch.largest_blocks()).0);
    let mut doubted = (0..suspects.len()).collect_vec();
    while let Some(index) = doubted.pop() {
        let suspect = &mut suspects[index];
        if suspect.pinned <= most && !std::mem::replace(&mut suspect.is_cleared, true) {
            for (upstream, blocks) in std::mem::take(&mut suspect.holds_up) {
                suspects[upstream].pinned -= blocks;
                doubted.push(upstream);
            }
        }
    }
    let cycle = cycle_among(&suspects)?.into_iter().map(|index| &suspects[index]);
    Some(cycle.map(|stuck| world.fabric.topology.channel(stuck.end, stuck.lane)).collect())
}

/// The lanes that have a packet and no credit, by switch, port and lane.
fn suspects<const W: usize>(switches: &[&Switch<W>], world: &World) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    // By port: the index of its first suspect, and a bit for the lane of each.
    let mut by_port = vec![(0, 0); world.layout.ports];
    for (index, switch) in switches.iter().enumerate() {
        for port in switch.requested_outputs() {
            let (end, lanes) = (End { switch: index, port }, switch.starved_lanes(port));
            by_port[world.layout.place(end)] = (suspects.len(), lanes);
            suspects.extend(ones(lanes.into()).map(|lane| Suspect {
                end,
                lane: Lane(lane as u8),
                pinned: 0,
                holds_up: Vec::new(),
                is_cleared: false,
            }));
        }
    }
    let feeder = |switch: usize, port: Port, lane: Lane| {
        let Peer::Switch(end) = world.fabric.topology.link(End { switch, port })?.peer else {
            return None;
        };
        let (first, lanes) = by_port[world.layout.place(end)];
        let before = (lanes & !(u16::MAX << lane.0)).count_ones() as usize;
        (lanes >> lane.0 & 1 == 1).then_some(first + before)
    };
    for index in 0..suspects.len() {
        let Suspect { end, lane, .. } = suspects[index];
        for (input, input_lane, blocks) in switches[end.switch].waiting_for(end.port, lane) {
            if let Some(upstream) = feeder(end.switch, input, input_lane) {
                suspects[upstream].pinned += u32::from(blocks.0);
                suspects[index].holds_up.push((upstream, blocks.0.into()));
            }
        }
    }
    suspects
}

/// Every lane that is stuck waits for another, so following them comes round.
fn cycle_among(suspects: &[Suspect]) -> Option<Vec<usize>> {
    let start = suspects.iter().position(|suspect| !suspect.is_cleared)?;
    let mut awaited = vec![start; suspects.len()];
    for (index, suspect) in suspects.iter().enumerate() {
        suspect.holds_up.iter().for_each(|&(upstream, _)| awaited[upstream] = index);
    }
    let awaited = &awaited;
    let walk = |from| std::iter::successors(Some(from), move |&index| Some(awaited[index]));
    let on_cycle = walk(start).nth(suspects.len())?;
    let first = walk(on_cycle).take(suspects.len()).min()?;
    let rest = walk(awaited[first]).take_while(|&index| index != first);
    Some(chain([first], rest).collect())
}
