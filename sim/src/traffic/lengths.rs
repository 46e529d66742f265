//! How long packets are.

use crosslane_spec::packet::LENGTH_UNIT;
use crosslane_spec::scenario::{PacketSizes, SizeRange};
use rand::RngCore;

use super::alias::{self, Column};

/// A weighted choice among legal packet lengths.
#[derive(Clone, Debug)]
pub struct Lengths {
    /// Each legal length from the shortest on, and its weight.
    weights: Vec<(u16, f64)>,
    columns: Box<[Column]>,
}

impl Lengths {
    /// The lengths of a checked mix.
    pub fn new(sizes: &PacketSizes) -> Self {
        let shortest = sizes.0.iter().map(|range| range.min).min().unwrap_or_default();
        let step = |bytes| (bytes - shortest) / LENGTH_UNIT;
        let mut weights = vec![0.0; step(sizes.largest()) + 1];
        for &SizeRange { min, max, weight } in &sizes.0 {
            let range = &mut weights[step(min)..=step(max)];
            let each = weight / range.len() as f64;
            range.iter_mut().for_each(|weight| *weight += each);
        }
        let weights = Vec::from_iter((shortest as u16..).step_by(LENGTH_UNIT).zip(weights));
        Self { columns: alias::columns(&weights), weights }
    }

    /// The bytes of one packet, from LRH to ICRC.
    #[inline]
    pub fn pick(&self, rng: &mut impl RngCore) -> usize {
        match self.weights[..] {
            [(bytes, _)] => bytes.into(),
            _ => alias::choose(&self.columns, rng.next_u64()).into(),
        }
    }

    /// The mean of `measure` over the packets' bytes.
    pub fn mean(&self, measure: impl Fn(usize) -> usize) -> f64 {
        let weighed = |&(bytes, weight): &(u16, f64)| measure(bytes.into()) as f64 * weight;
        let total: f64 = self.weights.iter().map(|(_, weight)| weight).sum();
        self.weights.iter().map(weighed).sum::<f64>() / total
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::random::Stream;

    #[test]
    fn a_mix_yields_its_legal_lengths_by_weight_and_no_others() {
        let parts = [(1024, 1024, 2.0), (64, 72, 3.0)];
        let parts = parts.map(|(min, max, weight)| SizeRange { min, max, weight });
        let (lengths, mut rng) = (Lengths::new(&PacketSizes(parts.into())), Stream::Host(0).rng(1));
        let mut counts = BTreeMap::new();
        (0..50_000).for_each(|_| *counts.entry(lengths.pick(&mut rng)).or_insert(0) += 1);
        let thousands = counts.into_iter().map(|(bytes, count)| (bytes, (count + 500) / 1000));
        assert!(thousands.eq([(64, 10), (68, 10), (72, 10), (1024, 20)]));
        assert!((lengths.mean(|bytes| bytes) - (0.6 * 68.0 + 0.4 * 1024.0)).abs() < 1e-9);
    }
}
