//! iLQF and iOCF: outputs grant and inputs accept the longest, or the oldest, queue.

use crosslane_spec::Sight;

use super::iterative::{Choice, Policy};
use crate::port_set::PortSet;

pub(super) struct Heaviest(pub Sight);

impl<const W: usize> Policy<W> for Heaviest {
    fn sight(&self) -> Sight {
        self.0
    }

    fn propose(&mut self, Choice { port: output, among, requests, .. }: Choice<W>) -> usize {
        heaviest(among, |input| requests.weight(input, output))
    }

    fn accept(&mut self, Choice { port: input, among, requests, .. }: Choice<W>) -> usize {
        heaviest(among, |output| requests.weight(input, output))
    }
}

/// The port of the greatest weight, or the lowest of equals.
#[inline]
pub(super) fn heaviest<const W: usize>(among: PortSet<W>, weight: impl Fn(usize) -> u32) -> usize {
    // With the port below the weight, a plain maximum finds both.
    let key = |port| u64::from(weight(port)) << u8::BITS | u64::from(!(port as u8));
    usize::from(!(among.iter().map(key).fold(0, u64::max) as u8))
}
