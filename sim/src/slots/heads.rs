//! The cells at the heads of FIFO inputs.
//!
//! A copy of the inflow draws each cell's output only as it reaches the head, which gives the same
//! outputs in the same order, and leaves nothing to store.

use super::cells::Queue;
use super::inflow::Inflow;
use crate::port_map::PortMap;
use crate::stats::Flows;

pub(super) struct Heads<const W: usize> {
    inflow: Inflow<W>,
    outputs: PortMap<usize, W>,
    /// Of the cells that have reached a head.
    flows: Flows,
}

impl<const W: usize> Heads<W> {
    pub fn new(inflow: Inflow<W>, ports: usize) -> Self {
        Self { inflow, outputs: PortMap::default(), flows: Flows::new(ports) }
    }

    #[inline(always)]
    pub fn output(&self, input: usize) -> usize {
        self.outputs[input]
    }

    /// Brings an input's next cell to its head, and tells its output.
    #[inline(always)]
    pub fn advance(&mut self, input: usize) -> usize {
        let output = self.inflow.next_output(input);
        self.outputs[input] = output;
        self.flows.between(input, output).created += 1;
        output
    }

    #[inline(always)]
    pub fn deliver(&mut self, input: usize) {
        self.flows.between(input, self.outputs[input]).delivered += 1;
    }

    pub fn end_warmup(&mut self) {
        self.flows.end_warmup();
    }

    /// The flows, with the cells that still wait behind the heads of `queues`.
    pub fn into_flows(mut self, queues: &[Queue]) -> Flows {
        for (input, queue) in queues.iter().enumerate() {
            for _ in 1..queue.length() {
                self.advance(input);
            }
        }
        self.flows
    }
}
