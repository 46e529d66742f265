//! Who sends to whom, and when.

mod dispatcher;
mod guard;
mod high_limit;
mod lane_arbiter;
mod lane_picker;
mod lane_table;
mod output_control;
mod patrol;
mod rounds;
#[cfg(test)]
mod tests;
mod ticker;
mod usher;
mod watchdog;

pub use self::rounds::LEAD;

use self::dispatcher::Dispatcher;
use self::output_control::OutputControl;
use self::patrol::Patrol;
use self::rounds::Rounds;
use self::ticker::Ticker;
use self::usher::Usher;
use crate::Sizes;
use crate::arbiter::Arbiter;
use crate::bundles::*;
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
    /// Each output's pin: while it is low, packets are discarded.
    pub link_up: Vec<In<bool>>,
    /// Each output's pin: while it is high, none is sent.
    pub hold: Vec<In<bool>>,
    /// Each output's registers.
    pub rules: Vec<LaneRules<kind::In>>,
    /// Writes each output's lane tables.
    pub writes: Vec<EntryWrite<kind::In>>,
    /// Those may favour some lanes.
    pub weighted: In<bool>,
    /// For each input, the output that its VL15 packet waits for, if it has one.
    pub mail: Vec<Choice<kind::In>>,
    /// For each input and lane, the outputs that a packet waits for.
    pub requests: Vec<Vec<In>>,
    /// In the cycle after sample: for each output and input, the picked queue's length or age.
    pub weights: Vec<Vec<In>>,
    /// For each output, the lanes with credit.
    pub credited: Vec<In>,
    /// At m+2: for each output, its packet's credit.
    pub blocks: Vec<In>,
    /// When each input will be free.
    pub inputs: Vec<Outlook<kind::In>>,
    /// When each output will be free.
    pub outputs: Vec<Outlook<kind::In>>,
    /// High from the first round on.
    pub running: Out<bool>,
    /// A bit for each cycle of a round.
    pub phase: Out,
    /// The first cycle of a round.
    pub sample: Out<bool>,
    /// After sample: for each output, the lane that competes in this round.
    pub picked: Vec<Out>,
    /// At m: for each input, the output and lane to send to.
    pub pops: Vec<Choice<kind::Out>>,
    /// At m: the inputs that send their VL15 packet instead.
    pub urgent_pops: Out,
    /// From m: for each input, the cycles until both ports are free.
    pub delays: Vec<Out>,
    /// At m: for each output, the input and lane to take from.
    pub bookings: Vec<Choice<kind::Out>>,
    /// From m: for each output, what becomes of that packet.
    pub fates: Vec<Fate<kind::Out>>,
    /// At m: for each output, a bit for each event of the round.
    pub events: Vec<Out>,
    soon: Local,
    called_inputs: Local,
    called_outputs: Local,
    next_round: Roster<kind::Local>,
    reserving: Local,
    reserved_inputs: Reg,
    rounds: Rounds,
    patrol: Patrol,
    ticker: Vec<Ticker>,
    usher: Vec<Usher>,
    controls: Vec<OutputControl>,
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
            link_up: many(ports, In::bit),
            hold: many(ports, In::bit),
            rules: many(ports, || LaneRules::new(sizes)),
            writes: many(ports, || EntryWrite::new(sizes)),
            weighted: In::bit(),
            mail: many(ports, || Choice::new(sizes)),
            requests: many(ports, || many(lanes, || In::new(ports))),
            weights: many(sizes.weighed, || many(ports, || In::new(sizes.config.weight_bits()))),
            credited: many(ports, || In::new(lanes)),
            blocks: many(ports, || In::new(sizes.credit_bits)),
            inputs: many(ports, || Outlook::new(sizes)),
            outputs: many(ports, || Outlook::new(sizes)),
            running: Out::bit(),
            phase: Out::new(sizes.timing.round as usize),
            sample: Out::bit(),
            picked: many(ports, || Out::new(sizes.lane_bits)),
            pops: many(ports, || Choice::new(sizes)),
            urgent_pops: Out::new(ports),
            delays: many(ports, || Out::new(sizes.wait_bits)),
            bookings: many(ports, || Choice::new(sizes)),
            fates: many(ports, || Fate::new(sizes)),
            events: many(ports, || Out::new(event_bits())),
            soon: Local::new(ports),
            called_inputs: Local::new(ports),
            called_outputs: Local::new(ports),
            next_round: Roster::new(sizes),
            reserving: Local::new(ports),
            reserved_inputs: Reg::new(ports),
            rounds: Rounds::new(sizes),
            patrol: Patrol::new(sizes),
            ticker: many(sizes.watchdogs, || Ticker::new(sizes)),
            usher: many(sizes.mailboxes, || Usher::new(sizes)),
            controls: many(ports, || OutputControl::new(sizes)),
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
        self.phase.next = self.rounds.phase.val();
        self.sample.next = self.rounds.sample.val();
        self.patrol.running.next = self.rounds.running.val();
        self.patrol.commit.next = self.rounds.commit.val();
        self.patrol.weighted.next = self.weighted.val();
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
                self.arbiter.weights[o][i].next =
                    self.weights[o][i].val() * !self.controls[o].urgent.val();
            }
            Choice::join(&mut self.dispatcher.pops[i], &mut self.pops[i]);
            self.delays[i].next = self.dispatcher.delays[i].val();
        }

        self.called_inputs.next = 0.into();
        self.called_outputs.next = 0.into();
        self.urgent_pops.next = 0.into();
        for u in 0..self.usher.len() {
            self.usher[u].clear.next = self.sweep.active.val();
            self.usher[u].sample.next = self.rounds.sample.val();
            self.usher[u].commit.next = self.rounds.commit.val();
            self.usher[u].matched_inputs.next = self.arbiter.matched_inputs.val();
            for p in 0..self.mail.len() {
                self.usher[u].waiting.next =
                    self.usher[u].waiting.val().replace_bit(p, self.mail[p].valid.val());
                self.usher[u].targets[p].next = self.mail[p].port.val();
                self.usher[u].accepting.next =
                    self.usher[u].accepting.val().replace_bit(p, self.controls[p].accepting.val());
            }
            self.called_inputs.next = self.usher[u].next_input.val();
            self.called_outputs.next = self.usher[u].next_output.val();
            self.urgent_pops.next = self.usher[u].sent.val();
        }
        self.next_round.joining.next =
            self.soon.val() & !self.arbiter.matched_inputs.val() & !self.called_inputs.val();
        self.next_round.called.next =
            self.soon.val() & !self.arbiter.matched_inputs.val() & self.called_inputs.val();
        self.next_round.reserved.next = self.reserved_inputs.val();

        self.reserving.next = 0.into();
        for o in 0..self.outputs.len() {
            Sweep::join(&mut self.sweep, &mut self.controls[o].sweep);
            self.controls[o].sample.next = self.rounds.sample.val();
            self.controls[o].commit.next = self.rounds.commit.val();
            self.controls[o].link_up.next = self.link_up[o].val();
            self.controls[o].hold.next = self.hold[o].val();
            LaneRules::join(&mut self.rules[o], &mut self.controls[o].rules);
            EntryWrite::join(&mut self.writes[o], &mut self.controls[o].write);
            self.controls[o].codes.next = 0.into();
            for l in 0..self.requests[0].len() {
                for i in 0..self.inputs.len() {
                    self.controls[o].requests[l].next = self.controls[o].requests[l]
                        .val()
                        .replace_bit(i, self.requests[i][l].val().get_bit(o));
                }
            }
            self.controls[o].credited.next = self.credited[o].val();

            self.controls[o].visited.valid.next = self.patrol.arrived.val();
            self.controls[o].visited.port.next = self.patrol.inputs[o].val();
            self.controls[o].visited.lane.next = self.patrol.lane.val();
            self.controls[o].enforcing.next = self.patrol.enforcing.val();
            self.reserving.next = self.reserving.val()
                | (self.controls[o].reserved.val().to_bits() << self.patrol.inputs[o].val());

            Roster::join(&mut self.next_round, &mut self.controls[o].next_round);
            self.controls[o].soon.next = self.outputs[o].soon.val();
            self.controls[o].called.next = self.called_outputs.val().get_bit(o);
            self.picked[o].next = self.controls[o].lane.val();
            self.arbiter.requests[o].next = self.controls[o].contenders.val();
            self.arbiter.lanes[o].next = self.controls[o].lane.val();
            self.controls[o].matched.next = self.arbiter.matched_outputs.val().get_bit(o);

            self.dispatcher.lanes[o].next = self.controls[o].lane.val();
            self.dispatcher.output_delays[o].next = self.outputs[o].delay.val();
            Choice::join(&mut self.dispatcher.bookings[o], &mut self.controls[o].booking);
            Choice::join(&mut self.dispatcher.bookings[o], &mut self.bookings[o]);
            Fate::join(&mut self.controls[o].fate, &mut self.fates[o]);
            self.controls[o].blocks.next = self.blocks[o].val();
            self.events[o].next = self.controls[o].events.val();
        }
        self.reserved_inputs.next = self.reserving.val();

        for t in 0..self.ticker.len() {
            self.ticker[t].running.next = self.rounds.running.val();
            self.ticker[t].commit.next = self.rounds.commit.val();
            for o in 0..self.outputs.len() {
                self.controls[o].codes.next = self.ticker[t].codes.val();
            }
        }
    }
}
