//! The arbiters, which match inputs to outputs.

mod alone;
mod choosers;
mod cuckoo;
mod diary;
mod evictor;
mod handshake;
mod iterative;
mod outside;
mod sw_qps;
#[cfg(test)]
mod tests;
mod wave;
mod wavefront;

use crosslane_spec::ArbiterKind;

pub use self::alone::Alone;

use self::cuckoo::Cuckoo;
use self::iterative::Iterative;
use self::outside::Outside;
use self::sw_qps::SwQps;
use self::wavefront::Wavefront;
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
    /// Just one of these exists.
    iterative: Vec<Iterative>,
    wavefront: Vec<Wavefront>,
    cuckoo: Vec<Cuckoo>,
    sw_qps: Vec<SwQps>,
    outside: Vec<Outside>,
    commit: Const,
}

impl Arbiter {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        let kind = sizes.config.arbiter.kind().filter(|_| sizes.config.arbiter_verilog().is_none());
        let count = |wanted| usize::from(kind == Some(wanted));
        let iterative = kind.filter(|kind| kind.iterates());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            phase: In::new(sizes.timing.round as usize),
            requests: many(ports, || In::new(ports)),
            lanes: many(ports, || In::new(sizes.lane_bits)),
            weights: many(sizes.weighed, || many(ports, || In::new(sizes.config.weight_bits()))),
            matches: many(ports, || Out::new(ports)),
            matched_inputs: Out::new(ports),
            matched_outputs: Out::new(ports),
            iterative: iterative.iter().map(|&kind| Iterative::new(sizes, kind)).collect(),
            wavefront: many(count(ArbiterKind::Wavefront), || Wavefront::new(sizes)),
            cuckoo: many(count(ArbiterKind::Cuckoo), || Cuckoo::new(sizes)),
            sw_qps: many(count(ArbiterKind::SwQps), || SwQps::new(sizes)),
            outside: many(kind.is_none().into(), || Outside::new(sizes)),
            commit: Const::new(sizes.timing.round - 1),
        }
    }
}

impl Logic for Arbiter {
    #[hdl_gen]
    fn update(&mut self) {
        for p in 0..self.requests.len() {
            for a in 0..self.iterative.len() {
                self.iterative[a].requests[p].next = self.requests[p].val();
                self.iterative[a].lanes[p].next = self.lanes[p].val();
                for o in 0..self.weights.len() {
                    self.iterative[a].weights[o][p].next = self.weights[o][p].val();
                }
                self.matches[p].next = self.iterative[a].matches[p].val();
            }
            for a in 0..self.wavefront.len() {
                self.wavefront[a].requests[p].next = self.requests[p].val();
                self.matches[p].next = self.wavefront[a].matches[p].val();
            }
            for a in 0..self.cuckoo.len() {
                self.cuckoo[a].requests[p].next = self.requests[p].val();
                self.matches[p].next = self.cuckoo[a].matches[p].val();
            }
            for a in 0..self.sw_qps.len() {
                self.sw_qps[a].requests[p].next = self.requests[p].val();
                for o in 0..self.weights.len() {
                    self.sw_qps[a].weights[o][p].next = self.weights[o][p].val();
                }
                self.matches[p].next = self.sw_qps[a].matches[p].val();
            }
            for a in 0..self.outside.len() {
                self.outside[a].requests[p].next = self.requests[p].val();
                self.matches[p].next = self.outside[a].matches[p].val();
            }
        }

        // An arbiter that has these in registers gives its own, which come sooner.
        self.matched_outputs.next = 0.into();
        for i in 0..self.matches.len() {
            self.matched_inputs.next =
                self.matched_inputs.val().replace_bit(i, self.matches[i].val().any());
            self.matched_outputs.next = self.matched_outputs.val() | self.matches[i].val();
        }
        for a in 0..self.iterative.len() {
            self.iterative[a].clear.next = self.clear.val();
            self.iterative[a].phase.next = self.phase.val();
            self.matched_inputs.next = self.iterative[a].matched_inputs.val();
            self.matched_outputs.next = self.iterative[a].matched_outputs.val();
        }
        for a in 0..self.wavefront.len() {
            self.wavefront[a].clear.next = self.clear.val();
            self.wavefront[a].commit.next = self.phase.val().get_bit(self.commit.val());
            self.matched_inputs.next = self.wavefront[a].matched_inputs.val();
        }
        for a in 0..self.cuckoo.len() {
            self.cuckoo[a].clear.next = self.clear.val();
            self.cuckoo[a].commit.next = self.phase.val().get_bit(self.commit.val());
            self.matched_inputs.next = self.cuckoo[a].matched_inputs.val();
            self.matched_outputs.next = self.cuckoo[a].matched_outputs.val();
        }
        for a in 0..self.sw_qps.len() {
            self.sw_qps[a].clear.next = self.clear.val();
            self.sw_qps[a].phase.next = self.phase.val();
        }
        for a in 0..self.outside.len() {
            self.outside[a].clear.next = self.clear.val();
            self.outside[a].sampled.next = self.phase.val().get_bit(1);
        }
    }
}
