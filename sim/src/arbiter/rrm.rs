//! Round-robin matching: as iSLIP, but a grant moves its pointer even when it is declined.
//!
//! Under load the outputs' pointers fall into step, and all grant the same input.

use super::iterative::{Choice, Policy};
use super::round_robin::Pointers;

pub(super) struct Rrm<const W: usize>(Pointers<W>);

impl<const W: usize> Rrm<W> {
    pub(super) fn new(lanes: usize) -> Self {
        Self(Pointers::new(lanes))
    }
}

impl<const W: usize> Policy<W> for Rrm<W> {
    #[inline(always)]
    fn propose(&mut self, Choice { port: output, among, first, requests }: Choice<W>) -> usize {
        self.0.of_output(output, requests).pick(among, first)
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: input, among, first, .. }: Choice<W>) -> usize {
        self.0.of_input(input).pick(among, first)
    }
}
