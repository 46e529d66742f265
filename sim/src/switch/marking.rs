//! FECN marking: each output lane's backlog against the threshold.

use crosslane_spec::packet::Lrh;
use crosslane_spec::timing::{BACKLOG_DELAY, SPACING};
use crosslane_spec::{Blocks, Congestion, Cycle, Lane, Marking, Port, SwitchConfig};

use super::ports::{Input, Output};
use super::queues::Way;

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
pub(super) struct Recent([Arrival; 2]);

impl Recent {
    #[inline(always)]
    pub fn note(&mut self, at: Cycle, Way { output, lane, .. }: Way, blocks: Blocks) {
        self.0 = [Arrival { at, output: output.0, lane, blocks }, self.0[0]];
    }
}

impl<const W: usize> Output<W> {
    /// Takes a matched packet off a lane's backlog, and returns that as it was.
    #[inline(always)]
    pub fn take_backlog(&mut self, lane: Lane, blocks: Blocks) -> u32 {
        let backlog = &mut self.lane_mut(lane).backlog;
        std::mem::replace(backlog, *backlog - u32::from(blocks.0))
    }
}

pub(super) struct Marker {
    /// The registers.
    pub settings: Congestion,
    /// The backlog that the threshold stands for.
    pub level: Option<u32>,
    /// By output: eligible packets since its last mark.
    unmarked: Vec<u16>,
}

impl Marker {
    pub fn new(config: &SwitchConfig) -> Option<Self> {
        (config.congestion.marking == Marking::Threshold).then(|| Self {
            settings: config.congestion.clone(),
            level: config.marking_level(config.congestion.threshold),
            unmarked: vec![0; config.crossbar_ports()],
        })
    }

    #[inline]
    pub fn may_mark(&self, lrh: &Lrh) -> bool {
        lrh.next.bth().is_some() & (lrh.blocks().0 >= self.settings.packet_size.into())
    }

    #[inline]
    pub fn is_above_level(&self, backlog: u32) -> bool {
        self.level.is_some_and(|level| backlog > level)
    }

    /// Whether to mark a packet that is matched at `now`, with this `backlog` on its lane.
    pub fn marks(
        &mut self,
        way: Way,
        backlog: u32,
        is_victim: bool,
        (now, epoch): (Cycle, Cycle),
        inputs: &[Input],
    ) -> bool {
        (!is_victim || self.settings.victim_mask.contains(&way.output))
            && self.is_above_level(backlog.saturating_sub(unreported(way, now, epoch, inputs)))
            && self.is_due(way.output)
    }

    fn is_due(&mut self, output: Port) -> bool {
        let unmarked = &mut self.unmarked[output.index()];
        let due = *unmarked >= self.settings.marking_rate;
        *unmarked = if due { 0 } else { *unmarked + 1 };
        due
    }
}

/// Blocks for an output lane that the round at `now` does not count yet: the inputs report in turns.
fn unreported(way: Way, now: Cycle, epoch: Cycle, inputs: &[Input]) -> u32 {
    let pending = |turn: u64, Arrival { at, output, lane, blocks }| {
        let reported = at + turn.wrapping_sub(at.0) % SPACING;
        let is_pending =
            (output, lane) == (way.output.0, way.lane) && reported + BACKLOG_DELAY > now;
        u32::from(blocks.0) * u32::from(is_pending)
    };
    let turns = (epoch.0..).zip(inputs);
    turns.flat_map(|(turn, input)| input.recent.0.map(|arrival| pending(turn, arrival))).sum()
}
