//! What each pattern means: how much every host sends to every other.

use crosslane_spec::scenario::{Pattern, Traffic};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rand_distr::Exp1;

use crate::random::{Rng, Stream};

/// Stands for all of a source's possible destinations alike.
pub(super) const ANYONE: u16 = u16::MAX;
/// Up to the hosts of one switch, a row names each of them, so that a choice takes one draw.
const MOST_NAMED: usize = 254;
/// Among more hosts, `log-diagonal` ends where its shares are too small to be drawn.
const HALVINGS: usize = 32;

/// One source's destinations, each with its weight or rate. One may be named more than once.
pub(super) type Row = Vec<(u16, f64)>;

/// By source: the rates at load 1. The busiest source's add up to 1.
///
/// Without `to_self` no host sends to itself, and a source's first destination is the next host.
pub(super) fn rates(traffic: &Traffic, hosts: usize, to_self: bool, seed: u64) -> Vec<Row> {
    let mut rates = Vec::from_iter(
        (0..)
            .zip(weights(traffic, hosts, to_self, seed))
            .map(|(source, weights)| weights.row(hosts, (!to_self).then_some(source))),
    );
    let busiest = rates.iter().map(total).fold(0.0, f64::max);
    for row in rates.iter_mut().filter(|row| total(row) > 0.0) {
        let full = if traffic.pattern == Pattern::Matrix { busiest } else { total(row) };
        row.iter_mut().for_each(|(_, rate)| *rate /= full);
    }
    rates
}

pub(super) fn total(row: &Row) -> f64 {
    row.iter().map(|(_, rate)| rate).sum()
}

/// A weight that all destinations have, and what some have on top of it.
#[derive(Clone, Default)]
struct Weights {
    each: f64,
    favoured: Row,
}

impl Weights {
    fn new(each: f64, favoured: impl IntoIterator<Item = (usize, f64)>) -> Self {
        Self { each, favoured: favoured.into_iter().map(|(to, more)| (to as u16, more)).collect() }
    }

    fn row(self, hosts: usize, barred: Option<u16>) -> Row {
        let favoured = self.favoured.into_iter().filter(|&(to, _)| Some(to) != barred);
        if hosts > MOST_NAMED {
            let choices = hosts - usize::from(barred.is_some());
            return favoured.chain([(ANYONE, self.each * choices as f64)]).collect();
        }
        let each = |to| (to, if Some(to) == barred { 0.0 } else { self.each });
        let mut row: Row = (0..hosts as u16).map(each).collect();
        favoured.for_each(|(to, more)| row[usize::from(to)].1 += more);
        row
    }
}

fn weights(traffic: &Traffic, hosts: usize, to_self: bool, seed: u64) -> Vec<Weights> {
    let nearest = usize::from(!to_self);
    let choices = (hosts - nearest) as f64;
    let table = |weights: &dyn Fn(usize) -> Weights| (0..hosts).map(weights).collect();
    let beyond = |from: usize, step: usize| (from + nearest + step) % hosts;
    let halving = |steps: usize| {
        let weight = |from, step| (beyond(from, step), 0.5f64.powi(step as i32));
        table(&|from| Weights::new(0.0, (0..steps).map(|step| weight(from, step))))
    };
    let favouring = |to, share: f64| Weights::new((1.0 - share) / choices, [(to, share)]);
    let only = |partner: &dyn Fn(usize) -> usize| table(&|from| favouring(partner(from), 1.0));
    let target = traffic.target - 1;
    match traffic.pattern {
        Pattern::Uniform | Pattern::Bursty => table(&|_| Weights::new(1.0, [])),
        Pattern::Diagonal => halving(2),
        Pattern::LogDiagonal => halving(if hosts > MOST_NAMED { HALVINGS } else { hosts }),
        Pattern::QuasiDiagonal => {
            table(&|from| Weights::new(1.0, [(beyond(from, 0), (choices - 2.0).max(0.0))]))
        }
        Pattern::Unbalanced => table(&|from| favouring(beyond(from, 0), traffic.unbalance)),
        Pattern::Hotspot => table(&|from| {
            favouring(target, if to_self || from != target { traffic.hot_share } else { 0.0 })
        }),
        Pattern::Incast => only(&|_| target),
        Pattern::Shift => only(&|from| (from + traffic.shift) % hosts),
        Pattern::Transpose => {
            let side = hosts.isqrt();
            only(&|from| from % side * side + from / side)
        }
        Pattern::BitReverse => only(&|from| from.reverse_bits() >> (usize::BITS - hosts.ilog2())),
        Pattern::RandomPermutation => permutations(1, hosts, to_self, seed),
        Pattern::DoublyStochastic => permutations(traffic.permutations, hosts, to_self, seed),
        Pattern::Flows => {
            let mut weights = vec![Weights::default(); hosts];
            for flow in &traffic.flows {
                weights[flow.from - 1].favoured.push((flow.to as u16 - 1, flow.weight.into()));
            }
            weights
        }
        // A workload has no random packets beside its own.
        Pattern::Schedule | Pattern::RingAllReduce | Pattern::AllToAll | Pattern::Trace => {
            vec![Weights::default(); hosts]
        }
        Pattern::Matrix => {
            let matrix = traffic.matrix.as_ref().expect("the traffic has been checked");
            table(&|from| Weights::new(0.0, (0..hosts).map(|to| (to, matrix.rate(from, to)))))
        }
    }
}

