//! Each output lane's backlog, as a round sees it.

use crosslane_spec::timing::{BACKLOG_DELAY, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane};

use crate::switch::ports::{Input, Output};
use crate::switch::queues::Way;

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
struct Arrival {
    at: Cycle,
    /// The output's number.
    output: u8,
    lane: Lane,
    blocks: Blocks,
}

/// An input's latest two arrivals, as no older one can still be unreported.
#[derive(Clone, Default)]
pub(in crate::switch) struct Recent([Arrival; 2]);

impl<const W: usize> Output<W> {
    /// Adds a packet that arrives at `input` to its lane's backlog.
    #[inline(always)]
    pub fn add_backlog(&mut self, at: Cycle, way: Way, blocks: Blocks, input: &mut Input) {
        let arrival = Arrival { at, output: way.output.0, lane: way.lane, blocks };
        input.recent.0 = [arrival, input.recent.0[0]];
        self.lane_mut(way.lane).backlog += u32::from(blocks.0);
    }

    /// Takes a matched packet off a lane's backlog, and returns that as it was.
    #[inline(always)]
    pub fn take_backlog(&mut self, lane: Lane, blocks: Blocks) -> u32 {
        let backlog = &mut self.lane_mut(lane).backlog;
        std::mem::replace(backlog, *backlog - u32::from(blocks.0))
    }
}

/// The part of `backlog` that the round at `now` counts: the inputs report in turns.
pub(super) fn reported(
    way: Way,
    backlog: u32,
    (now, epoch): (Cycle, Cycle),
    inputs: &[Input],
) -> u32 {
    let pending = |turn: u64, Arrival { at, output, lane, blocks }| {
        let reported = at + turn.wrapping_sub(at.0) % SPACING;
        let is_pending =
            (output, lane) == (way.output.0, way.lane) && reported + BACKLOG_DELAY > now;
        u32::from(blocks.0) * u32::from(is_pending)
    };
    let turns = (epoch.0..).zip(inputs);
    let recent = turns.flat_map(|(turn, input)| input.recent.0.map(|one| pending(turn, one)));
    backlog.saturating_sub(recent.sum())
}
