//! Who sends to whom.

use crosslane_spec::scenario::{Flow, Pattern, Traffic};
use rand::Rng as _;
use rand::distr::Bernoulli;
use rand::seq::SliceRandom;
use rand_distr::weighted::WeightedAliasIndex;

use crate::random::{Rng, Stream, below};

/// A traffic pattern, ready to be sampled in constant time. Hosts are zero-based indices.
#[derive(Clone, Debug)]
pub struct Destinations {
    ports: usize,
    /// How far on a source's first possible destination is: 0 if that is itself, or else 1.
    nearest: usize,
    rule: Rule,
}

#[derive(Clone, Debug)]
enum Rule {
    Uniform,
    /// Every source weighs the steps beyond its first possible destination alike.
    Steps(WeightedAliasIndex<f64>),
    Hotspot {
        target: usize,
        hot: Bernoulli,
    },
    /// Each source's only destination.
    Fixed(Vec<Option<usize>>),
    /// Each source's flows.
    Listed(Vec<Option<Fan>>),
}

impl Destinations {
    /// Lays out checked `traffic` over `ports` hosts; `to_self` lets a host send to itself.
    pub fn new(traffic: &Traffic, ports: usize, to_self: bool, seed: u64) -> Self {
        let nearest = usize::from(!to_self);
        let choices = ports - nearest;
        let steps = |weight: &dyn Fn(usize) -> f64| Rule::Steps(alias((0..choices).map(weight)));
        let target = traffic.target.index();
        let rule = match traffic.pattern {
            Pattern::Uniform => Rule::Uniform,
            Pattern::Diagonal => steps(&|step| 2usize.saturating_sub(step) as f64),
            Pattern::LogDiagonal => steps(&|step| 0.5f64.powi(step as i32)),
            Pattern::QuasiDiagonal => {
                steps(&|step| if step == 0 { 1.0 } else { 1.0 / (choices - 1) as f64 })
            }
            Pattern::Hotspot => {
                let hot = Bernoulli::new(traffic.hot_share).expect("the share has been checked");
                Rule::Hotspot { target, hot }
            }
            Pattern::Incast => Rule::Fixed(
                (0..ports).map(|source| (to_self || source != target).then_some(target)).collect(),
            ),
            Pattern::RandomPermutation => {
                Rule::Fixed(permutation(ports, to_self, seed).into_iter().map(Some).collect())
            }
            Pattern::Flows => {
                Rule::Listed((0..ports).map(|source| Fan::of(source, &traffic.flows)).collect())
            }
        };
        Self { ports, nearest, rule }
    }

    /// Whether the pattern gives `source` anything to send.
    pub fn sends(&self, source: usize) -> bool {
        match &self.rule {
            Rule::Uniform | Rule::Steps(_) | Rule::Hotspot { .. } => true,
            Rule::Fixed(destinations) => destinations[source].is_some(),
            Rule::Listed(fans) => fans[source].is_some(),
        }
    }

    /// The hosts that send.
    pub fn senders(&self) -> impl Iterator<Item = usize> {
        (0..self.ports).filter(|&source| self.sends(source))
    }

    /// The destination of one packet.
    ///
    /// # Panics
    ///
    /// If `source` does not send.
    #[inline]
    pub fn pick(&self, source: usize, rng: &mut Rng) -> usize {
        // The commonest rule is small enough to inline.
        if let Rule::Uniform = self.rule {
            self.anyone(source, rng)
        } else {
            self.by_rule(source, rng)
        }
    }

    fn by_rule(&self, source: usize, rng: &mut Rng) -> usize {
        match &self.rule {
            Rule::Uniform => self.anyone(source, rng),
            Rule::Steps(steps) => self.beyond(source, rng.sample(steps)),
            Rule::Hotspot { target, hot } => {
                let allowed = self.nearest == 0 || source != *target;
                if allowed && rng.sample(hot) { *target } else { self.anyone(source, rng) }
            }
            Rule::Fixed(destinations) => destinations[source].expect("the source sends"),
            Rule::Listed(fans) => fans[source].as_ref().expect("the source sends").pick(rng),
        }
    }

    #[inline]
    fn anyone(&self, source: usize, rng: &mut Rng) -> usize {
        self.beyond(source, below(self.ports - self.nearest, rng))
    }

    #[inline]
    fn beyond(&self, source: usize, step: usize) -> usize {
        let port = source + self.nearest + step;
        // The remainder by `ports`, with neither a division nor a branch.
        port.min(port.wrapping_sub(self.ports))
    }
}

/// The flows of one source.
#[derive(Clone, Debug)]
struct Fan {
    destinations: Vec<usize>,
    weights: WeightedAliasIndex<f64>,
}

