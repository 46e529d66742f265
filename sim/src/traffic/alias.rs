//! Weighted choices by Walker's alias method.
//!
//! `rand_distr` has one too, but it takes two random numbers and branches on the second, which
//! would be most of what a cell costs in the slot model.

use std::hint::select_unpredictable;

/// A column is chosen uniformly, and stands either for its own outcome or for one other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// The chance that it stands for its own, in units of 2^-32.
    odds: u32,
    own: u16,
    alias: u16,
}

/// The columns for outcomes and their weights, none of which is negative.
pub(super) fn columns(outcomes: &[(u16, f64)]) -> Box<[Column]> {
    let (count, total) = (outcomes.len(), outcomes.iter().map(|(_, weight)| weight).sum::<f64>());
    let mut heights: Vec<_> = outcomes.iter().map(|(_, w)| w / total * count as f64).collect();
    let mut columns: Box<[_]> =
        outcomes.iter().map(|&(own, _)| Column { odds: 0, own, alias: own }).collect();
    let (mut low, mut high): (Vec<_>, Vec<_>) = (0..count).partition(|&index| heights[index] < 1.0);
    while let (Some(short), Some(&tall)) = (low.pop(), high.last()) {
        columns[short].odds = (heights[short] * 2f64.powi(32)) as u32;
        columns[short].alias = columns[tall].own;
        heights[tall] -= 1.0 - heights[short];
        if heights[tall] < 1.0 {
            low.extend(high.pop());
        }
    }
    columns
}

/// The outcome that `random` falls on.
#[inline]
pub(super) fn choose(columns: &[Column], random: u64) -> u16 {
    let place = u128::from(random) * columns.len() as u128;
    let (index, within) = ((place >> 64) as usize, (place >> 32) as u32);
    let Column { odds, own, alias } = columns[index];
    select_unpredictable(within < odds, own, alias)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_numbers_fall_as_the_weights_say() {
        const DRAWS: u64 = 1 << 16;
        for weights in [&[1.0][..], &[0.0, 3.0, 0.0], &[0.1; 7], &[5.0, 0.0, 0.01, 2.0, 2.0, 9.0]] {
            let outcomes = Vec::from_iter((0..).zip(weights.iter().copied()));
            let (columns, total) = (columns(&outcomes), weights.iter().sum::<f64>());
            let mut counts = vec![0.0; weights.len()];
            (0..DRAWS).for_each(|draw| counts[choose(&columns, draw << 48) as usize] += 1.0);
            for (count, weight) in counts.into_iter().zip(weights) {
                assert!((count - weight / total * DRAWS as f64).abs() < 6.0, "{weights:?}");
                assert_eq!(count == 0.0, *weight == 0.0);
            }
        }
    }
}
