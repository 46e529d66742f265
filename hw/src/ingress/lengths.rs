use crate::Sizes;
use crate::bundles::Choice;
use crate::hdl::prelude::*;

/// Counts the packets in each of an input's queues, for an arbiter that sees lengths.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Lengths {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At h+4: a packet has joined this queue.
    pub push: Choice<kind::In>,
    /// At m: one leaves this queue.
    pub pop: Choice<kind::In>,
    /// Each output's lane.
    pub lanes: Vec<In>,
    /// For each output, the length of that lane's queue. A new packet counts from h+5.
    pub weights: Vec<Out>,
    counts: Vec<Vec<Reg>>,
    joining: Vec<Vec<Local<bool>>>,
    leaving: Vec<Vec<Local<bool>>>,
    /// The bits of a port that select a queue: none with FIFOs.
    fan_mask: Const,
}

impl Lengths {
    pub fn new(sizes: &Sizes) -> Self {
        let bits = sizes.config.weight_bits();
        let flags = || many(sizes.fan, || many(sizes.lanes, Local::bit));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            push: Choice::new(sizes),
            pop: Choice::new(sizes),
            lanes: many(sizes.ports, || In::new(sizes.lane_bits)),
            weights: many(sizes.ports, || Out::new(bits)),
            counts: many(sizes.fan, || many(sizes.lanes, || Reg::new(bits))),
            joining: flags(),
            leaving: flags(),
            fan_mask: Const::new(sizes.fan.next_power_of_two() - 1),
        }
    }
}

impl Logic for Lengths {
    #[hdl_gen]
    fn update(&mut self) {
        for o in 0..self.weights.len() {
            self.weights[o].next = self.counts[0][self.lanes[o].val()].val();
        }
        for o in 0..self.counts.len() {
            self.weights[o].next = self.counts[o][self.lanes[o].val()].val();
            for l in 0..self.counts[0].len() {
                self.joining[o][l].next = self.push.valid.val()
                    && (self.push.port.val() & self.fan_mask.val()) == o
                    && self.push.lane.val() == l;
                self.leaving[o][l].next = self.pop.valid.val()
                    && (self.pop.port.val() & self.fan_mask.val()) == o
                    && self.pop.lane.val() == l;
                if self.clear.val() {
                    self.counts[o][l].next = 0.into();
                } else if self.joining[o][l].val() != self.leaving[o][l].val() {
                    // Adding all ones counts down, so one adder goes both ways.
                    self.counts[o][l].next =
                        self.counts[o][l].val() + ((!0.to_bits() * self.leaving[o][l].val()) | 1);
                }
            }
        }
    }
}
