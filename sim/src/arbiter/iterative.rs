//! Request, grant, accept: the loop that iSLIP, PIM and RRM share.

use crosslane_spec::Lane;

use super::{Arbiter, Match, Requests};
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
    grants: Vec<PortSet<W>>,
}

impl<P: Policy<W>, const W: usize> Iterative<P, W> {
    pub(super) fn boxed(policy: P, ports: usize, iterations: usize) -> Box<dyn Arbiter<W>> {
        Box::new(Self { policy, iterations, grants: vec![PortSet::EMPTY; ports] })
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

/// The round-robin pointers of iSLIP and RRM: one for each output lane, and one for each input.
pub(super) struct Pointers {
    grant: Vec<u8>,
    accept: Vec<u8>,
    lanes: usize,
}

impl Pointers {
    pub(super) fn new(ports: usize, lanes: usize) -> Self {
        Self { grant: vec![0; ports * lanes], accept: vec![0; ports], lanes }
    }

    pub(super) fn of_output(&mut self, output: usize, lane: Lane) -> Pointer<'_> {
        Pointer(&mut self.grant[output * self.lanes + lane.index()])
    }

    pub(super) fn of_input(&mut self, input: usize) -> Pointer<'_> {
        Pointer(&mut self.accept[input])
    }
}

/// The port that has the highest priority.
pub(super) struct Pointer<'a>(&'a mut u8);

impl Pointer<'_> {
    /// The first of `ports` at or after the pointer, which moves past it if `advance` is set.
    pub(super) fn pick<const W: usize>(self, ports: PortSet<W>, advance: bool) -> usize {
        let port = ports.first_from(usize::from(*self.0)).expect("policies see no empty set");
        if advance {
            self.pass(port);
        }
        port
    }

    /// Gives `port` the lowest priority.
    pub(super) fn pass(self, port: usize) {
        *self.0 = port as u8 + 1;
    }
}
