//! iLQF and iOCF: outputs grant and inputs accept the longest, or the oldest, queue.

use crosslane_spec::Sight;

use super::iterative::{Choice, Policy};
use super::weights::heaviest;

pub(super) struct Heaviest(pub Sight);

impl<const W: usize> Policy<W> for Heaviest {
    fn sight(&self) -> Sight {
        self.0
    }

    #[inline(always)]
    fn propose(&mut self, Choice { port: output, among, requests, .. }: Choice<W>) -> usize {
        requests.weights.heaviest_of_row(output, among)
    }

    #[inline(always)]
    fn accept(&mut self, Choice { port: input, among, requests, .. }: Choice<W>) -> usize {
        heaviest(among, |output| requests.weight(input, output))
    }
}
