//! Summaries of many durations.

use hdrhistogram::Histogram;

use crate::report::Latency;

const SIGNIFICANT_DIGITS: u8 = 3;
const GROWS: &str = "the histogram grows as needed";

/// The exact count, mean and extremes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub count: u64,
    pub min: u64,
    pub max: u64,
    sum: u128,
}

impl Default for Summary {
    fn default() -> Self {
        Self { count: 0, min: u64::MAX, max: 0, sum: 0 }
    }
}

impl Summary {
    pub fn record(&mut self, cycles: u64) {
        self.record_many(cycles, 1);
    }

    fn record_many(&mut self, cycles: u64, times: u64) {
        self.count += times;
        self.min = self.min.min(cycles);
        self.max = self.max.max(cycles);
        self.sum += u128::from(cycles) * u128::from(times);
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
        self.sum += other.sum;
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

/// A summary with percentiles.
#[derive(Clone)]
pub(crate) struct Distribution {
    /// How often each short duration occurred. Nearly all are short, and cost one increment.
    short: Vec<u64>,
    long: Histogram<u64>,
    long_summary: Summary,
}

impl Distribution {
    /// Above the length of a default run, so that saturating one costs no more.
    const SHORT: u64 = 1 << 17;

    pub fn new() -> Self {
        Self {
            short: Vec::new(),
            long: Histogram::new(SIGNIFICANT_DIGITS).expect("the precision is supported"),
            long_summary: Summary::default(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    #[inline]
    pub fn record(&mut self, cycles: u64) {
        match self.short.get_mut(cycles as usize) {
            Some(times) => *times += 1,
            None => self.record_longer(cycles),
        }
    }

    #[cold]
    fn record_longer(&mut self, cycles: u64) {
        if cycles < Self::SHORT {
            self.short.resize((cycles as usize + 1).next_power_of_two(), 0);
            self.record(cycles);
        } else {
            self.long.record(cycles).expect(GROWS);
            self.long_summary.record(cycles);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.short.resize(self.short.len().max(other.short.len()), 0);
        self.short.iter_mut().zip(&other.short).for_each(|(times, more)| *times += more);
        self.long.add(&other.long).expect(GROWS);
        self.long_summary.merge(other.long_summary);
    }

    pub fn summary(&self) -> Summary {
        let mut summary = self.long_summary;
        self.short().for_each(|(cycles, times)| summary.record_many(cycles, times));
        summary
    }

    pub fn report(&self) -> Option<Latency> {
        let (mut histogram, summary) = (self.long.clone(), self.summary());
        self.short().for_each(|(cycles, times)| histogram.record_n(cycles, times).expect(GROWS));
        let quantile = |share| histogram.value_at_quantile(share).min(summary.max);
        let [p50, p90, p99, p999] = [0.5, 0.9, 0.99, 0.999].map(quantile);
        Some(Latency { mean: summary.mean()?, p50, p90, p99, p999, max: summary.max })
    }

    /// Each short duration that occurred, and how often.
    fn short(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).zip(self.short.iter().copied()).filter(|&(_, times)| times > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_durations_make_one_distribution() {
        let mut distribution = Distribution::new();
        assert_eq!(distribution.report(), None);
        (1..=99).chain([1_000_003; 2]).for_each(|cycles| distribution.record(cycles));
        let mean = f64::from(4950 + 2_000_006) / 101.0;
        let max = 1_000_003;
        let expected = Latency { mean, p50: 51, p90: 91, p99: max, p999: max, max };
        assert_eq!(distribution.report(), Some(expected));
        assert_eq!(distribution.summary().min, 1);
    }

    #[test]
    fn merged_parts_report_as_the_whole_does() {
        let of = |durations: &[u64]| {
            let mut distribution = Distribution::new();
            durations.iter().for_each(|&cycles| distribution.record(cycles));
            distribution
        };
        let durations = [3, 200_000, 3, 5000, 9_000_000, 1];
        for cut in 0..=durations.len() {
            let mut merged = of(&durations[..cut]);
            merged.merge(&of(&durations[cut..]));
            assert_eq!(merged.report(), of(&durations).report());
        }
    }
}
