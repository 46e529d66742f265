//! What follows from a match: the packet's fate, its times, its credit and its counts.

use crosslane_spec::counters::Fault;
use crosslane_spec::timing::{FIFO_LEAD, SPACING};
use crosslane_spec::{Cycle, Lane, Port};

use super::outlet::LinkState;
use super::queues::Waiting;
use super::{Departure, Surroundings, Switch, Task, Timer};

impl<const W: usize> Switch<W> {
    /// Sends the oldest packet of a queue.
    #[inline(always)]
    pub(super) fn dispatch(
        &mut self,
        now: Cycle,
        input: Port,
        output: Port,
        lane: Lane,
        around: &mut impl Surroundings,
    ) {
        let asked = self.queues.asked_since(output);
        let mut waiting = self.queues.pop(input, output, lane, self.rested(now));
        let blocks = waiting.packet.lrh.blocks();
        let verdict = self.outlets[output.index()].verdict(self.credits.open_lanes(output), lane);

        self.tally.forced += u64::from(self.guard.holds(output));
        self.lane_arbiters[output.index()].serve(lane, blocks);
        self.watchdog.note_match(now, output, lane, verdict);
        if let Some(marker) = self.marker.as_mut().filter(|_| !waiting.is_multicast()) {
            waiting.markable &= verdict.is_none();
            let victim = self.credits.is_exhausted(output, lane);
            waiting.packet.marked |= marker.depart(now, self.epoch, &waiting, victim);
        }
        if verdict.is_none() {
            self.credits.charge(now + self.timing.debit, output, lane, blocks);
        }

        let stays = waiting.is_multicast() && self.plan_copy(now, input, waiting, around);
        let departure = Departure { stays, ..self.book(now, input, waiting, asked, around) };
        if !stays {
            self.release(self.last_word(departure), input, waiting.input_lane, blocks, around);
        }
        if self.queues.is_fifo() {
            let promote = Task::Promote { input, lane };
            around.set_timer(Cycle(departure.leaves.0 - FIFO_LEAD), Timer(promote));
        }
        self.see_off(now, departure, verdict, around);
    }

    /// Sends an input's VL15 packet.
    pub(super) fn dispatch_urgent(
        &mut self,
        now: Cycle,
        input: Port,
        around: &mut impl Surroundings,
    ) {
        let waiting = self.usher.collect(input);
        let asked = self.queues.asked_since(waiting.output);
        let departure = self.book(now, input, waiting, asked, around);
        self.usher.empty_at(input, self.last_word(departure));
        let is_down = self.outlets[waiting.output.index()].link == LinkState::Down;
        self.see_off(now, departure, is_down.then_some(Fault::LinkDown), around);
    }

    /// Matched ports sit out the next round, while the packet's length is looked up.
    #[inline]
    fn rested(&self, matched: Cycle) -> Cycle {
        matched + self.timing.round + 1
    }

    #[inline]
    fn last_word(&self, departure: Departure) -> Cycle {
        departure.leaves + (self.config.words(departure.packet.lrh.bytes()) as u64 - 1)
    }

    /// Takes both ports for a packet, at an output whose data lanes have `asked` since then.
    #[inline(always)]
    fn book(
        &mut self,
        now: Cycle,
        input: Port,
        Waiting { packet, output, arrived, .. }: Waiting,
        asked: Option<Cycle>,
        around: &mut impl Surroundings,
    ) -> Departure {
        let earliest = now + self.timing.departure;
        let cycles = (self.config.words(packet.lrh.bytes()) as u64).max(SPACING);
        let leaves = self.scheduler.occupy(input, output, earliest, cycles);

        // The ports join the first round whose successor's packets would leave after they are free.
        let soon = (leaves + cycles - earliest + 1).saturating_sub(self.timing.round);
        let rejoins = self.rested(now).max(now + soon);
        around.set_timer(rejoins, Timer(Task::Rejoin { input, output }));
        self.end_wait(now, output, asked, rejoins);
        Departure { packet, input, port: output, arrived, matched: now, leaves, stays: false }
    }

    #[inline(always)]
    fn see_off(
        &mut self,
        now: Cycle,
        departure: Departure,
        verdict: Option<Fault>,
        around: &mut impl Surroundings,
    ) {
        let port = departure.port;
        if let Some(fault) = verdict {
            around.set_timer(now + self.timing.verdict, Timer(Task::Count { port, fault }));
            around.discard(departure, fault);
        } else {
            self.counters.totals[port.index()].send(departure.leaves, departure.packet.lrh);
            around.transmit(departure);
        }
    }
}
