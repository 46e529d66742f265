//! Compiles an arbiter a second time, for processors with wide vectors and quick bit counts.

use crosslane_spec::Sight;
use multiversion::multiversion;

use super::{Arbiter, Match, Requests};

/// Only the code that the arbiter's `choose` inlines gains.
struct Vectored<A>(A);

pub(super) fn boxed<const W: usize>(arbiter: impl Arbiter<W> + 'static) -> Box<dyn Arbiter<W>> {
    Box::new(Vectored(arbiter))
}

impl<const W: usize, A: Arbiter<W>> Arbiter<W> for Vectored<A> {
    fn sight(&self) -> Sight {
        self.0.sight()
    }

    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        choose(&mut self.0, requests, matches);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"), attrs(inline(never)))]
fn choose<const W: usize, A: Arbiter<W>>(
    arbiter: &mut A,
    requests: &Requests<W>,
    matches: &mut Vec<Match>,
) {
    arbiter.choose(requests, matches);
}
