//! Random requests, in spells that each have a character of their own.

use std::ops::RangeInclusive;

use crosslane_sim::arbiter::Requests;
use crosslane_sim::random::Rng;
use crosslane_spec::{Lane, Sight, SwitchConfig};
use rand::Rng as _;
use rand::seq::IndexedRandom;

/// A kind of spell: its rounds, and the chance that a pair's request is drawn anew in each.
type Kind = (RangeInclusive<usize>, f64);

const FRESH: Kind = (5..=40, 1.0);
const DRIFTING: Kind = (20..=100, 0.1);
const LINGERING: Kind = (100..=300, 0.005);
/// Outlasts any arbiter's hold on a match.
const STEADY: Kind = (600..=1200, 0.0);
/// Taken in turn, so that even a short run meets each.
const KINDS: [Kind; 10] =
    [FRESH, DRIFTING, FRESH, DRIFTING, LINGERING, STEADY, FRESH, DRIFTING, FRESH, LINGERING];

/// What is asked of the arbiter.
pub struct Demand {
    pub requests: Requests,
    lanes: u8,
    /// All that a queue which requests can weigh.
    weights: RangeInclusive<u32>,
    spells: usize,
    spell: Spell,
}

#[derive(Default)]
struct Spell {
    rounds_left: usize,
    change: f64,
    /// The chance that a pair requests.
    density: f64,
    /// Weights are drawn from these, so few of them make many ties.
    weights: Vec<u32>,
}

impl Demand {
    pub fn new(config: &SwitchConfig) -> Self {
        let lightest = u32::from(config.arbiter.sight() == Sight::Lengths);
        Self {
            requests: Requests::new(config.crossbar_ports()),
            lanes: config.lanes as u8,
            weights: lightest..=(1 << config.weight_bits()) - 1,
            spells: 0,
            spell: Spell::default(),
        }
    }

    /// Moves on by one round.
    pub fn advance(&mut self, rng: &mut Rng) {
        let change = if self.spell.rounds_left == 0 {
            self.spell = self.next_spell(rng);
            1.0
        } else {
            self.spell.change
        };
        self.spell.rounds_left -= 1;
        let ports = self.requests.ports();
        for output in 0..ports {
            if rng.random_bool(change) {
                self.requests.lanes[output] = Lane(rng.random_range(0..self.lanes));
            }
            for input in 0..ports {
                if rng.random_bool(change) {
                    self.requests.insert(input, output);
                    self.requests.remove_if(!rng.random_bool(self.spell.density), input, output);
                }
                let weight = *self.spell.weights.choose(rng).expect("a spell has weights");
                self.requests.set_weight(input, output, weight);
            }
        }
    }

    fn next_spell(&mut self, rng: &mut Rng) -> Spell {
        let (rounds, change) = KINDS[self.spells % KINDS.len()].clone();
        self.spells += 1;
        let one_a_port = 1.0 / self.requests.ports() as f64;
        let densities = [one_a_port.powi(2), one_a_port, 2.0 * one_a_port, 0.5, 0.9, 1.0];
        // A steady spell with no request would show nothing.
        let density =
            densities[rng.random_range(if change == 0.0 { 2 } else { 0 }..densities.len())];
        let count = 1 << rng.random_range(0..8);
        let (&lightest, &heaviest) = (self.weights.start(), self.weights.end());
        let mut weights: Vec<_> = (0..count).map(|_| self.any_weight(rng)).collect();
        weights.extend([lightest, heaviest].into_iter().filter(|_| rng.random()));
        Spell { rounds_left: rng.random_range(rounds), change, density, weights }
    }

    /// Small weights are as likely as large ones.
    fn any_weight(&self, rng: &mut Rng) -> u32 {
        let (&lightest, &heaviest) = (self.weights.start(), self.weights.end());
        let shift = rng.random_range(0..=heaviest.count_ones()) * u32::from(rng.random::<bool>());
        (rng.random_range(0..=heaviest) >> shift).max(lightest)
    }
}
