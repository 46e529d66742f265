//! Rounds: each free output picks a lane, the arbiter matches, and packets get their times.
//!
//! A round runs only after something has happened that could give it a match.

use crosslane_spec::timing::{FIFO_LEAD, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane, Port, Sight, SwitchConfig};

use super::{Departure, Surroundings, Switch, Task, Timer};
use crate::arbiter::{Arbiter, Match, Requests};
use crate::port_set::PortSet;

pub(super) struct Scheduler<const W: usize> {
    arbiter: Box<dyn Arbiter<W>>,
    sight: Sight,
    requests: Requests<W>,
    matches: Vec<Match>,
    round_called: bool,
    /// The ports that take part in rounds.
    inputs: PortSet<W>,
    outputs: PortSet<W>,
    /// By port: when its next packet's first word could be on the output pins.
    input_free: Vec<Cycle>,
    output_free: Vec<Cycle>,
    /// By output: the lane whose turn comes first.
    next_lane: Vec<u8>,
}

impl<const W: usize> Scheduler<W> {
    pub fn new(config: &SwitchConfig, arbiter: Box<dyn Arbiter<W>>) -> Self {
        Self {
            sight: arbiter.sight(),
            arbiter,
            requests: Requests::new(config.ports),
            matches: Vec::new(),
            round_called: false,
            inputs: PortSet::first_n(config.ports),
            outputs: PortSet::first_n(config.ports),
            input_free: vec![Cycle(0); config.ports],
            output_free: vec![Cycle(0); config.ports],
            next_lane: vec![0; config.ports],
        }
    }

    #[inline]
    pub fn note_arrival(&mut self, input: Port, output: Port) {
        if self.sight == Sight::Lengths {
            self.requests.arrivals.push(Match { input: input.index(), output: output.index() });
        }
    }
}

impl<const W: usize> Switch<W> {
    /// A credit limit arrives, in [`Phase::Update`](crate::calendar::Phase::Update).
    #[inline]
    pub fn credit(
        &mut self,
        now: Cycle,
        output: Port,
        lane: Lane,
        limit: Blocks,
        around: &mut impl Surroundings,
    ) {
        if lane.index() < self.config.lanes {
            self.credits.set_limit(now, output, lane, limit);
            self.call_round_for(now, output, around);
        }
    }

    #[inline]
    pub(super) fn call_round(&mut self, from: Cycle, around: &mut impl Surroundings) {
        if !std::mem::replace(&mut self.scheduler.round_called, true) {
            around.set_timer(self.align(from, self.timing.round), Timer(Task::Round));
        }
    }

    /// Calls a round if `output` could send in it.
    #[inline]
    pub(super) fn call_round_for(
        &mut self,
        now: Cycle,
        output: Port,
        around: &mut impl Surroundings,
    ) {
        if self.scheduler.outputs.contains(output.index()) && self.ready_lanes(output) != 0 {
            self.call_round(now, around);
        }
    }

    #[inline]
    pub(super) fn rejoin(
        &mut self,
        now: Cycle,
        input: Port,
        output: Port,
        around: &mut impl Surroundings,
    ) {
        self.scheduler.inputs.insert(input.index());
        self.scheduler.outputs.insert(output.index());
        if !(self.queues.requested_outputs() & self.scheduler.outputs).is_empty() {
            self.call_round(now, around);
        }
    }

    pub(super) fn promote(
        &mut self,
        now: Cycle,
        input: Port,
        lane: Lane,
        around: &mut impl Surroundings,
    ) {
        if let Some(output) = self.queues.promote(now, input, lane) {
            self.call_round_for(now, output, around);
        }
    }

    pub(super) fn run_round(&mut self, now: Cycle, around: &mut impl Surroundings) {
        self.scheduler.round_called = false;
        let was_guarded = self.guard.is_holding();
        self.gather_requests();
        let mut matches = std::mem::take(&mut self.scheduler.matches);
        if !self.scheduler.requests.outputs().is_empty() {
            let Scheduler { arbiter, sight, requests, .. } = &mut self.scheduler;
            requests.now = now;
            if *sight != Sight::Requests {
                self.queues.weigh(requests, *sight);
            }
            arbiter.choose(requests, &mut matches);
            requests.arrivals.clear();
        }
        let unserved = matches.len() < self.scheduler.requests.outputs().len();
        for Match { input, output } in matches.drain(..) {
            let lane = self.scheduler.requests.lanes[output];
            self.dispatch(now, Port::at(input), Port::at(output), lane, around);
        }
        self.scheduler.matches = matches;
        self.review_guard(now, around);
        if unserved || was_guarded || self.guard.is_holding() {
            self.call_round(now + 1, around);
        }
    }

