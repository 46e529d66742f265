//! Bernoulli arrivals: one coin a slot for each input.

use rand::RngCore;

use crate::port_set::PortSet;
use crate::random::{Rng, Stream};

pub(super) struct Coins<const W: usize> {
    inputs: PortSet<W>,
    /// The load in units of 2^-64, or none for a load of 1.
    odds: Option<u64>,
    rng: Rng,
}

impl<const W: usize> Coins<W> {
    pub fn new(inputs: PortSet<W>, load: f64, seed: u64) -> Self {
        let odds = (load < 1.0).then(|| (load * 2f64.powi(64)) as u64);
        Self { inputs, odds, rng: Stream::Slots.rng(seed) }
    }

    /// The inputs at which a cell arrives.
    ///
    /// Each input compares a random fraction with the load, one binary digit at a time and all
    /// inputs at once. Every digit settles half of them, so a few words serve any number.
    pub fn toss(&mut self) -> PortSet<W> {
        let Some(mut digits) = self.odds else { return self.inputs };
        let (mut tied, mut below) = (self.inputs, PortSet::EMPTY);
        while digits != 0 && !tied.is_empty() {
            let differing = tied & PortSet::from_words([(); W].map(|()| self.rng.next_u64()));
            if digits >> (u64::BITS - 1) == 1 {
                below |= differing;
            }
            tied -= differing;
            digits <<= 1;
        }
        below
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_gets_the_load_and_no_other_gets_anything() {
        const SLOTS: usize = 100_000;
        for load in [0.0, 0.01, 0.5, 0.9, 1.0] {
            let mut coins = Coins::<2>::new([0, 5, 100].into_iter().collect(), load, 1);
            let mut cells = [0; 128];
            (0..SLOTS).flat_map(|_| coins.toss()).for_each(|input| cells[input] += 1);
            for input in [0, 5, 100] {
                let share = f64::from(std::mem::take(&mut cells[input])) / SLOTS as f64;
                assert!((share - load).abs() <= 0.015 * (load * (1.0 - load)).sqrt(), "{share}");
            }
            assert_eq!(cells, [0; 128]);
        }
    }
}
