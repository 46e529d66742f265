//! The arbiters, which match inputs to outputs.

mod islip;

use self::islip::Islip;
use crate::Sizes;
use crate::hdl::prelude::*;

/// The switch's arbiter, whichever it is.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Arbiter {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A bit for each cycle of a round: sample is the first, and commit the last.
    pub phase: In,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// After sample: the lane that each output's requests are for.
    pub lanes: Vec<In>,
    /// In the cycle after sample: for each output and input, the queue's length or age.
    pub weights: Vec<Vec<In>>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<Out>,
    /// At commit: the inputs that have one.
    pub matched_inputs: Out,
    /// At commit: the outputs that have an input.
    pub matched_outputs: Out,
    islip: Islip,
}

impl Arbiter {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        let weighed = if sizes.config.weight_bits() > 0 { ports } else { 0 };
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phase: In::new(sizes.timing.round as usize),
            requests: many(ports, || In::new(ports)),
            lanes: many(ports, || In::new(sizes.lane_bits)),
            weights: many(weighed, || many(ports, || In::new(sizes.config.weight_bits()))),
            matches: many(ports, || Out::new(ports)),
            matched_inputs: Out::new(ports),
            matched_outputs: Out::new(ports),
            islip: Islip::new(sizes),
        }
    }
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        self.islip.clear.next = self.clear.val();
        self.islip.phase.next = self.phase.val();
        self.matched_inputs.next = self.islip.matched_inputs.val();
        self.matched_outputs.next = self.islip.matched_outputs.val();
        for p in 0..self.requests.len() {
            self.islip.requests[p].next = self.requests[p].val();
            self.islip.lanes[p].next = self.lanes[p].val();
            self.matches[p].next = self.islip.matches[p].val();
        }
    }
}
