//! Words over time.

use std::ops::Range;

use crosslane_spec::Cycle;

/// Equal parts of the measured cycles, whose backlogs are compared to judge a run.
pub(super) const BINS: usize = 20;

/// The measured cycles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    start: Cycle,
    end: Cycle,
    /// The cycles that the bins divide, which stay if the run ends early.
    planned: u64,
}

impl Window {
    pub fn new(start: Cycle, cycles: u64) -> Self {
        Self { start, end: start + cycles, planned: cycles }
    }

    pub fn cycles(self) -> u64 {
        self.end.0.saturating_sub(self.start.0)
    }

    pub fn end_by(&mut self, end: Cycle) {
        self.end = self.end.min(end);
    }

    /// How many of `cycles` it holds.
    pub fn overlap(self, cycles: Range<Cycle>) -> u64 {
        cycles.end.min(self.end).0.saturating_sub(cycles.start.max(self.start).0)
    }

    pub fn start(self) -> Cycle {
        self.start
    }

    /// The first cycle after the run.
    pub fn end(self) -> Cycle {
        self.end
    }

    pub fn contains(self, cycle: Cycle) -> bool {
        (self.start..self.end).contains(&cycle)
    }

    /// The bin of a measured cycle.
    #[cold]
    fn bin_of(self, cycle: Cycle) -> Bin {
        let index = (cycle - self.start) * BINS as u64 / self.planned;
        let start_of = |index: u64| self.start + (index * self.planned).div_ceil(BINS as u64);
        Bin { index: index as usize, start: start_of(index), end: start_of(index + 1) }
    }
}

#[derive(Clone, Copy)]
struct Bin {
    index: usize,
    start: Cycle,
    end: Cycle,
}

/// Counts each word in the bin of its own cycle, so that long packets do not blur the edges.
#[derive(Clone)]
pub(crate) struct Meter {
    pub window: Window,
    bins: [u64; BINS],
    /// The bin last added to, which nearly always takes the next words too.
    latest: Bin,
}

impl Meter {
    pub fn new(window: Window) -> Self {
        Self { window, bins: [0; BINS], latest: window.bin_of(window.start) }
    }

    /// Counts `words` that pass side by side in one cycle.
    #[inline]
    pub fn add_at(&mut self, cycle: Cycle, words: u64) {
        if self.window.contains(cycle) {
            self.bins[self.bin_of(cycle).index] += words;
        }
    }

    /// Counts `words` that pass one a cycle, from `first` on.
    #[inline]
    pub fn add_from(&mut self, first: Cycle, words: u64) {
        let mut next = first.max(self.window.start);
        let end = (first + words).min(self.window.end);
        while next < end {
            let bin = self.bin_of(next);
            self.bins[bin.index] += end.min(bin.end) - next;
            next = bin.end;
        }
    }

    /// Adds the words of another meter of the same window.
    pub fn merge(&mut self, other: &Self) {
        self.bins.iter_mut().zip(other.bins).for_each(|(words, more)| *words += more);
    }

    pub fn bins(&self) -> [u64; BINS] {
        self.bins
    }

    pub fn total(&self) -> u64 {
        self.bins.iter().sum()
    }

    #[inline]
    fn bin_of(&mut self, cycle: Cycle) -> Bin {
        if !(self.latest.start..self.latest.end).contains(&cycle) {
            self.latest = self.window.bin_of(cycle);
        }
        self.latest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_counts_as_its_words_would() {
        for cycles in [1, 7, 20, 53] {
            let window = Window::new(Cycle(10), cycles);
            for (first, words) in [(0, 10), (0, 11), (5, 100), (12, 9), (62, 5), (63, 5)] {
                let (mut whole, mut singly) = (Meter::new(window), Meter::new(window));
                whole.add_from(Cycle(first), words);
                (first..first + words).for_each(|cycle| singly.add_at(Cycle(cycle), 1));
                assert_eq!(whole.bins(), singly.bins());
                let inside = (first..first + words).filter(|at| (10..10 + cycles).contains(at));
                assert_eq!(whole.total(), inside.count() as u64);
            }
        }
    }
}
