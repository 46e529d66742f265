//! Who sends to whom, and in what bursts.

use crosslane_spec::scenario::{Pattern, Traffic};
use rand::distr::Bernoulli;
use rand::{Rng as _, RngCore};

use super::alias::{self, Column};
use super::rates::{ANYONE, Row, rates, total};
use crate::random::below;

/// An offer that is no further above a link's rate is only rounded.
pub(super) const ROUNDING: f64 = 1e-9;

/// A traffic pattern, ready to be sampled in constant time. Hosts are zero-based indices.
#[derive(Clone, Debug)]
pub struct Destinations {
    hosts: usize,
    /// How far on a source's first possible destination is: 0 if that is itself, or else 1.
    nearest: usize,
    /// By source: the columns of its row. Uniform traffic needs none.
    columns: Vec<Box<[Column]>>,
    /// By source: the share of its link that it offers.
    loads: Vec<f64>,
    capacity: f64,
    overloads_a_host: bool,
    mean_burst: f64,
    /// Whether a burst goes on after a packet. None if there are no bursts.
    goes_on: Option<Bernoulli>,
}

/// Where a source's burst is going, if it is in the middle of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Burst(Option<u16>);

impl Burst {
    /// Whether the source's next packet follows the last without a pause.
    #[inline]
    pub fn goes_on(self) -> bool {
        self.0.is_some()
    }
}

impl Destinations {
    /// Lays out checked `traffic` over hosts with equal links; `to_self` lets one send to itself.
    pub fn new(traffic: &Traffic, hosts: usize, to_self: bool, seed: u64) -> Self {
        Self::with_links(traffic, &vec![1.0; hosts], to_self, seed)
    }

    /// The same, given the rate of each host's link.
    pub fn with_links(traffic: &Traffic, links: &[f64], to_self: bool, seed: u64) -> Self {
        let (hosts, nearest) = (links.len(), usize::from(!to_self));
        let rates = rates(traffic, hosts, to_self, seed);
        // Rounding must not leave a full load a hair short of 1, or above it.
        let share = |row: &Row| f64::from(total(row) as f32);
        let tabled = !matches!(traffic.pattern, Pattern::Uniform | Pattern::Bursty);
        let mean_burst = traffic.mean_burst();
        let goes_on = Bernoulli::new(1.0 - mean_burst.recip()).expect("the burst has been checked");
        let senders = rates.iter().zip(links).filter(|(row, _)| share(row) > 0.0);
        let overloads = |(offer, link): (f64, &f64)| traffic.load * offer > link + ROUNDING;
        Self {
            hosts,
            nearest,
            columns: rates.iter().filter(|_| tabled).map(|row| alias::columns(row)).collect(),
            // A load of -0 passes the range check.
            loads: rates.iter().map(|row| (traffic.load * share(row)).abs()).collect(),
            capacity: senders.map(|(_, link)| link).sum(),
            overloads_a_host: inbound(&rates, links, nearest).zip(links).any(overloads),
            mean_burst,
            goes_on: (mean_burst > 1.0).then_some(goes_on),
        }
    }

    /// The words a cycle that the links of the hosts with anything to send can carry.
    pub fn capacity(&self) -> f64 {
        self.capacity
    }

    /// Whether some host is offered more than its link carries, which nothing can keep up with.
    pub fn overloads_a_host(&self) -> bool {
        self.overloads_a_host
    }

    /// The share of its link that `source` offers.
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
        burst.0 = rng.sample(goes_on).then_some(destination as u16);
        destination
    }

    /// The destination of a burst, or of a packet where there are none.
    #[inline(always)]
    fn draw(&self, source: usize, rng: &mut impl RngCore) -> usize {
        if let Some(columns) = self.columns.get(source) {
            let named = alias::choose(columns, rng.next_u64());
            if named != ANYONE {
                return named.into();
            }
        }
        let host = source + self.nearest + below(self.hosts - self.nearest, rng);
        // The remainder by `hosts`, with neither a division nor a branch.
        host.min(host.wrapping_sub(self.hosts))
    }
}

/// By destination: the words a cycle that it is offered at load 1.
fn inbound(rates: &[Row], links: &[f64], nearest: usize) -> impl Iterator<Item = f64> {
    let (mut named, mut everyone) = (vec![0.0; links.len()], 0.0);
    for (source, (row, link)) in rates.iter().zip(links).enumerate() {
        for &(to, rate) in row {
            if to == ANYONE {
                let each = rate * link / (links.len() - nearest) as f64;
                everyone += each;
                named[source] -= each * nearest as f64;
            } else {
                named[usize::from(to)] += rate * link;
            }
        }
    }
    named.into_iter().map(move |offer| offer + everyone)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;
    use crate::traffic::rates::tests::rates;

    const DRAWS: usize = 200_000;

    #[test]
    fn among_many_hosts_a_hot_spot_gets_its_share_and_the_source_nothing() {
        let traffic = Traffic { pattern: Pattern::Hotspot, target: 400, ..Traffic::default() };
        let destinations = Destinations::new(&traffic, 500, false, 1);
        let (mut rng, mut counts) = (Stream::Host(3).rng(1), [0; 500]);
        (0..DRAWS).for_each(|_| counts[destinations.draw(3, &mut rng)] += 1);
        for (host, count) in counts.into_iter().enumerate() {
            let expected = match host {
                3 => 0..1,
                399 => 49_500..51_100,
                _ => 220..380,
            };
            assert!(expected.contains(&count), "{count} to {host}");
        }
    }

    #[test]
    fn a_host_is_overloaded_by_more_than_its_own_link_carries() {
        for hosts in [10, 1000] {
            let overloads = |pattern, load, first_link| {
                let links = [vec![first_link], vec![1.0; hosts - 1]].concat();
                let traffic = Traffic { pattern, load, ..Traffic::default() };
                Destinations::with_links(&traffic, &links, false, 1).overloads_a_host()
            };
            let fair = 1.0 / (hosts - 1) as f64;
            for (pattern, limit, link) in
                [(Pattern::Uniform, 0.25, 0.25), (Pattern::Incast, fair, 1.0)]
            {
                assert!(
                    !overloads(pattern, limit, link) && overloads(pattern, limit * 1.0001, link)
                );
            }
            assert!(!overloads(Pattern::Uniform, 1.0, 1.0));
        }
    }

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
