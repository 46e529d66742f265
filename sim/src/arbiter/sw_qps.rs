//! Sliding-window queue-proportional sampling.
//!
//! Each input proposes to one output, drawn in proportion to its cells that have no slot yet. Each
//! output books its longest proposals into a window of slots, whose first is the round's match.

use std::collections::VecDeque;

use crosslane_spec::Sight;
use crosslane_spec::matching::sw_qps::{PROPOSALS, WINDOW};

use super::weights::{GROUP, Group, MOST_PACKED, Weights, heaviest};
use super::xorshift::Xorshift;
use super::{Arbiter, Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

pub(super) struct SwQps<const W: usize> {
    /// The pairs that are booked in each slot, from this one on.
    window: VecDeque<Vec<Match>>,
    /// By port: a bit for each of those slots in which it is booked.
    input_slots: Vec<u32>,
    output_slots: Vec<u32>,
    /// By output, then input: the cells that have a slot.
    booked: Weights,
    /// By output: the other cells that a group of inputs have for it and for those below it.
    sums: Vec<Group>,
    /// By output: the inputs that propose to it. All are empty between rounds.
    proposers: PortMap<PortSet<W>, W>,
    generators: PortMap<Xorshift, W>,
}

impl<const W: usize> SwQps<W> {
    pub(super) fn new(ports: usize) -> Self {
        Self {
            window: vec![Vec::new(); WINDOW].into(),
            input_slots: vec![0; ports],
            output_slots: vec![0; ports],
            booked: Weights::new(ports),
            sums: vec![Group::splat(0); ports],
            proposers: PortMap::default(),
            generators: Xorshift::for_ports(true),
        }
    }

    /// Draws for one group of inputs side by side, and returns the outputs that get a proposal.
    #[inline(always)]
    fn propose(&mut self, requests: &Requests<W>, group: usize) -> PortSet<W> {
        let mut totals = Group::splat(0);
        for (output, sums) in self.sums.iter_mut().enumerate() {
            let inputs = requests.inputs_of(output);
            let lengths = requests.weights.group(output, group, inputs);
            let unbooked = lengths.saturating_sub(self.booked.group(output, group, inputs));
            // The limit keeps a sum within its word.
            totals += unbooked.min(Group::splat(MOST_PACKED));
            *sums = totals;
        }

        let proposing = || (0..GROUP).filter(|&lane| totals.as_array()[lane] > 0);
        let mut drawn = [0; GROUP];
        for lane in proposing() {
            let generator = &mut self.generators[group * GROUP + lane];
            drawn[lane] = generator.below(totals.as_array()[lane].into()) as u32;
        }
        let passed = |sums: &Group| sums.simd_le(Group::from_array(drawn)) & Group::splat(1);
        let outputs: Group = self.sums.iter().map(passed).sum();

        let mut sought = PortSet::EMPTY;
        for lane in proposing() {
            let output = outputs.as_array()[lane] as usize;
            self.proposers[output].insert(group * GROUP + lane);
            sought.insert(output);
        }
        sought
    }

    /// Books the first slot in which both ports are free, if there is one.
    #[inline(always)]
    fn book(&mut self, pair: Match) {
        let slot = (self.input_slots[pair.input] | self.output_slots[pair.output]).trailing_ones();
        if let Some(pairs) = self.window.get_mut(slot as usize) {
            pairs.push(pair);
            self.input_slots[pair.input] |= 1 << slot;
            self.output_slots[pair.output] |= 1 << slot;
            self.booked.set(pair.output, pair.input, self.booked.get(pair.output, pair.input) + 1);
        }
    }
}

impl<const W: usize> Arbiter<W> for SwQps<W> {
    fn sight(&self) -> Sight {
        Sight::Lengths
    }

    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let mut sought = PortSet::<W>::EMPTY;
        for group in 0..requests.ports().div_ceil(GROUP) {
            sought |= self.propose(requests, group);
        }
        for output in sought {
            let mut inputs = std::mem::take(&mut self.proposers[output]);
            for _ in 0..PROPOSALS.min(inputs.len()) {
                let input = heaviest(inputs, |input| {
                    requests.weight(input, output) - self.booked.get(output, input)
                });
                inputs.remove(input);
                self.book(Match { input, output });
            }
        }

        for pair in self.window[0].drain(..) {
            self.booked.set(pair.output, pair.input, self.booked.get(pair.output, pair.input) - 1);
            if requests.contains(pair.input, pair.output) {
                matches.push(pair);
            }
        }
        self.window.rotate_left(1);
        self.input_slots.iter_mut().chain(&mut self.output_slots).for_each(|slots| *slots >>= 1);
    }
}
