//! Connected random graphs, in which every switch has as many links and no two share a pair.

use std::collections::HashSet;

use crosslane_spec::Port;
use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use rand::Rng;

use super::Wiring;
use crate::End;

/// Tries for each link, after which nothing of the regular start is left.
const SWAPS: usize = 20;

/// The switches of a link, the lower first.
type Pair = (usize, usize);

pub(super) fn wire(
    wiring: &mut Wiring,
    switches: usize,
    hosts: usize,
    links: usize,
    random: &mut impl Rng,
) {
    let mut pairs = circulant(switches, links);
    shuffle(&mut pairs, random);
    while !is_connected(switches, &pairs) {
        shuffle(&mut pairs, random);
    }
    wiring.add_switches(switches, hosts + links, hosts);
    let mut taken = vec![hosts; switches];
    let mut free_end = |switch: usize| {
        taken[switch] += 1;
        End { switch, port: Port::at(taken[switch] - 1) }
    };
    for (one, other) in pairs.into_iter().sorted() {
        wiring.join(free_end(one), free_end(other));
    }
}

fn pair(one: usize, other: usize) -> Pair {
    (one.min(other), one.max(other))
}

/// A circle in which each switch is joined to its nearest, and with an odd link to its opposite.
fn circulant(switches: usize, links: usize) -> Vec<Pair> {
    let steps = (1..=links / 2).chain((links % 2 == 1).then_some(switches / 2));
    let ahead = |(step, switch)| pair(switch, (switch + step) % switches);
    iproduct!(steps, 0..switches).map(ahead).unique().collect()
}

/// Lets links exchange ends, which keeps each switch's count of them.
fn shuffle(pairs: &mut [Pair], random: &mut impl Rng) {
    let mut present: HashSet<Pair> = pairs.iter().copied().collect();
    for _ in 0..SWAPS * pairs.len() {
        let [first, second] = [(); 2].map(|()| random.random_range(0..pairs.len()));
        let ((a, b), (c, d)) = (pairs[first], pairs[second]);
        let swapped =
            if random.random() { [pair(a, c), pair(b, d)] } else { [pair(a, d), pair(b, c)] };
        if swapped.iter().all(|new| new.0 != new.1 && !present.contains(new)) {
            for (index, new) in [first, second].into_iter().zip(swapped) {
                present.remove(&pairs[index]);
                present.insert(new);
                pairs[index] = new;
            }
        }
    }
}

fn is_connected(switches: usize, pairs: &[Pair]) -> bool {
    let mut parts = UnionFind::new(switches);
    pairs.iter().filter(|&&(one, other)| parts.union(one, other)).count() == switches - 1
}
