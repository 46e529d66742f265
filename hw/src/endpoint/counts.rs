use crosslane_spec::endpoint::Loss;

use super::bundles::Losses;
use crate::Sizes;
use crate::cells::Counter;
use crate::hdl::prelude::*;

/// Counts what an endpoint refuses or drops.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Counts {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// A pulse for each cause, in the order of `dropped`.
    pub causes: Vec<In<bool>>,
    /// The counts, a cycle later.
    pub dropped: Losses<kind::Out>,
    counters: Vec<Counter>,
}

impl Counts {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            causes: many(Loss::COUNT, In::bit),
            dropped: Losses::new(sizes),
            counters: many(Loss::COUNT, || Counter::new(sizes.config.counter_bits)),
        }
    }
}

impl Logic for Counts {
    #[hdl_gen]
    fn update(&mut self) {
        for c in 0..self.counters.len() {
            self.counters[c].clear.next = self.clear.val();
            self.counters[c].pulse.next = self.causes[c].val();
        }
        self.dropped.oversized.next = self.counters[0].count.val();
        self.dropped.unroutable.next = self.counters[1].count.val();
        self.dropped.overrun.next = self.counters[2].count.val();
        self.dropped.broken.next = self.counters[3].count.val();
        self.dropped.foreign.next = self.counters[4].count.val();
        self.dropped.corrupt.next = self.counters[5].count.val();
    }
}
