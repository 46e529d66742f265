//! Separable input-first allocation, in which each port favours whom it served longest ago.

use super::iterative::{Choice, Policy};
use crate::port_set::PortSet;

pub(super) struct InputFirst {
    inputs: Vec<Seniority>,
    outputs: Vec<Seniority>,
}

impl InputFirst {
    pub(super) fn new(ports: usize) -> Self {
        let lowest_first = Seniority { served: (0..ports as u64).collect(), next: ports as u64 };
        Self { inputs: vec![lowest_first.clone(); ports], outputs: vec![lowest_first; ports] }
    }
}

impl<const W: usize> Policy<W> for InputFirst {
    const INPUTS_PROPOSE: bool = true;

    fn propose(&mut self, Choice { port: input, among, .. }: Choice<W>) -> usize {
        self.inputs[input].most_senior(among)
    }

    fn accept(&mut self, Choice { port: output, among, first, .. }: Choice<W>) -> usize {
        let input = self.outputs[output].most_senior(among);
        if first {
            self.outputs[output].serve(input);
            self.inputs[input].serve(output);
        }
        input
    }
}

#[derive(Clone)]
struct Seniority {
    /// By port: its latest place in the order of service.
    served: Vec<u64>,
    next: u64,
}

impl Seniority {
    #[inline]
    fn most_senior<const W: usize>(&self, among: PortSet<W>) -> usize {
        among.iter().min_by_key(|&port| self.served[port]).expect("policies see no empty set")
    }

    #[inline]
    fn serve(&mut self, port: usize) {
        self.served[port] = self.next;
        self.next += 1;
    }
}
