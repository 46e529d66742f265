//! Sliding-window queue-proportional sampling.
//!
//! Each input proposes to one output, drawn in proportion to its cells that have no slot yet. Each
//! output books its longest proposals into a window of slots, whose first is the round's match.

use std::collections::VecDeque;

use crosslane_spec::Sight;
use crosslane_spec::matching::sw_qps::{PROPOSALS, WINDOW};

use super::heaviest::heaviest;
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
    /// By input, then output: the cells that have a slot.
    booked: Vec<u32>,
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
            booked: vec![0; ports * ports],
            proposers: PortMap::default(),
            generators: Xorshift::for_ports(true),
        }
    }

    #[inline]
    fn unbooked(&self, requests: &Requests<W>, input: usize, output: usize) -> u32 {
        requests
            .weight(input, output)
            .saturating_sub(self.booked[input * requests.ports() + output])
    }

    fn sample(&mut self, requests: &Requests<W>, input: usize) -> Option<usize> {
        let outputs = requests.outputs_of(input);
        let total: u64 =
            outputs.iter().map(|output| u64::from(self.unbooked(requests, input, output))).sum();
        if total == 0 {
            return None;
        }
        let (winning, mut sum) = (self.generators[input].below(total), 0);
        outputs.iter().find(|&output| {
            sum += u64::from(self.unbooked(requests, input, output));
            sum > winning
        })
    }

    /// Books the first slot in which both ports are free, if there is one.
    fn book(&mut self, pair: Match, ports: usize) {
        let slot = (self.input_slots[pair.input] | self.output_slots[pair.output]).trailing_ones();
        if let Some(pairs) = self.window.get_mut(slot as usize) {
            pairs.push(pair);
            self.input_slots[pair.input] |= 1 << slot;
            self.output_slots[pair.output] |= 1 << slot;
            self.booked[pair.input * ports + pair.output] += 1;
        }
    }
}

impl<const W: usize> Arbiter<W> for SwQps<W> {
    fn sight(&self) -> Sight {
        Sight::Lengths
    }

    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let mut sought = PortSet::<W>::EMPTY;
        for input in requests.inputs() {
            if let Some(output) = self.sample(requests, input) {
                self.proposers[output].insert(input);
                sought.insert(output);
            }
        }
        for output in sought {
            let mut inputs = std::mem::take(&mut self.proposers[output]);
            for _ in 0..PROPOSALS.min(inputs.len()) {
                let input = heaviest(inputs, |input| self.unbooked(requests, input, output));
                inputs.remove(input);
                self.book(Match { input, output }, requests.ports());
            }
        }

        for pair in self.window[0].drain(..) {
            self.booked[pair.input * requests.ports() + pair.output] -= 1;
            if requests.contains(pair.input, pair.output) {
                matches.push(pair);
            }
        }
        self.window.rotate_left(1);
        self.input_slots.iter_mut().chain(&mut self.output_slots).for_each(|slots| *slots >>= 1);
    }
}
