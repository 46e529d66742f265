//! A count over a run whose length is not known in advance.

use std::ops::Range;

use crosslane_spec::Cycle;
use itertools::Itertools;

/// Its intervals are `FINEST` cycles, doubled until the run has no more than `MOST` of them.
#[derive(Clone, Default)]
pub(crate) struct Series<const FINEST: u64, const MOST: u64> {
    counts: Vec<u64>,
    doublings: u32,
}

impl<const FINEST: u64, const MOST: u64> Series<FINEST, MOST> {
    /// Counts `each` in every one of some cycles.
    pub fn add(&mut self, Range { start: Cycle(mut next), end }: Range<Cycle>, each: u64) {
        let interval = self.reach(end);
        while next < end.0 {
            let stop = end.0.min((next + 1).next_multiple_of(interval));
            self.counts[(next / interval) as usize] += each * (stop - next);
            next = stop;
        }
    }

    pub fn merge(&mut self, mut other: Self) {
        let end = self.span().max(other.span());
        self.reach(end);
        other.reach(end);
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
    }

    /// The length of an interval, and for each before `end`, its end and its mean count a cycle.
    pub fn means(mut self, end: Cycle) -> (u64, Vec<(u64, f64)>) {
        let interval = self.reach(end);
        let means = (0..end.0).step_by(interval as usize).zip(self.counts).map(|(start, count)| {
            let stop = end.0.min(start + interval);
            (stop, count as f64 / (stop - start) as f64)
        });
        (interval, means.collect_vec())
    }

    fn span(&self) -> Cycle {
        Cycle((MOST * FINEST) << self.doublings)
    }

    /// Makes the intervals cover the cycles before `end`, and returns their length.
    fn reach(&mut self, end: Cycle) -> u64 {
        while end > self.span() {
            self.counts = self.counts.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.doublings += 1;
        }
        self.counts.resize(MOST as usize, 0);
        FINEST << self.doublings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_series_and_a_long_one_merge_on_the_coarser_scale() {
        let [mut short, mut long] = [(); 2].map(|()| Series::<10, 4>::default());
        short.add(Cycle(5)..Cycle(25), 2);
        long.add(Cycle(55)..Cycle(70), 1);
        short.merge(long);
        let means = vec![(20, 1.5), (40, 0.5), (60, 0.25), (70, 1.0)];
        assert_eq!(short.means(Cycle(70)), (20, means));
    }
}
