//! The speed of both models beside BookSim's, in user CPU time.

use anyhow::Result;

use crate::Measured;
use crate::pace::{Pace, TURNS};
use crate::peers::Peer;
use crate::peers::booksim::{self, Case};
use crate::process::Crosslane;

pub fn switch_model(arguments: &str) -> Result<Measured> {
    let race = Race::run(arguments, "/word_hops", Some(&booksim::PACKETS), |words| words)?;
    let small = race.ours.megabytes < 20.0;
    Ok(race.measured("word-hops", |ratio| ratio >= 50.0 && small))
}

pub fn slot_model(arguments: &str) -> Result<Measured> {
    let race = Race::of_slots(arguments, true)?;
    Ok(race.measured("slots", |ratio| ratio >= 200.0))
}

/// Each arbiter in the slot model; `beside` BookSim's iSLIP, if that has the same size.
pub fn arbiters(arguments: &str, arbiters: &[&str], beside: bool) -> Result<Measured> {
    let (mut lines, mut met) = (Vec::new(), Some(true));
    for arbiter in arbiters {
        let arguments = format!("{arguments} --arbiter {arbiter}");
        let race = Race::of_slots(&arguments, beside)?;
        let ratio = race.ratio().map(|ratio| format!(", {ratio:.0}×")).unwrap_or_default();
        lines.push(format!("{arbiter}: {}{ratio}", race.ours.describe("slots")));
        met = met.zip(race.ratio()).map(|(so_far, ratio)| so_far && ratio >= 100.0);
    }
    Ok(Measured { value: lines.join("\n"), met })
}

#[derive(Default)]
struct Race {
    ours: Pace,
    peer: Option<Pace>,
}

impl Race {
    /// Our work is the JSON's `field`; BookSim's follows from the words that it delivered.
    fn run(
        arguments: &str,
        field: &str,
        case: Option<&Case>,
        work: fn(f64) -> f64,
    ) -> Result<Self> {
        let (binary, mut race) = (Peer::BookSim.binary()?, Self::default());
        for _ in 0..TURNS {
            let ours = Crosslane::run(arguments)?;
            race.ours.add(ours.number(field)?, ours.cost);
            if let Some((binary, case)) = binary.as_ref().zip(case) {
                let (words, cost) = case.run(binary)?;
                race.peer.get_or_insert_default().add(work(words), cost);
            }
        }
        Ok(race)
    }

    fn of_slots(arguments: &str, beside: bool) -> Result<Self> {
        let case = beside.then_some(&booksim::CELLS);
        Self::run(arguments, "/cycles", case, |_| booksim::CELLS.cycles.into())
    }

    fn ratio(&self) -> Option<f64> {
        self.peer.map(|peer| self.ours.per_second / peer.per_second)
    }

    fn measured(&self, unit: &str, is_enough: impl Fn(f64) -> bool) -> Measured {
        let ours = self.ours.describe(unit);
        let Some((peer, ratio)) = self.peer.zip(self.ratio()) else {
            let value = format!("{ours}\nBookSim was not run: set BOOKSIM to its binary");
            return Measured { value, met: None };
        };
        let value = format!("{ratio:.0}×: {ours}\nBookSim: {}", peer.describe(unit));
        Measured::new(value, is_enough(ratio))
    }
}
