//! Summaries of many durations.

use hdrhistogram::Histogram;

use crate::report::Latency;

const SIGNIFICANT_DIGITS: u8 = 3;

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

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

/// A summary with percentiles.
#[derive(Clone)]
pub(crate) struct Distribution {
    /// How often each short duration occurred. Nearly all are short, and cost one increment.
    short: Box<[u64; Self::SHORT]>,
    long: Histogram<u64>,
    long_summary: Summary,
}

impl Distribution {
    const SHORT: usize = 4096;

    pub fn new() -> Self {
        Self {
            short: Box::new([0; Self::SHORT]),
            long: Histogram::new(SIGNIFICANT_DIGITS).expect("the precision is supported"),
            long_summary: Summary::default(),
        }
    }

    #[inline]
    pub fn record(&mut self, cycles: u64) {
        match self.short.get_mut(cycles as usize) {
            Some(times) => *times += 1,
            None => self.record_long(cycles, 1),
        }
    }

    fn record_long(&mut self, cycles: u64, times: u64) {
        self.long.record_n(cycles, times).expect("the histogram grows as needed");
        self.long_summary.record_many(cycles, times);
    }

    pub fn summary(&self) -> Summary {
        self.merged().1
    }

    pub fn report(&self) -> Option<Latency> {
        let (histogram, summary) = self.merged();
        let quantile = |share| histogram.value_at_quantile(share).min(summary.max);
        let mean = summary.mean()?;
        let [p50, p90, p99, p999] = [0.5, 0.9, 0.99, 0.999].map(quantile);
        Some(Latency { mean, p50, p90, p99, p999, max: summary.max })
    }

    fn merged(&self) -> (Histogram<u64>, Summary) {
        let mut all = self.clone();
        for (cycles, &times) in (0..).zip(&*self.short).filter(|&(_, &times)| times > 0) {
            all.record_long(cycles, times);
        }
        (all.long, all.long_summary)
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
}
