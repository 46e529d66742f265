//! What follows from a match: the packet's fate, its times, its credit and its counts.

use crosslane_spec::counters::Fault;
use crosslane_spec::timing::{FIFO_LEAD, SPACING, Timing};
use crosslane_spec::{Cycle, Lane, Port};

use super::marking::Marker;
use super::outlet::LinkState;
use super::ports::{Input, Output, Served};
use super::queues::{Waiting, Way};
use super::{Departure, Surroundings, Switch, Task, Timer};

impl<const W: usize> Switch<W> {
    /// Sends the oldest packet of a queue.
    #[inline(always)]
    pub(super) fn dispatch<const DETECTS: bool>(
        &mut self,
        now: Cycle,
        way: Way,
        around: &mut impl Surroundings,
    ) {
        let (timing, lane, is_fifo) = (&self.design.timing, way.lane, self.queues.is_fifo());
        let input = &mut self.inputs[way.input.index()];
        let output = &mut self.outputs[way.output.index()];
        output.end_wait(now, timing);
        let waiting = self.queues.pop(way, rested(now, timing), output);
        let blocks = waiting.packet.lrh.blocks();
        let words = self.design.config.words(waiting.packet.lrh.bytes()) as u64;
        let leaves = book(now, way, words, (input, output), timing, around);
        self.scheduler.occupy(way);

        let verdict = output.outlet.verdict(output.credits.open, lane);
        self.tally.forced += u64::from(self.guard.holds(way.output));
        output.lane_arbiter.serve(lane, blocks);
        self.watchdog.note_match(way, verdict);
        let stays = waiting.is_multicast()
            && self.fanouts.plan_copy(now + timing.requeue, way.input, waiting, around);
        if !stays {
            input.ingress.release(leaves + (words - 1), waiting.input_lane, blocks);
            around.free(leaves + (words - 1), way.input, waiting.input_lane, blocks);
        }
        match &mut self.marker {
            Marker::Threshold(threshold) if !waiting.is_multicast() => {
                let backlog = output.take_backlog(lane, blocks);
                if threshold.is_above_level(backlog) && waiting.markable && verdict.is_none() {
                    let (is_victim, turns) = (output.is_exhausted(lane), (now, self.epoch));
                    waiting.packet.marked |=
                        threshold.marks(way, backlog, is_victim, turns, &self.inputs);
                }
            }
            Marker::Detector(detector) if DETECTS => {
                let marks = detector.marks(now, way, waiting, (&self.inputs, output));
                waiting.packet.marked |= marks && verdict.is_none();
            }
            _ => {}
        }
        if verdict.is_none() {
            output.charge(now + timing.debit, lane, blocks, self.design.largest);
        }
        if is_fifo {
            let promote = Task::Promote { input: way.input, lane };
            around.set_timer(Cycle(leaves.0 - FIFO_LEAD), Timer(promote));
        }
        let departure = Departure { stays, ..departure(now, way, waiting, leaves) };
        see_off(departure, verdict, output, timing, around);
    }

    /// Sends an input's VL15 packet.
    #[cold]
    pub(super) fn dispatch_urgent(
        &mut self,
        now: Cycle,
        input: Port,
        around: &mut impl Surroundings,
    ) {
        let (waiting, timing) = (self.usher.collect(input), &self.design.timing);
        let way = Way { input, output: waiting.output, lane: Lane::VL15 };
        let output = &mut self.outputs[way.output.index()];
        output.end_wait(now, timing);
        let words = self.design.config.words(waiting.packet.lrh.bytes()) as u64;
        let leaves =
            book(now, way, words, (&mut self.inputs[input.index()], output), timing, around);
        self.scheduler.occupy(way);
        self.usher.empty_at(input, leaves + (words - 1));
        let verdict = (output.outlet.link == LinkState::Down).then_some(Fault::LinkDown);
        see_off(departure(now, way, &waiting, leaves), verdict, output, timing, around);
    }
}

/// Matched ports sit out the next round, while the packet's length is looked up.
#[inline]
pub(super) fn rested(matched: Cycle, timing: &Timing) -> Cycle {
    matched + timing.round + 1
}

/// Takes both ports for a packet, and returns when it leaves.
#[inline(always)]
fn book<const W: usize>(
    now: Cycle,
    way: Way,
    words: u64,
    (input, output): (&mut Input, &mut Output<W>),
    timing: &Timing,
    around: &mut impl Surroundings,
) -> Cycle {
    let earliest = now + timing.departure;
    let leaves = earliest.max(input.free).max(output.free);
    let free = leaves + words.max(SPACING);
    (input.free, output.free) = (free, free);
    output.latest = Served { round: now, input: way.input, lane: way.lane };

    // The ports join the first round whose successor's packets would leave after they are free.
    let rejoins = rested(now, timing).max(now + (free - earliest + 1).saturating_sub(timing.round));
    output.outflow.free_from = rejoins;
    around.set_timer(rejoins, Timer(Task::Rejoin { input: way.input, output: way.output }));
    leaves
}

#[inline(always)]
fn departure(matched: Cycle, way: Way, waiting: &Waiting, leaves: Cycle) -> Departure {
    let (packet, arrived) = (waiting.packet, waiting.arrived);
    Departure { packet, input: way.input, port: way.output, arrived, matched, leaves, stays: false }
}

#[inline(always)]
fn see_off<const W: usize>(
    departure: Departure,
    verdict: Option<Fault>,
    output: &mut Output<W>,
    timing: &Timing,
    around: &mut impl Surroundings,
) {
    if let Some(fault) = verdict {
        let count = Task::Count { port: departure.port, fault };
        around.set_timer(departure.matched + timing.verdict, Timer(count));
        around.discard(departure, fault);
    } else {
        output.outflow.send(departure.leaves, departure.packet.lrh.length);
        around.transmit(&departure);
    }
}
