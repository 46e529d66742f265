//! Parallel iterative matching: every grant and every accept is a uniform random choice.

use super::iterative::{Choice, Policy};
use super::xorshift::Xorshift;
use crate::port_map::PortMap;
use crate::port_set::PortSet;

pub(super) struct Pim<const W: usize> {
    outputs: PortMap<Xorshift, W>,
    inputs: PortMap<Xorshift, W>,
}

impl<const W: usize> Pim<W> {
    pub(super) fn new() -> Self {
        Self { outputs: Xorshift::for_ports(false), inputs: Xorshift::for_ports(true) }
    }
}

impl<const W: usize> Policy<W> for Pim<W> {
    #[inline(always)]
    fn propose(&mut self, Choice { port: output, among, .. }: Choice<W>) -> usize {
        any(among, &mut self.outputs[output])
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: input, among, .. }: Choice<W>) -> usize {
        any(among, &mut self.inputs[input])
    }
}

#[inline(always)]
pub(super) fn any<const W: usize>(ports: PortSet<W>, random: &mut Xorshift) -> usize {
    ports.nth(random.below(ports.len() as u64) as usize).expect("the set is not empty")
}
