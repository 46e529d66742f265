//! Bernoulli trials: one coin a slot for each input, with odds of its own.

use rand::RngCore;

use crate::port_set::PortSet;
use crate::random::{Rng, Stream};

/// Digits between two looks at whether all is settled, which then nearly always say yes.
const BATCH: usize = 8;
const DIGITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(super) struct Coins<const W: usize> {
    certain: PortSet<W>,
    uncertain: PortSet<W>,
    /// By binary digit, from the first after the point: the inputs whose odds have a 1 there.
    digits: [PortSet<W>; DIGITS],
    rng: Rng,
}

impl<const W: usize> Coins<W> {
    pub fn new(odds: &[f64], seed: u64) -> Self {
        let inputs = |chosen: &dyn Fn(f64) -> bool| -> PortSet<W> {
            (0..odds.len()).filter(|&input| chosen(odds[input])).collect()
        };
        let fraction = |odds: f64| (odds * 2f64.powi(DIGITS as i32)) as u64;
        let digit = |place: usize| inputs(&|odds| fraction(odds) >> (DIGITS - 1 - place) & 1 == 1);
        Self {
            certain: inputs(&|odds| odds >= 1.0),
            uncertain: inputs(&|odds| odds > 0.0 && odds < 1.0),
            digits: std::array::from_fn(digit),
            rng: Stream::Slots.rng(seed),
        }
    }

    /// The inputs whose coin comes up.
    ///
    /// Each input compares a random fraction with its odds, one binary digit at a time and all
    /// inputs at once. Every digit settles half of them, so a few words serve any number.
    #[inline(always)]
    pub fn toss(&mut self) -> PortSet<W> {
        let (mut tied, mut below) = (self.uncertain, self.certain);
        for batch in self.digits.as_chunks::<BATCH>().0 {
            if tied.is_empty() {
                break;
            }
            for &ones in batch {
                let differing = tied & PortSet::from_words([(); W].map(|()| self.rng.next_u64()));
                below |= differing & ones;
                tied -= differing;
            }
        }
        below
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_gets_its_own_odds() {
        const SLOTS: usize = 100_000;
        let mut odds = [0.0; 128];
        (odds[0], odds[5], odds[6], odds[64], odds[100]) = (0.001, 0.5, 1.0, 0.9, 0.3);
        let (mut coins, mut heads) = (Coins::<2>::new(&odds, 1), [0; 128]);
        (0..SLOTS).flat_map(|_| coins.toss()).for_each(|input| heads[input] += 1);
        for (heads, odds) in heads.into_iter().zip(odds) {
            let share = f64::from(heads) / SLOTS as f64;
            assert!((share - odds).abs() <= 0.015 * (odds * (1.0 - odds)).sqrt(), "{share}");
        }
    }
}
