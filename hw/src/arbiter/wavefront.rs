use super::wave::Wave;
use crate::Sizes;
use crate::cells::{Rotator, Transpose};
use crate::hdl::prelude::*;

/// The wrapped wavefront arbiter, whose first diagonal moves on by one in each round with a match.
///
/// The wave itself always starts in the same place; the outputs are rotated around it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Wavefront {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// After sample: for each output, the inputs that ask for it.
    pub requests: Vec<In>,
    /// At commit: a bit for each input's output.
    pub matches: Vec<OutReg>,
    /// At commit: the inputs that have one.
    pub matched_inputs: OutReg,
    first: Reg,
    by_input: Transpose,
    inward: Vec<Rotator>,
    wave: Wave,
    outward: Vec<Rotator>,
    last: Const,
}

impl Wavefront {
    pub fn new(sizes: &Sizes) -> Self {
        let ports = sizes.ports;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            commit: In::bit(),
            requests: many(ports, || In::new(ports)),
            matches: many(ports, || OutReg::new(ports)),
            matched_inputs: OutReg::new(ports),
            first: Reg::new(sizes.port_bits),
            by_input: Transpose::new(ports),
            inward: many(ports, || Rotator::down(ports)),
            wave: Wave::new(ports),
            outward: many(ports, || Rotator::up(ports)),
            last: Const::new(ports - 1),
        }
    }
}

impl Logic for Wavefront {
    #[hdl_gen]
    fn update(&mut self) {
        self.wave.free_inputs.next = !0.to_bits();
        self.wave.free_outputs.next = !0.to_bits();
        self.matched_inputs.next = !self.wave.spare_inputs.val() * !self.commit.val();
        for p in 0..self.requests.len() {
            self.by_input.rows[p].next = self.requests[p].val();
            self.inward[p].ring.next = self.by_input.columns[p].val();
            self.inward[p].distance.next = self.first.val();
            self.wave.requests[p].next = self.inward[p].rotated.val();
            self.outward[p].ring.next = self.wave.matches[p].val();
            self.outward[p].distance.next = self.first.val();
            self.matches[p].next = self.outward[p].rotated.val() * !self.commit.val();
        }

        if self.clear.val() {
            self.first.next = 0.into();
        } else if self.commit.val() && self.matched_inputs.val().any() {
            self.first.next = (self.first.val() + 1) * (self.first.val() != self.last.val());
        }
    }
}
