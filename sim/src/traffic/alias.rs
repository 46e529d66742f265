//! Weighted choices by Walker's alias method.
//!
//! `rand_distr` has one too, but it takes two random numbers and branches on the second, which
//! would be most of what a cell costs in the slot model.

use std::hint::select_unpredictable;

/// A column is chosen uniformly, and stands either for itself or for one other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// The chance that it stands for itself, in units of 2^-32.
    odds: u32,
    alias: u32,
}

/// The columns for `weights`, none of which is negative.
pub(super) fn columns(weights: &[f64]) -> Vec<Column> {
    let total: f64 = weights.iter().sum();
    let mut heights: Vec<_> = weights.iter().map(|w| w / total * weights.len() as f64).collect();
    let mut columns: Vec<_> =
        (0..weights.len() as u32).map(|alias| Column { odds: 0, alias }).collect();
    let (mut low, mut high): (Vec<_>, Vec<_>) =
        (0..weights.len()).partition(|&index| heights[index] < 1.0);
    while let (Some(short), Some(&tall)) = (low.pop(), high.last()) {
        columns[short] =
            Column { odds: (heights[short] * 2f64.powi(32)) as u32, alias: tall as u32 };
        heights[tall] -= 1.0 - heights[short];
        if heights[tall] < 1.0 {
            low.extend(high.pop());
        }
    }
    columns
}

/// The index of the weight that `random` falls on.
#[inline]
pub(super) fn choose(columns: &[Column], random: u64) -> usize {
    let place = u128::from(random) * columns.len() as u128;
    let (index, within) = ((place >> 64) as usize, (place >> 32) as u32);
    let Column { odds, alias } = columns[index];
    select_unpredictable(within < odds, index, alias as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_numbers_fall_as_the_weights_say() {
        const DRAWS: u64 = 1 << 16;
        for weights in [&[1.0][..], &[0.0, 3.0, 0.0], &[0.1; 7], &[5.0, 0.0, 0.01, 2.0, 2.0, 9.0]] {
            let (columns, total) = (columns(weights), weights.iter().sum::<f64>());
            let mut counts = vec![0.0; weights.len()];
            (0..DRAWS).for_each(|draw| counts[choose(&columns, draw << 48)] += 1.0);
            for (count, weight) in counts.into_iter().zip(weights) {
                assert!((count - weight / total * DRAWS as f64).abs() < 6.0, "{weights:?}");
                assert_eq!(count == 0.0, *weight == 0.0);
            }
        }
    }
}
