//! The golden model under the stimulus, a batch of cycles at a time.
//!
//! The stimulus answers the model's outputs. Those equal the hardware's until the first mismatch,
//! so the hardware can follow a batch behind, on its own thread.

use crosslane_sim::pins::PinModel;
use crosslane_spec::SwitchConfig;
use crosslane_spec::pins::{Inputs, Outputs};
use crosslane_spec::scenario::Scenario;

use crate::stimulus::Stimulus;
use crate::{Cause, Coverage};

/// Consecutive cycles of a run.
#[derive(Clone)]
pub struct Batch {
    pub first: u64,
    /// How many of the cycles below count.
    pub len: usize,
    pub inputs: Vec<Inputs>,
    pub expected: Vec<Outputs>,
}

impl Batch {
    /// Long enough to hide a change of thread, and short enough to stay in cache.
    const CYCLES: usize = 512;

    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            first: 0,
            len: 0,
            inputs: vec![Inputs::idle(config); Self::CYCLES],
            expected: vec![Outputs::idle(config); Self::CYCLES],
        }
    }
}

pub struct Bench {
    golden: PinModel,
    pub stimulus: Stimulus,
    now: u64,
}

impl Bench {
    pub fn new(scenario: &Scenario) -> Self {
        let golden = PinModel::new(&scenario.switch);
        Self { golden, stimulus: Stimulus::new(scenario), now: 0 }
    }

    /// Runs the next cycles. An error belongs to the last of them.
    pub fn fill(&mut self, batch: &mut Batch) -> Result<(), Cause> {
        (batch.first, batch.len) = (self.now, 0);
        for (inputs, expected) in batch.inputs.iter_mut().zip(&mut batch.expected) {
            if self.stimulus.is_over() {
                break;
            }
            expected.copy_from(self.golden.outputs());
            let verdict = self.stimulus.cycle(self.now, expected, inputs);
            self.golden.clock(inputs);
            self.now += 1;
            batch.len += 1;
            verdict?;
        }
        Ok(())
    }

    pub fn coverage(&self) -> Coverage {
        Coverage { forced: self.golden.tally().forced, ..self.stimulus.coverage() }
    }
}
