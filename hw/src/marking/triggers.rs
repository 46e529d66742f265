use crate::Sizes;
use crate::bundles::InputNews;
use crate::hdl::prelude::*;

/// Turns a buffer that fills into a trigger for each output that its input asks for on that lane.
///
/// An input waits out the round after a match, in which its requests are not yet up to date.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Triggers {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The first cycle of a round, and the m of the round before.
    pub sample: In<bool>,
    /// What happens at each input.
    pub inputs: Vec<InputNews<kind::In>>,
    /// At h+3: a bit for each input whose packet fills its buffer.
    pub fills: In,
    /// For each input and lane, the outputs that a packet waits for.
    pub requests: Vec<Vec<In>>,
    /// In the cycle after sample: for each output, a bit for each lane that is triggered.
    pub lanes: Vec<OutReg>,
    /// For each input, a bit for each output lane that it has yet to trigger.
    pending: Vec<Reg>,
    firing: Vec<Local<bool>>,
    /// For each lane, a bit for each output.
    outputs: Vec<Local>,
    gathered: Vec<Local>,
}

impl Triggers {
    pub fn new(sizes: &Sizes) -> Self {
        let (ports, lanes) = (sizes.ports, sizes.lanes);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            sample: In::bit(),
            inputs: many(ports, || InputNews::new(sizes)),
            fills: In::new(ports),
            requests: many(ports, || many(lanes, || In::new(ports))),
            lanes: many(ports, || OutReg::new(lanes)),
            pending: many(ports, || Reg::new(lanes)),
            firing: many(ports, Local::bit),
            outputs: many(lanes, || Local::new(ports)),
            gathered: many(ports, || Local::new(lanes)),
        }
    }
}

impl Logic for Triggers {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.inputs.len() {
            self.firing[i].next = self.sample.val() && !self.inputs[i].matched.val();
            self.pending[i].next = (self.pending[i].val() * !self.firing[i].val())
                | (self.fills.val().get_bit(i).to_bits() << self.inputs[i].output_lane.val());
            if self.clear.val() {
                self.pending[i].next = 0.into();
            }
        }
        for l in 0..self.outputs.len() {
            self.outputs[l].next = 0.into();
            for i in 0..self.inputs.len() {
                self.outputs[l].next = self.outputs[l].val()
                    | (self.requests[i][l].val()
                        * (self.firing[i].val() && self.pending[i].val().get_bit(l)));
            }
        }
        for o in 0..self.lanes.len() {
            for l in 0..self.outputs.len() {
                self.gathered[o].next =
                    self.gathered[o].val().replace_bit(l, self.outputs[l].val().get_bit(o));
            }
            self.lanes[o].next = self.gathered[o].val();
        }
    }
}
