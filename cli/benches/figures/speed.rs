//! The speed of both models beside BookSim's, in user CPU time.

use anyhow::Result;

use crate::Measured;
use crate::booksim::{self, Case};
use crate::process::{Cost, Crosslane};

/// The two programs take turns, and each counts its best, to shut out other work on the machine.
const TURNS: usize = 3;

pub fn switch_model(arguments: &str) -> Result<Measured> {
    let race = Race::run(arguments, "/word_hops", &booksim::PACKETS, |words| words)?;
    let small = race.ours.megabytes < 20.0;
    Ok(race.measured("word-hops", |ratio| ratio >= 50.0 && small))
}

pub fn slot_model(arguments: &str) -> Result<Measured> {
    let race = Race::run(arguments, "/cycles", &booksim::CELLS, |_| booksim::CELLS.cycles.into())?;
    Ok(race.measured("slots", |ratio| ratio >= 200.0))
}

/// The best rate and the worst memory of some runs.
#[derive(Clone, Copy, Default)]
struct Pace {
    per_second: f64,
    megabytes: f64,
}

impl Pace {
    fn add(&mut self, work: f64, cost: Cost) {
        self.per_second = self.per_second.max(work / cost.user_seconds);
        self.megabytes = self.megabytes.max(cost.peak_megabytes);
    }

    fn describe(self, unit: &str) -> String {
        format!("{:.3e} {unit}/s in {:.1} MB", self.per_second, self.megabytes)
    }
}

#[derive(Default)]
struct Race {
    ours: Pace,
    peer: Option<Pace>,
}

impl Race {
    /// Our work is the JSON's `field`; BookSim's follows from the words that it delivered.
    fn run(arguments: &str, field: &str, case: &Case, work: fn(f64) -> f64) -> Result<Self> {
        let (binary, mut race) = (booksim::binary()?, Self::default());
        for _ in 0..TURNS {
            let ours = Crosslane::run(arguments)?;
            race.ours.add(ours.number(field)?, ours.cost);
            if let Some(binary) = &binary {
                let (words, cost) = case.run(binary)?;
                race.peer.get_or_insert_default().add(work(words), cost);
            }
        }
        Ok(race)
    }

    fn measured(&self, unit: &str, is_enough: impl Fn(f64) -> bool) -> Measured {
        let ours = self.ours.describe(unit);
        let Some(peer) = self.peer else {
            let value = format!("{ours}\nBookSim was not run: set BOOKSIM to its binary");
            return Measured { value, met: None };
        };
        let ratio = self.ours.per_second / peer.per_second;
        let value = format!("{ratio:.0}×: {ours}\nBookSim: {}", peer.describe(unit));
        Measured::new(value, is_enough(ratio))
    }
}
