//! Separable input-first allocation, in which each port favours whom it served longest ago.

use super::iterative::{Choice, Policy};
use super::weights::{Group, Weights, heaviest};

/// For each port, those of the other side by seniority: 1 for the one that it served last.
pub(super) struct InputFirst {
    inputs: Weights,
    outputs: Weights,
}

impl InputFirst {
    pub(super) fn new(ports: usize) -> Self {
        let mut ranks = Weights::new(ports);
        for port in 0..ports {
            (0..ports).for_each(|other| ranks.set(port, other, (ports - other) as u32));
        }
        Self { inputs: ranks.clone(), outputs: ranks }
    }
}

impl<const W: usize> Policy<W> for InputFirst {
    const INPUTS_PROPOSE: bool = true;

    #[inline(always)]
    fn propose(&mut self, Choice { port: input, among, .. }: Choice<W>) -> usize {
        self.inputs.heaviest_of_row(input, among)
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: output, among, first, .. }: Choice<W>) -> usize {
        let input = heaviest(among, |input| self.outputs.get(output, input));
        if first {
            serve(&mut self.outputs, output, input);
            serve(&mut self.inputs, input, output);
        }
        input
    }
}

#[inline(always)]
fn serve(ranks: &mut Weights, port: usize, other: usize) {
    let (was, one) = (Group::splat(ranks.get(port, other)), Group::splat(1));
    ranks.update_row(port, |rank| rank.simd_eq(was).select(one, rank + (rank.simd_lt(was) & one)));
}
