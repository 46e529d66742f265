//! What each pattern means: how much every host sends to every other.

use crosslane_spec::scenario::{Model, Pattern, Scenario, Traffic};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rand_distr::Exp1;

use crate::random::{Rng, Stream};

/// An offer that is no further above line rate is only rounded.
const ROUNDING: f64 = 1e-9;

/// Whether some output is offered more than line rate, which no switch can keep up with.
pub(crate) fn overloads_an_output(Scenario { switch, traffic, run, .. }: &Scenario) -> bool {
    let rates = rates(traffic, switch.ports, run.model == Model::Slots, run.seed);
    let offer = |output: usize| traffic.load * rates.iter().map(|row| row[output]).sum::<f64>();
    (0..switch.ports).any(|output| offer(output) > 1.0 + ROUNDING)
}

/// By source, then destination: the rates at load 1. The busiest source's add up to 1.
///
/// Without `to_self` no host sends to itself, and a source's first destination is the next host.
pub(super) fn rates(traffic: &Traffic, ports: usize, to_self: bool, seed: u64) -> Vec<Vec<f64>> {
    let mut rates = weights(traffic, ports, to_self, seed);
    if !to_self {
        (0..ports).for_each(|host| rates[host][host] = 0.0);
    }
    let totals: Vec<f64> = rates.iter().map(|row| row.iter().sum()).collect();
    let busiest = totals.iter().copied().fold(0.0, f64::max);
    for (row, total) in rates.iter_mut().zip(totals).filter(|&(_, total)| total > 0.0) {
        let full = if traffic.pattern == Pattern::Matrix { busiest } else { total };
        row.iter_mut().for_each(|rate| *rate /= full);
    }
    rates
}

fn weights(traffic: &Traffic, ports: usize, to_self: bool, seed: u64) -> Vec<Vec<f64>> {
    let nearest = usize::from(!to_self);
    let choices = (ports - nearest) as f64;
    let table = |weight: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
        (0..ports).map(|from| (0..ports).map(|to| weight(from, to)).collect()).collect()
    };
    // By how far a destination lies beyond the source's first.
    let steps = |weight: &dyn Fn(usize) -> f64| {
        table(&|from, to| weight((to + 2 * ports - from - nearest) % ports))
    };
    let only = |partner: &dyn Fn(usize) -> usize| table(&|from, to| (to == partner(from)).into());
    let favoured = |share: f64, it: bool| share * f64::from(it) + (1.0 - share) / choices;
    let target = traffic.target.index();
    match traffic.pattern {
        Pattern::Uniform | Pattern::Bursty => table(&|_, _| 1.0),
        Pattern::Diagonal => steps(&|step| 2usize.saturating_sub(step) as f64),
        Pattern::LogDiagonal => steps(&|step| 0.5f64.powi(step as i32)),
        Pattern::QuasiDiagonal => {
            steps(&|step| if step == 0 { (choices - 1.0).max(1.0) } else { 1.0 })
        }
        Pattern::Unbalanced => steps(&|step| favoured(traffic.unbalance, step == 0)),
        Pattern::Hotspot => table(&|from, to| {
            let aims = to_self || from != target;
            favoured(if aims { traffic.hot_share } else { 0.0 }, to == target)
        }),
        Pattern::Incast => only(&|_| target),
        Pattern::Shift => only(&|from| (from + traffic.shift) % ports),
        Pattern::Transpose => {
            let side = ports.isqrt();
            only(&|from| from % side * side + from / side)
        }
        Pattern::BitReverse => only(&|from| from.reverse_bits() >> (usize::BITS - ports.ilog2())),
        Pattern::RandomPermutation => permutations(1, ports, to_self, seed),
        Pattern::DoublyStochastic => permutations(traffic.permutations, ports, to_self, seed),
        Pattern::Flows => {
            let mut weights = table(&|_, _| 0.0);
            for flow in &traffic.flows {
                weights[flow.from.index()][flow.to.index()] = flow.weight.into();
            }
            weights
        }
        Pattern::Matrix => {
            let matrix = traffic.matrix.as_ref().expect("the traffic has been checked");
            table(&|from, to| matrix.rate(from, to))
        }
    }
}

/// The sum of `count` random permutations. Exponential weights make every mix of them as likely.
fn permutations(count: usize, ports: usize, to_self: bool, seed: u64) -> Vec<Vec<f64>> {
    let mut rng = Stream::Pattern.rng(seed);
    let mut weights = vec![vec![0.0; ports]; ports];
    for _ in 0..count {
        let order = permutation(ports, to_self, &mut rng);
        let weight: f64 = rng.sample(Exp1);
        weights.iter_mut().zip(order).for_each(|(row, to)| row[to] += weight);
    }
    weights
}

/// Without `to_self`, a derangement: about one shuffle in three is one.
fn permutation(ports: usize, to_self: bool, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<_> = (0..ports).collect();
    loop {
        order.shuffle(rng);
        if to_self || order.iter().enumerate().all(|(source, &to)| source != to) {
            return order;
        }
    }
}

#[cfg(test)]
mod tests {
    use crosslane_spec::Port;
    use crosslane_spec::scenario::Flow;

    use super::Pattern::*;
    use super::*;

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
        let flow = |to, weight| Flow { from: Port(2), to: Port(to), weight };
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
