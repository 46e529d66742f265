//! SERENA: merges the last full match with one made of this slot's arrivals.
//!
//! The two differ in disjoint cycles, and each cycle takes whichever is heavier on it.

use std::iter::successors;

use crosslane_spec::Sight;

use super::{Arbiter, Match, Requests};
use crate::port_set::PortSet;

pub(super) struct Serena {
    /// By input: its output in the last match.
    kept: Vec<usize>,
    /// By output: its input in the new one.
    fresh: Vec<usize>,
    /// Where the pairing of ports without an arrival starts, so that all get their turn.
    turn: usize,
}

impl Serena {
    pub(super) fn new(ports: usize) -> Self {
        Self { kept: (0..ports).collect(), fresh: vec![0; ports], turn: 0 }
    }

    /// Each output takes its heaviest arrival, and the other ports pair off.
    #[inline(always)]
    fn match_arrivals<const W: usize>(&mut self, requests: &Requests<W>) {
        let all = PortSet::<W>::first_n(requests.ports());
        let (mut inputs, mut outputs) = (all, all);
        for &Match { input, output } in &requests.arrivals {
            if !outputs.contains(output) {
                if length(requests, input, output) <= length(requests, self.fresh[output], output) {
                    continue;
                }
                inputs.insert(self.fresh[output]);
            }
            self.fresh[output] = input;
            inputs.remove(input);
            outputs.remove(output);
        }
        self.turn = (self.turn + 1) % requests.ports();
        let passed = inputs & PortSet::first_n(self.turn);
        for (output, input) in outputs.iter().zip((inputs - passed).iter().chain(passed)) {
            self.fresh[output] = input;
        }
    }
}

impl<const W: usize> Arbiter<W> for Serena {
    fn sight(&self) -> Sight {
        Sight::Lengths
    }

    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        self.match_arrivals(requests);
        let mut unmerged = PortSet::<W>::first_n(requests.ports());
        while let Some(start) = unmerged.iter().next() {
            let next =
                |&input: &usize| Some(self.fresh[self.kept[input]]).filter(|&at| at != start);
            let (mut outputs, mut gain) = (PortSet::<W>::EMPTY, 0);
            for input in successors(Some(start), next) {
                let output = self.kept[input];
                gain +=
                    length(requests, self.fresh[output], output) - length(requests, input, output);
                outputs.insert(output);
                unmerged.remove(input);
            }
            if gain > 0 {
                outputs.iter().for_each(|output| self.kept[self.fresh[output]] = output);
            }
        }
        let pairs = self.kept.iter().enumerate().map(|(input, &output)| Match { input, output });
        matches.extend(pairs.filter(|pair| requests.contains(pair.input, pair.output)));
    }
}

fn length<const W: usize>(requests: &Requests<W>, input: usize, output: usize) -> i64 {
    i64::from(requests.weight(input, output)) * i64::from(requests.contains(input, output))
}
