//! A maximal match, made by taking the requests of one diagonal after another.
//!
//! Diagonal d holds the pairs whose input and output add up to d, modulo the ports.

use super::{Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

/// Each input waits at the next diagonal on which it could win, so no other pair is looked at.
#[derive(Default)]
pub(super) struct Wave<const W: usize> {
    /// By a diagonal's place in the wave: the inputs that wait there. All are empty between waves.
    waiting: PortMap<PortSet<W>, W>,
}

/// The ports that may still be matched.
#[derive(Clone, Copy)]
pub(super) struct Free<const W: usize> {
    pub inputs: PortSet<W>,
    pub outputs: PortSet<W>,
}

impl<const W: usize> Free<W> {
    pub fn all(requests: &Requests<W>) -> Self {
        Self { inputs: requests.inputs(), outputs: requests.outputs() }
    }

    pub fn take(&mut self, pair: Match) {
        self.inputs.remove(pair.input);
        self.outputs.remove(pair.output);
    }
}

impl<const W: usize> Wave<W> {
    /// Matches free ports, from the diagonal `first` on.
    #[inline(always)]
    pub fn run(
        &mut self,
        requests: &Requests<W>,
        first: usize,
        free: &mut Free<W>,
        matches: &mut Vec<Match>,
    ) {
        let ports = requests.ports();
        let minus = |left: usize, right| left.wrapping_sub(right).min(left + ports - right);
        let (mut unplaced, mut places) = (free.inputs, PortSet::<W>::EMPTY);
        loop {
            for input in unplaced {
                let start = minus(first, input);
                if let Some(output) = (requests.outputs_of(input) & free.outputs).first_from(start)
                {
                    self.waiting[minus(output, start)].insert(input);
                    places.insert(minus(output, start));
                }
            }
            let Some(place) = places.iter().next() else { return };
            places.remove(place);
            unplaced = std::mem::take(&mut self.waiting[place]);
            for input in unplaced {
                let output = minus(place, minus(input, first));
                if free.outputs.contains(output) {
                    free.take(Match { input, output });
                    matches.push(Match { input, output });
                }
            }
            unplaced &= free.inputs;
        }
    }
}
