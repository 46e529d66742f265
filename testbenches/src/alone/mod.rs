//! The bench of the arbiter alone.

mod demand;
mod rounds;

use crosslane_sim::arbiter::{Match, Pairs, Source};
use crosslane_spec::levels::Levels;
use crosslane_spec::scenario::{Scenario, Top};

pub use self::rounds::{Alone, RoundCoverage};

use crate::listed::Listed;
use crate::{Against, Cause};

impl Listed for Alone {
    type Coverage = RoundCoverage;

    const TOP: Top = Top::Arbiter;
    const SETTLING: u64 = 1;

    fn new(scenario: &Scenario, source: Source) -> Self {
        Self::under_random_rounds(scenario, source)
    }

    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause> {
        self.step(now, inputs, expected)
    }

    fn is_over(&self) -> bool {
        self.has_ended()
    }

    fn progress(&self) -> u64 {
        self.cycles_done()
    }

    fn tally(&self) -> (u64, RoundCoverage) {
        (self.pairs, self.coverage.clone())
    }

    fn explain(
        against: Against,
        inputs: &Levels,
        model: &Levels,
        actual: &Levels,
    ) -> Option<Cause> {
        (model.is_high("done") && actual.is_high("done")).then(|| Cause::Grant {
            against,
            requests: pairs(inputs, "request"),
            expected: pairs(model, "grant"),
            matched: pairs(actual, "grant"),
        })
    }
}

/// The pairs in a pin that has a bit for each input and output.
fn pairs(levels: &Levels, pin: &'static str) -> Pairs {
    let ports = levels.bits((pin, 0)).len();
    levels.bits(pin).iter_ones().map(|at| Match { input: at / ports, output: at % ports }).collect()
}
