//! Round-robin matching: as iSLIP, but a grant moves its pointer even when it is declined.
//!
//! Under load the outputs' pointers fall into step, and all grant the same input.

use crosslane_spec::Lane;

use super::iterative::Policy;
use super::round_robin::Pointers;
use crate::port_set::PortSet;

pub(super) struct Rrm<const W: usize>(Pointers<W>);

impl<const W: usize> Rrm<W> {
    pub(super) fn new(lanes: usize) -> Self {
        Self(Pointers::new(lanes))
    }
}

impl<const W: usize> Policy<W> for Rrm<W> {
    fn grant(&mut self, output: usize, lane: Lane, inputs: PortSet<W>, first: bool) -> usize {
        self.0.of_output(output, lane).pick(inputs, first)
    }

    fn accept(&mut self, input: usize, outputs: PortSet<W>, _: &[Lane], first: bool) -> usize {
        self.0.of_input(input).pick(outputs, first)
    }
}
