//! Bringing a switch into the cache before its turn.
//!
//! A packet's way is a chain of loads, each of which would miss in a large fabric. These loads wait
//! for nothing, so their misses overlap.

use std::hint::black_box;

use crosslane_spec::packet::Lrh;
use crosslane_spec::{Lane, Port};

use super::Switch;
use super::queues::Way;

impl<const W: usize> Switch<W> {
    /// Reads every port, and changes nothing.
    pub fn warm(&self) {
        for (input, output) in self.inputs.iter().zip(&self.outputs) {
            black_box((input.free.0, input.ingress.has_queued_at(input.free)));
            black_box((output.free.0, output.outflow.free_from.0, output.lane(Lane(0)).backlog));
        }
        self.queues.warm();
    }

    /// Reads the route and the queue of a packet that is going to arrive, and changes nothing.
    #[inline]
    pub fn warm_for(&self, input: Port, lrh: &Lrh) {
        if let Some(output) = self.output_for(lrh.dlid) {
            black_box(self.queues.tail(Way { input, output, lane: Lane(0) }));
        }
    }
}
