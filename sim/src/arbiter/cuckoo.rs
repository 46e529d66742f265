//! The cuckoo arbiter: matches are kept, until an input that is left out evicts one.
//!
//! The evicted input looks for a free output, or evicts in its turn. So a gap in the match
//! wanders, one step a round, until it has found an augmenting path; no step shrinks the match.

use crosslane_spec::matching::CUCKOO_EPOCH;

use super::round_robin::Pointer;
use super::wave::{Free, Wave};
use super::{Arbiter, Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

pub(super) struct Cuckoo<const W: usize> {
    /// By input: the output that it has a claim on, if any. No two have the same.
    claims: PortMap<PortSet<W>, W>,
    /// By input: the outputs that it has failed to ask for in some round of this epoch.
    lapsed: PortMap<PortSet<W>, W>,
    wish_turns: PortMap<Pointer<W>, W>,
    yield_turns: PortMap<Pointer<W>, W>,
    /// By output: the inputs that wish for it. All are empty between rounds.
    wishers: PortMap<PortSet<W>, W>,
    rounds: usize,
    wave: Wave<W>,
}

impl<const W: usize> Cuckoo<W> {
    pub(super) fn new() -> Self {
        Self {
            claims: PortMap::default(),
            lapsed: PortMap::default(),
            wish_turns: PortMap::default(),
            yield_turns: PortMap::default(),
            wishers: PortMap::default(),
            rounds: 0,
            wave: Wave::default(),
        }
    }

    /// Returns the outputs that are wished for. A queue that has never lapsed is likely long, and
    /// would keep its match longer.
    #[inline(always)]
    fn wish(&mut self, requests: &Requests<W>, left_out: PortSet<W>) -> PortSet<W> {
        let mut contested = PortSet::EMPTY;
        for input in left_out {
            let wanted = requests.outputs_of(input);
            let steady = wanted - self.lapsed[input];
            let among = if steady.is_empty() { wanted } else { steady };
            let output = self.wish_turns[input].pick(among, true);
            self.wishers[output].insert(input);
            contested.insert(output);
        }
        contested
    }

    /// Gives every pair its turn, one diagonal an epoch.
    fn begin_epoch(&mut self, ports: usize) {
        let diagonal = self.rounds / CUCKOO_EPOCH;
        for input in 0..ports {
            self.claims[input] = PortSet::only((diagonal + ports - input) % ports);
            self.lapsed[input] = PortSet::EMPTY;
        }
    }
}

impl<const W: usize> Arbiter<W> for Cuckoo<W> {
    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let (ports, mut free) = (requests.ports(), Free::all(requests));
        if self.rounds.is_multiple_of(CUCKOO_EPOCH) {
            self.begin_epoch(ports);
        }
        for input in requests.inputs() {
            self.claims[input] &= requests.outputs_of(input);
            if let Some(output) = self.claims[input].iter().next() {
                free.take(Match { input, output });
                matches.push(Match { input, output });
            }
        }
        let kept = matches.len();
        let unclaimed = free.outputs;
        self.wave.run(requests, 0, &mut free, matches);

        let contested = self.wish(requests, free.inputs);
        let changing = (unclaimed - free.outputs) | contested;
        for input in 0..ports {
            self.claims[input] -= changing;
            self.lapsed[input] |= PortSet::first_n(ports) - requests.outputs_of(input);
        }
        for &Match { input, output } in &matches[kept..] {
            self.claims[input] = PortSet::only(output) - contested;
        }
        for output in contested {
            let wishers = std::mem::take(&mut self.wishers[output]);
            self.claims[self.yield_turns[output].pick(wishers, true)] = PortSet::only(output);
        }
        self.rounds += 1;
    }
}
