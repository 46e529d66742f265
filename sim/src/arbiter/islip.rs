//! iSLIP: round robin whose pointers move only for accepts of the first iteration.
//!
//! The pointers that move belong to matched ports, which sit out the later iterations. So those
//! see the pointers that the round began with, as in the hardware.

use super::iterative::{Choice, Policy};
use super::round_robin::Pointers;

pub(super) struct Islip<const W: usize>(Pointers<W>);

impl<const W: usize> Islip<W> {
    pub(super) fn new(lanes: usize) -> Self {
        Self(Pointers::new(lanes))
    }
}

impl<const W: usize> Policy<W> for Islip<W> {
    #[inline(always)]
    fn propose(&mut self, Choice { port: output, among, requests, .. }: Choice<W>) -> usize {
        self.0.of_output(output, requests).pick(among, false)
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: input, among, first, requests }: Choice<W>) -> usize {
        let output = self.0.of_input(input).pick(among, first);
        if first {
            self.0.of_output(output, requests).pass(input);
        }
        output
    }
}
