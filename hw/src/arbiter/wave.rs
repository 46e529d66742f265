use crosslane_spec::matching::wave_cycles;

use crate::cells::{Delay, Transpose};
use crate::hdl::prelude::*;

/// A maximal match, made by taking the requests of one diagonal after another.
///
/// Diagonal d holds the pairs whose input and output add up to d, modulo the ports, so no two of
/// them conflict. It is a pipeline with no state: steady inputs show after `wave_cycles`.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Wave {
    title: Title,
    /// For each input, the outputs that it asks for.
    pub requests: Vec<In>,
    /// The inputs that may be matched.
    pub free_inputs: In,
    /// The outputs that may be.
    pub free_outputs: In,
    /// A bit for each input's output.
    pub matches: Vec<Out>,
    /// The inputs that are still free.
    pub spare_inputs: Out,
    /// The outputs that are.
    pub spare_outputs: Out,
    diagonals: Transpose,
    /// For each diagonal, the inputs that ask on it.
    asking: Vec<Reg>,
    /// Before each diagonal, the free inputs.
    inputs: Vec<Delay>,
    /// And for each input, whether its output on that diagonal is free.
    outputs: Vec<Delay>,
    first_outputs: Local,
    taken: Vec<Local>,
    outputs_left: Vec<Local>,
    taken_by_input: Transpose,
    last_outputs: Local,
    ports: Const,
}

impl Wave {
    pub fn new(ports: usize) -> Self {
        let diagonals_a_cycle = ports.div_ceil(wave_cycles(ports));
        let stage = |diagonal| Delay::new(ports, usize::from(diagonal % diagonals_a_cycle == 0));
        Self {
            title: Title::of::<Self>(),
            requests: many(ports, || In::new(ports)),
            free_inputs: In::new(ports),
            free_outputs: In::new(ports),
            matches: many(ports, || Out::new(ports)),
            spare_inputs: Out::new(ports),
            spare_outputs: Out::new(ports),
            diagonals: Transpose::new(ports),
            asking: many(ports, || Reg::new(ports)),
            inputs: (0..ports).map(stage).collect(),
            outputs: (0..ports).map(stage).collect(),
            first_outputs: Local::new(ports),
            taken: many(ports, || Local::new(ports)),
            outputs_left: many(ports, || Local::new(ports)),
            taken_by_input: Transpose::new(ports),
            last_outputs: Local::new(ports),
            ports: Const::new(ports),
        }
    }
}

impl Logic for Wave {
    #[hdl_gen]
    fn update(&mut self) {
        self.first_outputs.next = self.free_outputs.val();
        for i in 1..self.requests.len() {
            self.first_outputs.next = self
                .first_outputs
                .val()
                .replace_bit(i, self.free_outputs.val().get_bit(self.ports.val() - i));
        }
        self.inputs[0].early.next = self.free_inputs.val();
        self.outputs[0].early.next = self.first_outputs.val();

        for d in 0..self.asking.len() {
            self.asking[d].next = self.diagonals.columns[d].val();
            self.taken[d].next =
                self.asking[d].val() & self.inputs[d].late.val() & self.outputs[d].late.val();
            self.taken_by_input.rows[d].next = self.taken[d].val();
            self.outputs_left[d].next = self.outputs[d].late.val() & !self.taken[d].val();
            self.spare_inputs.next = self.inputs[d].late.val() & !self.taken[d].val();
            self.last_outputs.next = self.outputs_left[d].val();
        }
        for d in 1..self.asking.len() {
            self.inputs[d].early.next = self.inputs[d - 1].late.val() & !self.taken[d - 1].val();
            self.outputs[d].early.next = (self.outputs_left[d - 1].val() << 1)
                | (self.outputs_left[d - 1].val() >> (self.ports.val() - 1));
        }

        for p in 0..self.requests.len() {
            self.diagonals.rows[p].next =
                (self.requests[p].val() << p) | (self.requests[p].val() >> (self.ports.val() - p));
            self.matches[p].next = (self.taken_by_input.columns[p].val() >> p)
                | (self.taken_by_input.columns[p].val() << (self.ports.val() - p));
            self.spare_outputs.next = self
                .spare_outputs
                .val()
                .replace_bit(p, self.last_outputs.val().get_bit(self.ports.val() - 1 - p));
        }
    }
}
