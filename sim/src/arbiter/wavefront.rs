//! The wrapped wavefront arbiter, whose first diagonal moves on by one in each round.

use super::wave::{Free, Wave};
use super::{Arbiter, Match, Requests};

#[derive(Default)]
pub(super) struct Wavefront<const W: usize> {
    first: usize,
    wave: Wave<W>,
}

impl<const W: usize> Arbiter<W> for Wavefront<W> {
    #[inline(always)]
    fn choose(&mut self, requests: &Requests<W>, matches: &mut Vec<Match>) {
        self.wave.run(requests, self.first, &mut Free::all(requests), matches);
        self.first = (self.first + 1) % requests.ports();
    }
}