    /// A bit for each lane of `output` that has both a request and credit.
    #[inline]
    fn ready_lanes(&self, output: Port) -> u16 {
        self.queues.requested_lanes(output) & self.credits.open_lanes(output)
    }

    #[inline]
    fn gather_requests(&mut self) {
        self.scheduler.requests.clear();
        let unreserved = self.scheduler.inputs - self.guard.inputs();
        for index in (self.queues.requested_outputs() & self.scheduler.outputs).iter() {
            let output = Port::at(index);
            let (inputs, lanes) = match self.reservation(output) {
                Some((input, lane)) => {
                    (self.scheduler.inputs & PortSet::only(input.index()), 1 << lane.0)
                }
                None => (unreserved, u16::MAX),
            };
            if let Some((lane, inputs)) = self.pick_lane(output, inputs, lanes) {
                let requests = &mut self.scheduler.requests;
                inputs.iter().for_each(|input| requests.insert(input, index));
                requests.lanes[index] = lane;
            }
        }
    }

    /// The first of `lanes`, in turn, that has credit and a request from one of `inputs`.
    #[inline]
    fn pick_lane(
        &self,
        output: Port,
        inputs: PortSet<W>,
        lanes: u16,
    ) -> Option<(Lane, PortSet<W>)> {
        let first = self.scheduler.next_lane[output.index()];
        let mut in_turn = (self.ready_lanes(output) & lanes).rotate_right(first.into());
        while in_turn != 0 {
            let lane = Lane((first + in_turn.trailing_zeros() as u8) % 16);
            let asking = self.queues.requests(output, lane) & inputs;
            if !asking.is_empty() {
                return Some((lane, asking));
            }
            in_turn &= in_turn - 1;
        }
        None
    }

    /// Sends the packet of a match, which fixes everything that follows from it.
    #[inline]
    fn dispatch(
        &mut self,
        now: Cycle,
        input: Port,
        output: Port,
        lane: Lane,
        around: &mut impl Surroundings,
    ) {
        let round = self.timing.round;
        // Matched ports sit out the next round, while the packet's length is looked up.
        let rested = now + round + 1;
        let waiting = self.queues.pop(input, output, lane, rested);
        let mut packet = waiting.packet;
        let (words, blocks) = (self.config.words(packet.lrh.bytes()) as u64, packet.lrh.blocks());

        self.tally.forced += u64::from(self.guard.holds(output));
        if let Some(marker) = &mut self.marker {
            let victim = self.credits.is_exhausted(output, lane);
            packet.marked |= marker.depart(now, self.epoch, &waiting, victim);
        }
        self.credits.charge(now + self.timing.debit, output, lane, blocks);

        let scheduler = &mut self.scheduler;
        let earliest = now + self.timing.departure;
        let leaves = earliest
            .max(scheduler.input_free[input.index()])
            .max(scheduler.output_free[output.index()]);
        let free = leaves + words.max(SPACING);
        scheduler.input_free[input.index()] = free;
        scheduler.output_free[output.index()] = free;
        scheduler.inputs.remove(input.index());
        scheduler.outputs.remove(output.index());
        scheduler.next_lane[output.index()] = lane.0 + 1;

        // The ports join the first round whose successor's packets would leave after `free`.
        let rejoins = rested.max(now + (free - earliest + 1).saturating_sub(round));
        around.set_timer(rejoins, Timer(Task::Rejoin { input, output }));
        let release = Task::Release { input, lane: waiting.input_lane, blocks };
        around.set_timer(leaves + (words - 1), Timer(release));
        if self.queues.is_fifo() {
            around.set_timer(Cycle(leaves.0 - FIFO_LEAD), Timer(Task::Promote { input, lane }));
        }
        around.transmit(Departure { packet, port: output, arrived: waiting.arrived, leaves });
    }
}
