//! Rounds: each free output picks a lane, and the arbiter matches.
//!
//! A round runs only after something has happened that could give it a match.

use crosslane_spec::pins::ones;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Port, Sight, SwitchConfig};

use super::outlet::LinkState;
use super::ports::Output;
use super::queues::Way;
use super::{Surroundings, Switch, Task, Timer, align};
use crate::arbiter::{Arbiter, Match, Requests};
use crate::port_set::PortSet;

pub(super) struct Scheduler<const W: usize> {
    arbiter: Box<dyn Arbiter<W>>,
    sight: Sight,
    requests: Box<Requests<W>>,
    matches: Vec<Match>,
    /// The first round, and the cycles from one to the next.
    epoch: Cycle,
    period: u64,
    round_called: bool,
    detects: bool,
    /// The ports that take part in rounds.
    inputs: PortSet<W>,
    outputs: PortSet<W>,
}

impl<const W: usize> Scheduler<W> {
    pub fn new(config: &SwitchConfig, epoch: Cycle, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let ports = config.crossbar_ports();
        Self {
            sight: arbiter.sight(),
            arbiter,
            requests: Requests::new(ports).into(),
            matches: Vec::new(),
            epoch,
            period: Timing::of(config).round,
            round_called: false,
            detects: config.congestion.marking.has_detector(),
            inputs: PortSet::first_n(ports),
            outputs: PortSet::first_n(ports),
        }
    }

    /// Takes both ports out of the rounds.
    #[inline]
    pub fn occupy(&mut self, way: Way) {
        self.inputs.remove(way.input.index());
        self.outputs.remove(way.output.index());
    }

    #[inline]
    pub fn note_arrival(&mut self, Way { input, output, .. }: Way) {
        if self.sight == Sight::Lengths {
            self.requests.arrivals.push(Match { input: input.index(), output: output.index() });
        }
    }

    #[inline(always)]
    pub fn call_round(&mut self, from: Cycle, around: &mut impl Surroundings) {
        if !std::mem::replace(&mut self.round_called, true) {
            around.set_timer(
                align(self.epoch, from, self.period),
                Timer(if self.detects { Task::DetectingRound } else { Task::Round }),
            );
        }
    }

    /// Calls a round if `output`, which is that of `port`, could send in it.
    #[inline(always)]
    pub fn call_round_for(
        &mut self,
        now: Cycle,
        port: Port,
        output: &Output<W>,
        around: &mut impl Surroundings,
    ) {
        if self.outputs.contains(port.index()) & (output.ready_lanes() != 0) {
            self.call_round(now, around);
        }
    }
}

impl<const W: usize> Output<W> {
    /// The first of `lanes`, by rank, that is open and has a request from one of `inputs`.
    #[inline(always)]
    fn pick_lane(&self, inputs: PortSet<W>, lanes: u16) -> Option<(Lane, PortSet<W>)> {
        let asking = |lane| self.lane(lane).requests & inputs;
        let bit = |lane| u16::from(!asking(Lane(lane as u8)).is_empty()) << lane;
        let eligible = ones((self.ready_lanes() & lanes).into()).map(bit).sum();
        let lane = (eligible != 0).then(|| self.lane_arbiter.first_of(eligible))?;
        Some((lane, asking(lane)))
    }
}

impl<const W: usize> Switch<W> {
    /// A credit limit arrives, in [`Phase::Update`](crate::calendar::Phase::Update).
    pub fn credit(
        &mut self,
        now: Cycle,
        port: Port,
        lane: Lane,
        limit: Blocks,
        around: &mut impl Surroundings,
    ) {
        if lane.index() < self.design.config.lanes {
            let more = limit - self.outputs[port.index()].lane(lane).account.limit;
            self.add_credit(now, port, lane, more, around);
        }
    }

    /// The same, for a limit of a data lane that is `blocks` above the last.
    #[inline(always)]
    pub fn add_credit(
        &mut self,
        now: Cycle,
        port: Port,
        lane: Lane,
        blocks: Blocks,
        around: &mut impl Surroundings,
    ) {
        let output = &mut self.outputs[port.index()];
        let had_credit = output.credits.open;
        output.raise_limit(now, lane, blocks, self.design.largest);
        if had_credit != { output.credits.open } {
            self.scheduler.call_round_for(now, port, output, around);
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
            self.scheduler.call_round(now, around);
        }
    }

    pub(super) fn promote(
        &mut self,
        now: Cycle,
        input: Port,
        lane: Lane,
        around: &mut impl Surroundings,
    ) {
        if let Some(port) = self.queues.promote(now, input, lane, &mut self.outputs) {
            self.scheduler.call_round_for(now, port, &self.outputs[port.index()], around);
        }
    }

    /// `DETECTS` is whether there is a marking detector, so that other switches never look for one.
    #[inline(always)]
    pub(super) fn run_round<const DETECTS: bool>(
        &mut self,
        now: Cycle,
        around: &mut impl Surroundings,
    ) {
        self.scheduler.round_called = false;
        let (called, next_call) = (self.usher.called, self.usher.next_call(&self.outputs));
        let was_reserved = self.guard.is_holding() || called.is_some();
        self.inspect(now);
        self.gather_requests(now);
        let Scheduler { arbiter, requests, matches, .. } = &mut self.scheduler;
        let mut unserved = requests.outputs();
        if !unserved.is_empty() {
            arbiter.choose(requests, matches);
            requests.arrivals.clear();
        }
        while let Some(Match { input, output }) = self.scheduler.matches.pop() {
            unserved.remove(output);
            let lane = self.scheduler.requests.lanes[output];
            match (Port::at(input), Port::at(output)) {
                pair if called == Some(pair) => self.dispatch_urgent(now, pair.0, around),
                (input, output) => {
                    self.dispatch::<DETECTS>(now, Way { input, output, lane }, around)
                }
            }
        }
        self.usher.called = next_call;
        self.review_guard(now, around);
        self.close_review(now, around);
        if !unserved.is_empty() || was_reserved || self.guard.is_holding() || next_call.is_some() {
            self.scheduler.call_round(now + 1, around);
        }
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
            let (inputs, lanes) = match self.reservation(Port::at(index)) {
                Some((input, lane)) => (inputs & PortSet::only(input.index()), 1 << lane.0),
                None => (unreserved, u16::MAX),
            };
            if let Some((lane, inputs)) = self.outputs[index].pick_lane(inputs, lanes) {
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
        let is_held = self.outputs[output].outlet.link == LinkState::Held;
        if inputs.contains(input) && outputs.contains(output) && !is_held {
            requests.insert(input, output);
            requests.lanes[output] = Lane(0);
            if *sight != Sight::Requests {
                requests.set_weight(input, output, 0);
            }
        }
    }
}
