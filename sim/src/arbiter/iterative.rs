//! Propose and accept: the loop that the iterative arbiters share.

use crosslane_spec::Sight;

use super::vectored::boxed;
use super::{Arbiter, Match, Requests};
use crate::port_map::PortMap;
use crate::port_set::PortSet;

/// One port's choice among those of the other side, of which there is at least one.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a, const W: usize> {
    pub port: usize,
    pub among: PortSet<W>,
    /// Whether this is the round's first iteration.
    pub first: bool,
    pub requests: &'a Requests<W>,
}

/// The choices that tell one iterative arbiter from another.
pub(super) trait Policy<const W: usize>: Send + 'static {
    /// Whether inputs propose and outputs accept, or the reverse.
    const INPUTS_PROPOSE: bool = false;

    fn sight(&self) -> Sight {
        Sight::Requests
    }

    fn propose(&mut self, choice: Choice<W>) -> usize;

    fn accept(&mut self, choice: Choice<W>) -> usize;
}

/// Each iteration matches ports that the ones before left unmatched.
pub(super) struct Iterative<P, const W: usize> {
    policy: P,
    iterations: usize,
    /// By accepter: those that propose to it. All are empty between iterations.
    offers: PortMap<PortSet<W>, W>,
}

impl<P: Policy<W>, const W: usize> Iterative<P, W> {
    pub(super) fn boxed(policy: P, iterations: usize) -> Box<dyn Arbiter<W>> {
        boxed(Self { policy, iterations, offers: PortMap::default() })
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
        let mut offered = PortSet::<W>::EMPTY;
        for port in round.open_proposers {
            let wanted = if P::INPUTS_PROPOSE {
                requests.outputs_of(port)
            } else {
                requests.inputs_of(port)
            };
            let among = wanted - round.matched_accepters;
            if among.is_empty() {
                round.open_proposers.remove(port);
                continue;
            }
            let accepter = self.policy.propose(Choice { port, among, first, requests });
            self.offers[accepter].insert(port);
            offered.insert(accepter);
        }
        for port in offered {
            let among = std::mem::take(&mut self.offers[port]);
            let proposer = self.policy.accept(Choice { port, among, first, requests });
            round.open_proposers.remove(proposer);
            let (input, output) =
                if P::INPUTS_PROPOSE { (proposer, port) } else { (port, proposer) };
            matches.push(Match { input, output });
        }
        round.matched_accepters |= offered;
        !round.open_proposers.is_empty()
    }
}

/// How far a round has come.
struct Round<const W: usize> {
    open_proposers: PortSet<W>,
    matched_accepters: PortSet<W>,
}

impl<P: Policy<W>, const W: usize> Arbiter<W> for Iterative<P, W> {
    fn sight(&self) -> Sight {
        self.policy.sight()
    }

    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        let open_proposers = if P::INPUTS_PROPOSE { requests.inputs() } else { requests.outputs() };
        let mut round = Round { open_proposers, matched_accepters: PortSet::EMPTY };
        let mut open = self.iterate(requests, &mut round, true, matches);
        for _ in 1..self.iterations {
            open = open && self.iterate(requests, &mut round, false, matches);
        }
    }
}
