//! Dual round-robin matching: iSLIP with the sides swapped.
//!
//! An input asks one output, and goes on asking it until it is served.

use super::iterative::{Choice, Policy};
use super::round_robin::Pointers;

pub(super) struct Drrm<const W: usize>(Pointers<W>);

impl<const W: usize> Drrm<W> {
    pub(super) fn new(lanes: usize) -> Self {
        Self(Pointers::new(lanes))
    }
}

impl<const W: usize> Policy<W> for Drrm<W> {
    const INPUTS_PROPOSE: bool = true;

    #[inline(always)]
    fn propose(&mut self, Choice { port: input, among, .. }: Choice<W>) -> usize {
        self.0.of_input(input).pick(among, false)
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: output, among, first, requests }: Choice<W>) -> usize {
        let input = self.0.of_output(output, requests).pick(among, first);
        if first {
            self.0.of_input(input).pass(output);
        }
        input
    }
}
