//! Parallel iterative matching: every grant and every accept is a uniform random choice.

use crosslane_spec::Lane;

use super::iterative::Policy;
use crate::port_set::PortSet;
use crate::random::{Rng, Stream, below};

pub(super) struct Pim(Rng);

impl Pim {
    pub(super) fn new(seed: u64) -> Self {
        Self(Stream::Arbiter.rng(seed))
    }

    fn any<const W: usize>(&mut self, ports: PortSet<W>) -> usize {
        ports.nth(below(ports.len(), &mut self.0)).expect("policies see no empty set")
    }
}

impl<const W: usize> Policy<W> for Pim {
    fn grant(&mut self, _output: usize, _: Lane, inputs: PortSet<W>, _first: bool) -> usize {
        self.any(inputs)
    }

    fn accept(&mut self, _input: usize, outputs: PortSet<W>, _: &[Lane], _first: bool) -> usize {
        self.any(outputs)
    }
}
