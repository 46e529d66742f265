//! Who sends to whom, and when.

mod dispatcher;
mod guard;
mod lane_picker;
mod patrol;
mod rounds;
#[cfg(test)]
mod tests;

pub use self::rounds::LEAD;

use self::dispatcher::Dispatcher;
use self::guard::Guard;
use self::lane_picker::LanePicker;
use self::patrol::Patrol;
use self::rounds::Rounds;
use crate::Sizes;
use crate::arbiter::Arbiter;
use crate::bundles::{Choice, Outlook, Sweep};
use crate::hdl::prelude::*;

/// Matches inputs to outputs in rounds, a packet at a time.
///
/// A port joins a round if it will be free before the next round's packets could start, and sits
/// out the round after a match.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Scheduler {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The switch has finished its reset.
    pub ready: In<bool>,
    /// For each input and lane, the outputs that a packet waits for.
    pub requests: Vec<Vec<In>>,
    /// In the cycle after sample: for each output and input, the picked queue's length or age.
    pub weights: Vec<Vec<In>>,
    /// For each output, the lanes with credit.
    pub open: Vec<In>,
    /// When each input will be free.
    pub inputs: Vec<Outlook<kind::In>>,
    /// When each output will be free.
    pub outputs: Vec<Outlook<kind::In>>,
    /// High from the first round on.
    pub running: Out<bool>,
    /// The first cycle of a round.
    pub sample: Out<bool>,
    /// After sample: for each output, the lane that competes in this round.
    pub picked: Vec<Out>,
    /// At m: for each input, the output and lane to send to.
    pub pops: Vec<Choice<kind::Out>>,
    /// From m: for each input, the cycles until both ports are free.
    pub delays: Vec<Out>,
    /// At m: for each output, the input and lane to take from.
    pub bookings: Vec<Choice<kind::Out>>,
    /// For each output and lane, the inputs that wait for it.
    waiting: Vec<Vec<Local>>,
    soon: Local,
    reserving: Local,
    reserved_inputs: Reg,
    rounds: Rounds,
    patrol: Patrol,
    guards: Vec<Guard>,
    pickers: Vec<LanePicker>,
    arbiter: Arbiter,
    dispatcher: Dispatcher,
}

impl Scheduler {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, lanes) = (sizes.ports, sizes.lanes);
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            ready: In::bit(),
            requests: many(ports, || many(lanes, || In::new(ports))),
            weights: many(sizes.weighed, || many(ports, || In::new(sizes.config.weight_bits()))),
            open: many(ports, || In::new(lanes)),
            inputs: many(ports, || Outlook::new(sizes)),
            outputs: many(ports, || Outlook::new(sizes)),
            running: Out::bit(),
            sample: Out::bit(),
            picked: many(ports, || Out::new(sizes.lane_bits)),
            pops: many(ports, || Choice::new(sizes)),
            delays: many(ports, || Out::new(sizes.wait_bits)),
            bookings: many(ports, || Choice::new(sizes)),
            waiting: many(ports, || many(lanes, || Local::new(ports))),
            soon: Local::new(ports),
            reserving: Local::new(ports),
            reserved_inputs: Reg::new(ports),
            rounds: Rounds::new(sizes),
            patrol: Patrol::new(sizes),
            guards: many(ports, || Guard::new(sizes)),
            pickers: many(ports, || LanePicker::new(sizes)),
            arbiter: Arbiter::new(sizes),
            dispatcher: Dispatcher::new(sizes),
        }
    }
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        self.rounds.ready.next = self.ready.val();
        self.running.next = self.rounds.running.val();
        self.sample.next = self.rounds.sample.val();
        self.patrol.running.next = self.rounds.running.val();
        self.patrol.commit.next = self.rounds.commit.val();
        self.arbiter.clear.next = self.sweep.active.val();
        self.arbiter.phase.next = self.rounds.phase.val();
        self.dispatcher.commit.next = self.rounds.commit.val();
        self.dispatcher.matched_inputs.next = self.arbiter.matched_inputs.val();
        self.dispatcher.matched_outputs.next = self.arbiter.matched_outputs.val();

        for i in 0..self.inputs.len() {
            self.soon.next = self.soon.val().replace_bit(i, self.inputs[i].soon.val());
            self.dispatcher.matches[i].next = self.arbiter.matches[i].val();
            self.dispatcher.input_delays[i].next = self.inputs[i].delay.val();
            for o in 0..self.weights.len() {
                self.arbiter.weights[o][i].next = self.weights[o][i].val();
            }
            Choice::join(&mut self.dispatcher.pops[i], &mut self.pops[i]);
            self.delays[i].next = self.dispatcher.delays[i].val();
        }

        self.reserving.next = 0.into();
        for o in 0..self.outputs.len() {
            for l in 0..self.waiting[0].len() {
                for i in 0..self.inputs.len() {
                    self.waiting[o][l].next = self.waiting[o][l]
                        .val()
                        .replace_bit(i, self.requests[i][l].val().get_bit(o));
                }
                self.guards[o].requests[l].next = self.waiting[o][l].val();
                self.pickers[o].requests[l].next = self.waiting[o][l].val();
            }

            Sweep::join(&mut self.sweep, &mut self.guards[o].sweep);
            self.guards[o].sample.next = self.rounds.sample.val();
            self.guards[o].visited.valid.next = self.patrol.arrived.val();
            self.guards[o].visited.port.next = self.patrol.inputs[o].val();
            self.guards[o].visited.lane.next = self.patrol.lane.val();
            self.guards[o].open.next = self.open[o].val();
            Choice::join(&mut self.dispatcher.bookings[o], &mut self.guards[o].served);
            self.reserving.next = self.reserving.val()
                | (self.guards[o].reserved.val().to_bits() << self.patrol.inputs[o].val());

            self.pickers[o].clear.next = self.sweep.active.val();
            self.pickers[o].sample.next = self.rounds.sample.val();
            self.pickers[o].commit.next = self.rounds.commit.val();
            self.pickers[o].open.next = self.open[o].val();
            self.pickers[o].matched.next = self.arbiter.matched_outputs.val().get_bit(o);
            self.pickers[o].soon.next = self.outputs[o].soon.val();
            self.pickers[o].joining.next = self.soon.val() & !self.arbiter.matched_inputs.val();
            self.pickers[o].reserved_inputs.next = self.reserved_inputs.val();
            self.pickers[o].reservation.valid.next = self.guards[o].reserved.val();
            self.pickers[o].reservation.port.next = self.patrol.inputs[o].val();
            self.pickers[o].reservation.lane.next = self.patrol.lane.val();

            self.picked[o].next = self.pickers[o].lane.val();
            self.arbiter.requests[o].next = self.pickers[o].contenders.val();
            self.arbiter.lanes[o].next = self.pickers[o].lane.val();
            self.dispatcher.lanes[o].next = self.pickers[o].lane.val();
            self.dispatcher.output_delays[o].next = self.outputs[o].delay.val();
            Choice::join(&mut self.dispatcher.bookings[o], &mut self.bookings[o]);
        }
        self.reserved_inputs.next = self.reserving.val();
    }
}
