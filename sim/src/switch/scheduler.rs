//! Rounds: each free output picks a lane, and the arbiter matches.
//!
//! A round runs only after something has happened that could give it a match.

use crosslane_spec::pins::ones;
use crosslane_spec::{Blocks, Cycle, Lane, Port, Sight, SwitchConfig};

use super::outlet::LinkState;
use super::{Surroundings, Switch, Task, Timer};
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
}

impl<const W: usize> Scheduler<W> {
    pub fn new(config: &SwitchConfig, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let ports = config.crossbar_ports();
        Self {
            sight: arbiter.sight(),
            arbiter,
            requests: Requests::new(ports),
            matches: Vec::new(),
            round_called: false,
            inputs: PortSet::first_n(ports),
            outputs: PortSet::first_n(ports),
            input_free: vec![Cycle(0); ports],
            output_free: vec![Cycle(0); ports],
        }
    }

    /// Takes both ports out of the rounds for a packet of `cycles`, and returns when it leaves.
    #[inline]
    pub fn occupy(&mut self, input: Port, output: Port, earliest: Cycle, cycles: u64) -> Cycle {
        let (input, output) = (input.index(), output.index());
        let leaves = earliest.max(self.input_free[input]).max(self.output_free[output]);
        self.input_free[input] = leaves + cycles;
        self.output_free[output] = leaves + cycles;
        self.inputs.remove(input);
        self.outputs.remove(output);
        leaves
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
    #[inline(always)]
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

    /// The same, for a limit of a data lane that is `blocks` above the last.
    #[inline(always)]
    pub fn add_credit(
        &mut self,
        now: Cycle,
        output: Port,
        lane: Lane,
        blocks: Blocks,
        around: &mut impl Surroundings,
    ) {
        self.credit(now, output, lane, self.credits.limit(output, lane) + blocks, around);
    }

    #[inline(always)]
    pub(super) fn call_round(&mut self, from: Cycle, around: &mut impl Surroundings) {
        if !std::mem::replace(&mut self.scheduler.round_called, true) {
            around.set_timer(self.align(from, self.timing.round), Timer(Task::Round));
        }
    }

    /// Calls a round if `output` could send in it.
    #[inline(always)]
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

    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn run_round(&mut self, now: Cycle, around: &mut impl Surroundings) {
        self.scheduler.round_called = false;
        let (called, next_call) = (self.usher.called, self.usher.next_call(&self.outlets));
        let was_reserved = self.guard.is_holding() || called.is_some();
        self.inspect(now);
        self.gather_requests(now);
        let mut matches = std::mem::take(&mut self.scheduler.matches);
        let Scheduler { arbiter, requests, .. } = &mut self.scheduler;
        if !requests.outputs().is_empty() {
            arbiter.choose(requests, &mut matches);
            requests.arrivals.clear();
        }
        let unserved = matches.len() < requests.outputs().len();
        for Match { input, output } in matches.drain(..) {
            let lane = self.scheduler.requests.lanes[output];
            match (Port::at(input), Port::at(output)) {
                pair if called == Some(pair) => self.dispatch_urgent(now, pair.0, around),
                (input, output) => self.dispatch(now, input, output, lane, around),
            }
        }
        self.scheduler.matches = matches;
        self.usher.called = next_call;
        self.review_guard(now, around);
        self.close_review(now, around);
        if unserved || was_reserved || self.guard.is_holding() || next_call.is_some() {
            self.call_round(now + 1, around);
        }
    }

    /// A bit for each lane of `output` that is open and has a request.
    #[inline]
    fn ready_lanes(&self, output: Port) -> u16 {
        let open = self.outlets[output.index()].open(self.credits.open_lanes(output));
        self.queues.requested_lanes(output) & open
    }

    #[inline(always)]
    fn gather_requests(&mut self, now: Cycle) {
        self.scheduler.requests.clear();
        self.scheduler.requests.now = now;
        let (mut inputs, mut outputs) = (self.scheduler.inputs, self.scheduler.outputs);
        if let Some((input, output)) = self.usher.called {
            inputs.remove(input.index());
            outputs.remove(output.index());
        }
        let unreserved = inputs - self.guard.inputs();
        for index in (self.queues.requested_outputs() & outputs).iter() {
            let output = Port::at(index);
            let (inputs, lanes) = match self.reservation(output) {
                Some((input, lane)) => (inputs & PortSet::only(input.index()), 1 << lane.0),
                None => (unreserved, u16::MAX),
            };
            if let Some((lane, inputs)) = self.pick_lane(output, inputs, lanes) {
                let requests = &mut self.scheduler.requests;
                inputs.iter().for_each(|input| requests.insert(input, index));
                requests.lanes[index] = lane;
            }
        }
        if self.scheduler.sight != Sight::Requests {
            self.queues.weigh(&mut self.scheduler.requests, self.scheduler.sight);
        }
        if let Some((input, output)) = self.usher.called {
            self.ask_for_call(input.index(), output.index());
        }
    }

    /// The arbiter sees a VL15 packet as one of no weight on lane 0.
    fn ask_for_call(&mut self, input: usize, output: usize) {
        let Scheduler { requests, inputs, outputs, sight, .. } = &mut self.scheduler;
        let is_held = self.outlets[output].link == LinkState::Held;
        if inputs.contains(input) && outputs.contains(output) && !is_held {
            requests.insert(input, output);
            requests.lanes[output] = Lane(0);
            if *sight != Sight::Requests {
                requests.set_weight(input, output, 0);
            }
        }
    }

    /// The first of `lanes`, by rank, that is open and has a request from one of `inputs`.
    #[inline(always)]
    fn pick_lane(
        &self,
        output: Port,
        inputs: PortSet<W>,
        lanes: u16,
    ) -> Option<(Lane, PortSet<W>)> {
        let asking = |lane| self.queues.requests(output, lane) & inputs;
        let bit = |lane| u16::from(!asking(Lane(lane as u8)).is_empty()) << lane;
        let eligible = ones((self.ready_lanes(output) & lanes).into()).map(bit).sum();
        let lane =
            (eligible != 0).then(|| self.lane_arbiters[output.index()].first_of(eligible))?;
        Some((lane, asking(lane)))
    }
}
