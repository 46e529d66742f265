//! Who sends to whom, and in what bursts.

use crosslane_spec::scenario::{Pattern, Traffic};
use rand::distr::Bernoulli;
use rand::{Rng as _, RngCore};

use super::alias::{self, Column};
use super::rates::rates;
use crate::random::below;

/// A traffic pattern, ready to be sampled in constant time. Hosts are zero-based indices.
#[derive(Clone, Debug)]
pub struct Destinations {
    ports: usize,
    /// How far on a source's first possible destination is: 0 if that is itself, or else 1.
    nearest: usize,
    /// By source: a column for each destination. Uniform traffic needs none.
    columns: Vec<Column>,
    /// By source: the share of line rate that it offers.
    loads: Vec<f64>,
    senders: usize,
    mean_burst: f64,
    /// Whether a burst goes on after a packet. None if there are no bursts.
    goes_on: Option<Bernoulli>,
}

/// Where a source's burst is going, if it is in the middle of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Burst(Option<u8>);

impl Burst {
    /// Whether the source's next packet follows the last without a pause.
    #[inline]
    pub fn goes_on(self) -> bool {
        self.0.is_some()
    }
}

impl Destinations {
    /// Lays out checked `traffic` over `ports` hosts; `to_self` lets a host send to itself.
    pub fn new(traffic: &Traffic, ports: usize, to_self: bool, seed: u64) -> Self {
        let rates = rates(traffic, ports, to_self, seed);
        // Rounding must not leave a full load a hair short of 1, or above it.
        let share = |row: &Vec<f64>| row.iter().sum::<f64>() as f32;
        let tabled = !matches!(traffic.pattern, Pattern::Uniform | Pattern::Bursty);
        let mean_burst = traffic.mean_burst();
        let goes_on = Bernoulli::new(1.0 - mean_burst.recip()).expect("the burst has been checked");
        Self {
            ports,
            nearest: usize::from(!to_self),
            columns: rates.iter().filter(|_| tabled).flat_map(|row| alias::columns(row)).collect(),
            // A load of -0 passes the range check.
            loads: rates.iter().map(|row| traffic.load.abs() * f64::from(share(row))).collect(),
            senders: rates.iter().filter(|row| share(row) > 0.0).count(),
            mean_burst,
            goes_on: (mean_burst > 1.0).then_some(goes_on),
        }
    }

    /// How many hosts the pattern gives anything to send.
    pub fn senders(&self) -> usize {
        self.senders
    }

    /// The share of line rate that `source` offers.
    pub fn load(&self, source: usize) -> f64 {
        self.loads[source]
    }

    /// The mean pause after a burst that gives `source` its load, in times of a mean packet.
    pub fn mean_pause(&self, source: usize) -> f64 {
        self.mean_burst * (1.0 - self.load(source)) / self.load(source)
    }

    /// Whether any burst is longer than a packet.
    #[inline]
    pub fn has_bursts(&self) -> bool {
        self.goes_on.is_some()
    }

    /// The destination of the next packet of a `source` that has a load.
    #[inline(always)]
    pub fn pick(&self, source: usize, burst: &mut Burst, rng: &mut impl RngCore) -> usize {
        let Some(goes_on) = self.goes_on else { return self.draw(source, rng) };
        let destination = match burst.0 {
            Some(destination) => destination.into(),
            None => self.draw(source, rng),
        };
        burst.0 = rng.sample(goes_on).then_some(destination as u8);
        destination
    }

    /// The destination of a burst, or of a packet where there are none.
    #[inline(always)]
    fn draw(&self, source: usize, rng: &mut impl RngCore) -> usize {
        if !self.columns.is_empty() {
            return alias::choose(
                &self.columns[source * self.ports..][..self.ports],
                rng.next_u64(),
            );
        }
        let port = source + self.nearest + below(self.ports - self.nearest, rng);
        // The remainder by `ports`, with neither a division nor a branch.
        port.min(port.wrapping_sub(self.ports))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    const DRAWS: usize = 200_000;

    #[test]
    fn packets_follow_the_rates_in_bursts_of_the_mean_length() {
        for pattern in [Pattern::Uniform, Pattern::LogDiagonal] {
            for (to_self, mean) in [(true, 1.0), (false, 1.0), (true, 2.5), (false, 6.0)] {
                let traffic = Traffic { pattern, burst: Some(mean), ..Traffic::default() };
                let destinations = Destinations::new(&traffic, 5, to_self, 1);
                let (mut rng, mut burst) = (Stream::Host(3).rng(1), Burst::default());
                let (mut counts, mut bursts, mut bound_for) = ([0.0; 5], 0.0, None);
                for _ in 0..DRAWS {
                    let destination = destinations.pick(3, &mut burst, &mut rng);
                    assert!(bound_for.is_none_or(|earlier| earlier == destination));
                    bound_for = burst.goes_on().then_some(destination);
                    counts[destination] += 1.0;
                    bursts += f64::from(!burst.goes_on());
                }
                assert!((DRAWS as f64 / bursts / mean - 1.0).abs() < 0.02, "{bursts}");
                for (count, rate) in counts.iter().zip(&rates(&traffic, 5, to_self, 1)[3]) {
                    assert!((count / DRAWS as f64 - rate).abs() < 0.01, "{counts:?}");
                    assert_eq!(*count == 0.0, *rate == 0.0);
                }
            }
        }
    }
}
