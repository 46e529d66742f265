//! FECN marking: each output lane's backlog against the threshold.

use crosslane_spec::packet::Lrh;
use crosslane_spec::timing::{BACKLOG_DELAY, SPACING};
use crosslane_spec::{Blocks, Congestion, Cycle, Lane, Marking, Port, SwitchConfig};

use super::queues::Waiting;

#[derive(Clone, Copy, Default)]
struct Arrival {
    at: Cycle,
    output_lane: u16,
    blocks: Blocks,
}

pub(super) struct Marker {
    /// The registers.
    pub settings: Congestion,
    /// The backlog that the threshold stands for.
    pub level: Option<u32>,
    lanes: usize,
    /// By output and lane: blocks that have arrived and are not yet matched.
    backlog: Vec<u32>,
    /// By input: its latest two arrivals, as no older one can still be unreported.
    recent: Vec<[Arrival; 2]>,
    /// By output: eligible packets since its last mark.
    unmarked: Vec<u16>,
}

impl Marker {
    pub fn new(config: &SwitchConfig) -> Option<Self> {
        (config.congestion.marking == Marking::Threshold).then(|| Self {
            settings: config.congestion.clone(),
            level: config.marking_level(config.congestion.threshold),
            lanes: config.lanes,
            backlog: vec![0; config.crossbar_ports() * config.lanes],
            recent: vec![Default::default(); config.crossbar_ports()],
            unmarked: vec![0; config.crossbar_ports()],
        })
    }

    #[inline]
    pub fn may_mark(&self, lrh: Lrh) -> bool {
        lrh.next.bth().is_some() && lrh.blocks().0 >= self.settings.packet_size.into()
    }

    #[inline]
    pub fn note_arrival(
        &mut self,
        at: Cycle,
        input: Port,
        output: Port,
        lane: Lane,
        blocks: Blocks,
    ) {
        let output_lane = self.output_lane(output, lane);
        self.backlog[output_lane] += u32::from(blocks.0);
        let recent = &mut self.recent[input.index()];
        *recent = [Arrival { at, output_lane: output_lane as u16, blocks }, recent[0]];
    }

    /// Takes a packet matched at `now` off the backlog, and says whether to mark it.
    #[inline]
    pub fn depart(&mut self, now: Cycle, epoch: Cycle, waiting: &Waiting, victim: bool) -> bool {
        let (output, lrh) = (waiting.output, waiting.packet.lrh);
        let output_lane = self.output_lane(output, lrh.lane);
        let backlog = self.backlog[output_lane];
        self.backlog[output_lane] -= u32::from(lrh.blocks().0);
        let eligible = self.level.is_some_and(|level| {
            backlog > level
                && waiting.markable
                && (!victim || self.settings.victim_mask.contains(&output))
                && backlog > level + self.unreported(now, epoch, output_lane)
        });
        eligible && self.is_due(output)
    }

    fn is_due(&mut self, output: Port) -> bool {
        let unmarked = &mut self.unmarked[output.index()];
        let due = *unmarked >= self.settings.marking_rate;
        *unmarked = if due { 0 } else { *unmarked + 1 };
        due
    }

    /// Blocks that the round at `now` does not count yet: the inputs report in turns.
    fn unreported(&self, now: Cycle, epoch: Cycle, output_lane: usize) -> u32 {
        let pending = |input: usize, arrival: &Arrival| {
            let turn = epoch.0 + input as u64;
            let reported = arrival.at + turn.wrapping_sub(arrival.at.0) % SPACING;
            usize::from(arrival.output_lane) == output_lane && reported + BACKLOG_DELAY > now
        };
        let arrivals = self.recent.iter().enumerate();
        arrivals
            .flat_map(|(input, recent)| {
                recent.iter().filter(move |arrival| pending(input, arrival))
            })
            .map(|arrival| u32::from(arrival.blocks.0))
            .sum()
    }

    #[inline]
    fn output_lane(&self, output: Port, lane: Lane) -> usize {
        output.index() * self.lanes + lane.index()
    }
}
