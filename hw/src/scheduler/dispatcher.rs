use crate::Sizes;
use crate::bundles::Choice;
use crate::cells::Lookup;
use crate::hdl::prelude::*;

/// Turns a round's matches into orders for both ports, which hold from m until their next match.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Dispatcher {
    title: Title,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// A bit for each input's output.
    pub matches: Vec<In>,
    /// The inputs that have one.
    pub matched_inputs: In,
    /// The outputs that have an input.
    pub matched_outputs: In,
    /// Each output's lane.
    pub lanes: Vec<In>,
    /// How long each input would keep a packet waiting.
    pub input_delays: Vec<In>,
    /// How long each output would.
    pub output_delays: Vec<In>,
    /// For each input, the output and lane to send to.
    pub pops: Vec<Choice<kind::OutReg>>,
    /// For each input, the cycles until both ports are free.
    pub delays: Vec<OutReg>,
    /// For each output, the input and lane to take from.
    pub bookings: Vec<Choice<kind::OutReg>>,
    output_of: Lookup,
    lane_of: Lookup,
    delay_of: Lookup,
    /// For each bit of a port's number, the outputs whose input has it set.
    input_planes: Vec<Local>,
    input_of: Vec<Local>,
}

impl Dispatcher {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            commit: In::bit(),
            matches: many(ports, || In::new(ports)),
            matched_inputs: In::new(ports),
            matched_outputs: In::new(ports),
            lanes: many(ports, || In::new(sizes.lane_bits)),
            input_delays: many(ports, || In::new(sizes.wait_bits)),
            output_delays: many(ports, || In::new(sizes.wait_bits)),
            pops: many(ports, || Choice::new(sizes)),
            delays: many(ports, || OutReg::new(sizes.wait_bits)),
            bookings: many(ports, || Choice::new(sizes)),
            output_of: Lookup::new(ports, sizes.port_bits),
            lane_of: Lookup::new(ports, sizes.lane_bits),
            delay_of: Lookup::new(ports, sizes.wait_bits),
            input_planes: many(sizes.port_bits, || Local::new(ports)),
            input_of: many(ports, || Local::new(sizes.port_bits)),
        }
    }
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        for o in 0..self.bookings.len() {
            self.output_of.values[o].next = o.into();
            self.lane_of.values[o].next = self.lanes[o].val();
            self.delay_of.values[o].next = self.output_delays[o].val();
        }
        for i in 0..self.pops.len() {
            self.output_of.selects[i].next = self.matches[i].val();
            self.lane_of.selects[i].next = self.matches[i].val();
            self.delay_of.selects[i].next = self.matches[i].val();
            self.pops[i].valid.next = self.commit.val() && self.matched_inputs.val().get_bit(i);
            if self.commit.val() && self.matched_inputs.val().get_bit(i) {
                self.pops[i].port.next = self.output_of.selected[i].val();
                self.pops[i].lane.next = self.lane_of.selected[i].val();
                if self.delay_of.selected[i].val() > self.input_delays[i].val() {
                    self.delays[i].next = self.delay_of.selected[i].val();
                } else {
                    self.delays[i].next = self.input_delays[i].val();
                }
            }
        }

        for b in 0..self.input_planes.len() {
            self.input_planes[b].next = 0.into();
            for i in 0..self.pops.len() {
                self.input_planes[b].next =
                    self.input_planes[b].val() | (self.matches[i].val() * i.to_bits().get_bit(b));
            }
        }
        for o in 0..self.bookings.len() {
            for b in 0..self.input_planes.len() {
                self.input_of[o].next =
                    self.input_of[o].val().replace_bit(b, self.input_planes[b].val().get_bit(o));
            }
            self.bookings[o].valid.next =
                self.commit.val() && self.matched_outputs.val().get_bit(o);
            if self.commit.val() && self.matched_outputs.val().get_bit(o) {
                self.bookings[o].port.next = self.input_of[o].val();
                self.bookings[o].lane.next = self.lanes[o].val();
            }
        }
    }
}
