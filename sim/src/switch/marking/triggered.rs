//! `input-triggered` and `input-output-triggered`: a trigger marks an output lane's whole backlog.

use crosslane_spec::registers::Register;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Cycle, Lane, Port, SwitchConfig};

use super::detector::{Arrival, Match, Scheme, Settings};
use crate::switch::align;
use crate::switch::ports::Output;
use crate::switch::queues::Way;

pub(super) struct Triggered {
    epoch: Cycle,
    period: u64,
    /// By input: the round after its latest match.
    sits_out: Vec<Option<Cycle>>,
    fills: Vec<Fill>,
    /// By output and lane.
    quotas: Vec<[Quota; 16]>,
}

/// A buffer that has filled, and has yet to trigger.
struct Fill {
    round: Cycle,
    input: Port,
    lane: Lane,
}

#[derive(Clone, Copy, Default)]
struct Quota {
    is_triggered: bool,
    /// Blocks still to mark.
    blocks: u32,
}

impl Triggered {
    pub fn new(config: &SwitchConfig, epoch: Cycle) -> Self {
        let ports = config.crossbar_ports();
        Self {
            epoch,
            period: Timing::of(config).round,
            sits_out: vec![None; ports],
            fills: Vec::new(),
            quotas: vec![Default::default(); ports],
        }
    }
}

impl<const W: usize> Scheme<W> for Triggered {
    fn arrive(&mut self, arrival: &Arrival) -> Option<Cycle> {
        let Way { input, lane, .. } = arrival.way;
        arrival.fills.then(|| {
            let next = align(self.epoch, arrival.at, self.period);
            let sits_out = self.sits_out[input.index()] == Some(next);
            let round = if sits_out { next + self.period } else { next };
            self.fills.push(Fill { round, input, lane });
            round
        })
    }

    fn wake(&mut self, round: Cycle, outputs: &[Output<W>]) {
        for Fill { input, lane, .. } in self.fills.extract_if(.., |fill| fill.round == round) {
            for (output, quotas) in outputs.iter().zip(&mut self.quotas) {
                quotas[lane.index()].is_triggered |=
                    output.lane(lane).requests.contains(input.index());
            }
        }
    }

    fn judge(&mut self, matched: &Match, settings: &Settings) -> bool {
        let Match { round, way, backlog, blocks, .. } = *matched;
        self.sits_out[way.input.index()] = Some(round + self.period);

        let quota = &mut self.quotas[way.output.index()][way.lane.index()];
        let is_over = settings.get(Register::OutputLevel).is_some_and(|at| backlog > at.into());
        let is_triggered = quota.is_triggered || is_over;
        let to_mark = if is_triggered { backlog } else { quota.blocks };
        let blocks = to_mark.saturating_sub(blocks.unwrap_or_default().0.into());
        *quota = Quota { is_triggered: false, blocks };
        is_triggered || to_mark > 0
    }
}