impl Fan {
    fn of(source: usize, flows: &[Flow]) -> Option<Self> {
        let own: Vec<_> = flows.iter().filter(|flow| flow.from.index() == source).collect();
        (!own.is_empty()).then(|| Self {
            destinations: own.iter().map(|flow| flow.to.index()).collect(),
            weights: alias(own.iter().map(|flow| flow.weight.into())),
        })
    }

    fn pick(&self, rng: &mut Rng) -> usize {
        self.destinations[rng.sample(&self.weights)]
    }
}

fn alias(weights: impl Iterator<Item = f64>) -> WeightedAliasIndex<f64> {
    WeightedAliasIndex::new(weights.collect()).expect("the first weight is positive")
}

/// Without `to_self`, a derangement: about one shuffle in three is one.
fn permutation(ports: usize, to_self: bool, seed: u64) -> Vec<usize> {
    let mut rng = Stream::Pattern.rng(seed);
    let mut order: Vec<_> = (0..ports).collect();
    loop {
        order.shuffle(&mut rng);
        if to_self || order.iter().enumerate().all(|(source, &to)| source != to) {
            return order;
        }
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::Port;

    use super::*;

    const DRAWS: usize = 50_000;

    fn traffic(pattern: Pattern) -> Traffic {
        Traffic { pattern, ..Traffic::default() }
    }

    #[track_caller]
    fn assert_shares(traffic: &Traffic, to_self: bool, source: usize, weights: &[u32]) {
        let destinations = Destinations::new(traffic, weights.len(), to_self, 1);
        let mut rng = Stream::Host(source).rng(1);
        let mut counts = vec![0; weights.len()];
        (0..DRAWS).for_each(|_| counts[destinations.pick(source, &mut rng)] += 1);
        let total = f64::from(weights.iter().sum::<u32>());
        for (&count, &weight) in counts.iter().zip(weights) {
            let error = f64::from(count) / DRAWS as f64 - f64::from(weight) / total;
            assert!(error.abs() < 0.01 && (count == 0) == (weight == 0), "{counts:?}");
        }
    }

    #[test]
    fn patterns_that_include_the_source() {
        assert_shares(&traffic(Pattern::Uniform), true, 3, &[1, 1, 1, 1]);
        assert_shares(&traffic(Pattern::Diagonal), true, 3, &[1, 0, 0, 2]);
        assert_shares(&traffic(Pattern::LogDiagonal), true, 3, &[4, 2, 1, 8]);
        assert_shares(&traffic(Pattern::QuasiDiagonal), true, 3, &[1, 1, 1, 3]);
        assert_shares(&traffic(Pattern::Hotspot), true, 0, &[7, 3, 3, 3]);
        assert_shares(&traffic(Pattern::Incast), true, 0, &[1, 0, 0, 0]);
    }

    #[test]
    fn patterns_that_skip_the_source() {
        assert_shares(&traffic(Pattern::Uniform), false, 2, &[1, 1, 0, 1]);
        assert_shares(&traffic(Pattern::Diagonal), false, 2, &[1, 0, 0, 2]);
        assert_shares(&traffic(Pattern::LogDiagonal), false, 2, &[2, 1, 0, 4]);
        assert_shares(&traffic(Pattern::QuasiDiagonal), false, 2, &[1, 1, 0, 2]);
        assert_shares(&traffic(Pattern::Hotspot), false, 2, &[2, 1, 0, 1]);
        assert_shares(&traffic(Pattern::Hotspot), false, 0, &[0, 1, 1, 1]);
        assert!(Destinations::new(&traffic(Pattern::Incast), 3, false, 1).senders().eq([1, 2]));
    }

    #[test]
    fn with_two_ports_everything_goes_to_the_other() {
        for pattern in [Pattern::Diagonal, Pattern::LogDiagonal, Pattern::QuasiDiagonal] {
            assert_shares(&traffic(pattern), false, 1, &[1, 0]);
        }
    }

    #[test]
    fn flows_share_their_source_by_weight() {
        let flow = |to, weight| Flow { from: Port(2), to: Port(to), weight };
        let traffic = Traffic { flows: vec![flow(1, 3), flow(4, 1)], ..traffic(Pattern::Flows) };
        assert_shares(&traffic, false, 1, &[3, 0, 0, 1]);
        assert!(Destinations::new(&traffic, 4, false, 1).senders().eq([1]));
    }

    #[test]
    fn a_permutation_can_leave_no_host_in_place() {
        for (ports, seed) in (2..40).zip(1..) {
            let mut order = permutation(ports, false, seed);
            assert!(order.iter().enumerate().all(|(source, &to)| source != to));
            order.sort_unstable();
            assert!(order.into_iter().eq(0..ports));
        }
    }
}
