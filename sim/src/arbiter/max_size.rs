//! A match with the most pairs, found by augmenting paths. Chance picks among the largest.

use super::pim::any;
use super::xorshift::Xorshift;
use super::{Arbiter, Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

pub(super) struct MaxSize<const W: usize> {
    /// By output, for those that are not free: its input.
    owners: PortMap<usize, W>,
    free: PortSet<W>,
    unvisited: PortSet<W>,
    generators: PortMap<Xorshift, W>,
}

impl<const W: usize> MaxSize<W> {
    pub(super) fn new() -> Self {
        let (free, unvisited) = Default::default();
        Self { owners: PortMap::default(), free, unvisited, generators: Xorshift::for_ports(true) }
    }

    /// Finds `input` an output, moving other inputs on if it must, and says whether it could.
    fn place(&mut self, requests: &Requests<W>, input: usize) -> bool {
        let wanted = requests.outputs_of(input);
        if !(wanted & self.free).is_empty() {
            let output = any(wanted & self.free, &mut self.generators[input]);
            self.free.remove(output);
            self.owners[output] = input;
            return true;
        }
        while !(wanted & self.unvisited).is_empty() {
            let output = any(wanted & self.unvisited, &mut self.generators[input]);
            self.unvisited.remove(output);
            if self.place(requests, self.owners[output]) {
                self.owners[output] = input;
                return true;
            }
        }
        false
    }
}

impl<const W: usize> Arbiter<W> for MaxSize<W> {
    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let mut inputs = requests.inputs();
        (self.free, self.unvisited) = (requests.outputs(), requests.outputs());
        while !inputs.is_empty() {
            let input = any(inputs, &mut self.generators[0]);
            inputs.remove(input);
            // What a failed search has visited leads nowhere until the match changes.
            if self.place(requests, input) {
                self.unvisited = requests.outputs();
            }
        }
        let taken = requests.outputs() - self.free;
        matches.extend(taken.iter().map(|output| Match { input: self.owners[output], output }));
    }
}