/// The sum of `count` random permutations. Exponential weights make every mix of them as likely.
fn permutations(count: usize, hosts: usize, to_self: bool, seed: u64) -> Vec<Weights> {
    let mut rng = Stream::Pattern.rng(seed);
    let mut weights = vec![Weights::default(); hosts];
    for _ in 0..count {
        let order = permutation(hosts, to_self, &mut rng);
        let weight: f64 = rng.sample(Exp1);
        weights.iter_mut().zip(order).for_each(|(row, to)| row.favoured.push((to as u16, weight)));
    }
    weights
}

/// Without `to_self`, a derangement: about one shuffle in three is one.
fn permutation(hosts: usize, to_self: bool, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<_> = (0..hosts).collect();
    loop {
        order.shuffle(rng);
        if to_self || order.iter().enumerate().all(|(source, &to)| source != to) {
            return order;
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crosslane_spec::scenario::Flow;

    use super::Pattern::*;
    use super::*;

    /// By source, then destination.
    pub fn rates(traffic: &Traffic, hosts: usize, to_self: bool, seed: u64) -> Vec<Vec<f64>> {
        let choices = (hosts - usize::from(!to_self)) as f64;
        let spread = |(from, row): (usize, Row)| {
            let share = |to, &(named, rate): &(u16, f64)| match named {
                ANYONE => rate / choices * f64::from(to_self || to != from),
                _ => rate * f64::from(usize::from(named) == to),
            };
            (0..hosts).map(|to| row.iter().map(|entry| share(to, entry)).sum()).collect()
        };
        super::rates(traffic, hosts, to_self, seed).into_iter().enumerate().map(spread).collect()
    }

    fn traffic(pattern: Pattern) -> Traffic {
        Traffic { pattern, ..Traffic::default() }
    }

    #[track_caller]
    fn assert_shares(traffic: &Traffic, to_self: bool, source: usize, weights: &[u32]) {
        let row = &rates(traffic, weights.len(), to_self, 1)[source];
        let total = f64::from(weights.iter().sum::<u32>().max(1));
        let near = |(rate, &weight): (&f64, &u32)| (rate - f64::from(weight) / total).abs() < 1e-12;
        assert!(row.iter().zip(weights).all(near), "{row:?}");
    }

    #[test]
    fn patterns_that_include_the_source() {
        assert_shares(&traffic(Uniform), true, 3, &[1, 1, 1, 1]);
        assert_shares(&traffic(Diagonal), true, 3, &[1, 0, 0, 2]);
        assert_shares(&traffic(LogDiagonal), true, 3, &[4, 2, 1, 8]);
        assert_shares(&traffic(QuasiDiagonal), true, 3, &[1, 1, 1, 3]);
        assert_shares(&traffic(Unbalanced), true, 3, &[1, 1, 1, 5]);
        assert_shares(&traffic(Hotspot), true, 0, &[7, 3, 3, 3]);
        assert_shares(&traffic(Incast), true, 0, &[1, 0, 0, 0]);
        assert_shares(&traffic(Transpose), true, 3, &[0, 0, 0, 1]);
    }

    #[test]
    fn patterns_that_skip_the_source() {
        assert_shares(&traffic(Uniform), false, 2, &[1, 1, 0, 1]);
        assert_shares(&traffic(Diagonal), false, 2, &[1, 0, 0, 2]);
        assert_shares(&traffic(LogDiagonal), false, 2, &[2, 1, 0, 4]);
        assert_shares(&traffic(QuasiDiagonal), false, 2, &[1, 1, 0, 2]);
        assert_shares(&traffic(Unbalanced), false, 2, &[1, 1, 0, 4]);
        assert_shares(&traffic(Hotspot), false, 2, &[2, 1, 0, 1]);
        assert_shares(&traffic(Hotspot), false, 0, &[0, 1, 1, 1]);
        assert_shares(&traffic(Incast), false, 0, &[0, 0, 0, 0]);
        assert_shares(&traffic(Transpose), false, 3, &[0, 0, 0, 0]);
    }

    #[test]
    fn patterns_mean_the_same_among_many_hosts() {
        let row = |each, first| [&[0, first][..], &[each; 299]].concat();
        assert_shares(&traffic(Uniform), false, 0, &row(1, 1));
        assert_shares(&traffic(QuasiDiagonal), false, 0, &row(1, 299));
        assert_shares(&traffic(Unbalanced), false, 0, &row(1, 301));
        assert_shares(&Traffic { target: 2, ..traffic(Hotspot) }, false, 0, &row(1, 101));
        assert_shares(&traffic(Hotspot), false, 0, &row(1, 1));
        assert_shares(&traffic(Incast), false, 0, &row(0, 0));
        assert_shares(&traffic(Shift), false, 0, &row(0, 1));
    }

    #[test]
    fn rows_stay_short_among_many_hosts() {
        for pattern in [Uniform, LogDiagonal, Hotspot, BitReverse, DoublyStochastic] {
            let rows = super::rates(&traffic(pattern), 1 << 15, false, 1);
            assert!(rows.iter().all(|row| row.len() <= HALVINGS + 1), "{pattern}");
        }
    }

    #[test]
    fn with_two_ports_everything_goes_to_the_other() {
        for pattern in [Diagonal, LogDiagonal, QuasiDiagonal, Unbalanced, DoublyStochastic] {
            assert_shares(&traffic(pattern), false, 1, &[1, 0]);
        }
    }

    #[test]
    fn fixed_permutations_pair_the_right_hosts() {
        let partners = |traffic: &Traffic, ports| -> Vec<_> {
            let partner = |row: &Vec<f64>| row.iter().position(|&rate| rate == 1.0).unwrap();
            rates(traffic, ports, true, 1).iter().map(partner).collect()
        };
        assert_eq!(partners(&Traffic { shift: 3, ..traffic(Shift) }, 5), [3, 4, 0, 1, 2]);
        assert_eq!(partners(&traffic(Transpose), 9), [0, 3, 6, 1, 4, 7, 2, 5, 8]);
        assert_eq!(partners(&traffic(BitReverse), 8), [0, 4, 2, 6, 1, 5, 3, 7]);
    }

    #[test]
    fn flows_share_their_source_by_weight() {
        let flow = |to, weight| Flow { from: 2, to, weight };
        let traffic = Traffic { flows: vec![flow(1, 3), flow(4, 1)], ..traffic(Flows) };
        assert_shares(&traffic, false, 1, &[3, 0, 0, 1]);
        assert_shares(&traffic, false, 0, &[0, 0, 0, 0]);
    }

    #[test]
    fn mixed_permutations_load_every_port_fully_and_grow_denser() {
        for (permutations, flows) in [(1, 1..=1), (3, 2..=3), (500, 11..=12)] {
            for to_self in [true, false] {
                let traffic = Traffic { permutations, ..traffic(DoublyStochastic) };
                let matrix = rates(&traffic, 12, to_self, 1);
                for (port, row) in matrix.iter().enumerate() {
                    let inbound: f64 = matrix.iter().map(|row| row[port]).sum();
                    assert!([inbound, row.iter().sum()].iter().all(|sum| (sum - 1.0).abs() < 1e-9));
                    assert!(flows.contains(&row.iter().filter(|&&rate| rate > 0.0).count()));
                }
                assert_ne!(rates(&traffic, 12, to_self, 2), matrix);
            }
        }
    }
}
