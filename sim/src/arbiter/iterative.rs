//! Request, grant, accept: the loop that iSLIP, PIM and RRM share.

use crosslane_spec::Lane;

use super::{Arbiter, Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

/// The choices that tell one request-grant-accept arbiter from another. No set is ever empty.
pub(super) trait Policy<const W: usize>: Send + 'static {
    /// The input that `output` grants; `first` says whether this is the round's first iteration.
    fn grant(&mut self, output: usize, lane: Lane, inputs: PortSet<W>, first: bool) -> usize;

    /// The output that `input` accepts, given the lane of each output.
    fn accept(&mut self, input: usize, outputs: PortSet<W>, lanes: &[Lane], first: bool) -> usize;
}

/// Each iteration matches ports that the ones before left unmatched.
pub(super) struct Iterative<P, const W: usize> {
    policy: P,
    iterations: usize,
    /// By input: the outputs that grant it. All are empty between iterations.
    grants: PortMap<PortSet<W>, W>,
}

impl<P: Policy<W>, const W: usize> Iterative<P, W> {
    pub(super) fn boxed(policy: P, iterations: usize) -> Box<dyn Arbiter<W>> {
        Box::new(Self { policy, iterations, grants: PortMap::default() })
    }

    /// Runs one iteration, and says whether another could match more.
    #[inline(always)]
    fn iterate(
        &mut self,
        requests: &Requests<W>,
        round: &mut Round<W>,
        first: bool,
        matches: &mut Vec<Match>,
    ) -> bool {
        let mut granted = PortSet::<W>::EMPTY;
        for output in round.open_outputs {
            let inputs = requests.inputs[output] - round.matched_inputs;
            if inputs.is_empty() {
                round.open_outputs.remove(output);
                continue;
            }
            let input = self.policy.grant(output, requests.lanes[output], inputs, first);
            self.grants[input].insert(output);
            granted.insert(input);
        }
        for input in granted {
            let outputs = std::mem::take(&mut self.grants[input]);
            let output = self.policy.accept(input, outputs, &requests.lanes, first);
            round.open_outputs.remove(output);
            matches.push(Match { input, output });
        }
        round.matched_inputs |= granted;
        !round.open_outputs.is_empty()
    }
}

/// How far a round has come.
struct Round<const W: usize> {
    open_outputs: PortSet<W>,
    matched_inputs: PortSet<W>,
}

impl<P: Policy<W>, const W: usize> Arbiter<W> for Iterative<P, W> {
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let mut round = Round { open_outputs: requests.outputs, matched_inputs: PortSet::EMPTY };
        let mut open = self.iterate(requests, &mut round, true, matches);
        for _ in 1..self.iterations {
            open = open && self.iterate(requests, &mut round, false, matches);
        }
    }
}
