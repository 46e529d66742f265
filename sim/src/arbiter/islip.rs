//! iSLIP: round robin whose pointers move only for accepts of the first iteration.
//!
//! The pointers that move belong to matched ports, which sit out the later iterations. So those
//! see the pointers that the round began with, as in the hardware.

use crosslane_spec::Lane;

use super::iterative::Policy;
use super::round_robin::Pointers;
use crate::port_set::PortSet;

pub(super) struct Islip<const W: usize>(Pointers<W>);

impl<const W: usize> Islip<W> {
    pub(super) fn new(lanes: usize) -> Self {
        Self(Pointers::new(lanes))
    }
}

impl<const W: usize> Policy<W> for Islip<W> {
    fn grant(&mut self, output: usize, lane: Lane, inputs: PortSet<W>, _first: bool) -> usize {
        self.0.of_output(output, lane).pick(inputs, false)
    }

    fn accept(&mut self, input: usize, outputs: PortSet<W>, lanes: &[Lane], first: bool) -> usize {
        let output = self.0.of_input(input).pick(outputs, first);
        if first {
            self.0.of_output(output, lanes[output]).pass(input);
        }
        output
    }
}
