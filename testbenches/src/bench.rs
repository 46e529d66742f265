//! A model under its stimulus, a batch of cycles at a time.
//!
//! The stimulus answers the model's outputs. Those equal the hardware's until the first mismatch,
//! so the hardware can follow a batch behind, on its own thread.

use crosslane_sim::arbiter::Source;
use crosslane_spec::SwitchConfig;
use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::{Scenario, Top};

use crate::device::Hardware;
use crate::verilator::Library;
use crate::{Against, Cause, Error, Options};

/// What a bench's hardware is built from.
pub trait Shape: Clone + Send + 'static {
    fn of(scenario: &Scenario, options: &Options) -> Result<Self, Error>;

    fn pins(&self, scenario: &Scenario) -> Vec<Pin>;

    fn verilog(&self, scenario: &Scenario) -> Result<String, crosslane_gen::Error>;
}

impl Shape for SwitchConfig {
    fn of(scenario: &Scenario, _: &Options) -> Result<Self, Error> {
        Ok(scenario.switch.clone())
    }

    fn pins(&self, scenario: &Scenario) -> Vec<Pin> {
        crosslane_gen::pins(scenario)
    }

    fn verilog(&self, scenario: &Scenario) -> Result<String, crosslane_gen::Error> {
        crosslane_gen::verilog(scenario)
    }
}

/// All that co-simulation must know of a top module. The switch has pins of its own types, which
/// its golden model needs for speed; every other top but a fabric is
/// [`Listed`](crate::listed::Listed).
pub trait Bench: Sized + 'static {
    type Shape: Shape;
    type Inputs: Clone + Send + Sync;
    type Outputs: Clone + Send + Sync;
    type Coverage;

    const TOP: Top;
    /// Until the first reset has had its effect, the hardware's state is whatever power-up left.
    const SETTLING: u64;

    fn new(scenario: &Scenario, shape: &Self::Shape, source: Source) -> Result<Self, Error>;

    /// Every pin low.
    fn idle(shape: &Self::Shape) -> (Self::Inputs, Self::Outputs);

    fn native(shape: &Self::Shape) -> impl Hardware<Self> + use<Self>;

    /// The Verilated hardware, whose state is random, from `seed`.
    fn verilated(
        library: Library,
        shape: &Self::Shape,
        seed: u64,
    ) -> Result<impl Hardware<Self> + use<Self>, String>;

    /// Gives the pins of the cycle `now`.
    fn cycle(
        &mut self,
        now: u64,
        inputs: &mut Self::Inputs,
        expected: &mut Self::Outputs,
    ) -> Result<(), Cause>;

    fn is_over(&self) -> bool;

    /// How many of the scenario's cycles are done.
    fn progress(&self) -> u64;

    /// Packets delivered, and what else happened.
    fn tally(&self) -> (u64, Self::Coverage);

    /// What differs in a cycle, if anything.
    fn difference(
        shape: &Self::Shape,
        against: Against,
        inputs: &Self::Inputs,
        expected: &Self::Outputs,
        actual: &Self::Outputs,
    ) -> Option<Cause>;

    /// A waveform's name for a port's part of a pin.
    fn trace_name(shape: &Self::Shape, pin: &Pin, port: usize) -> String;

    /// That part's bytes, lowest first; none while it does not count.
    fn trace(
        pin: &Pin,
        port: usize,
        inputs: &Self::Inputs,
        outputs: &Self::Outputs,
    ) -> Option<Vec<u8>>;
}

/// Consecutive cycles of a run.
pub struct Batch<B: Bench> {
    pub first: u64,
    /// How many of the cycles below count.
    pub len: usize,
    pub inputs: Vec<B::Inputs>,
    pub expected: Vec<B::Outputs>,
}

impl<B: Bench> Batch<B> {
    /// Long enough to hide a change of thread, and short enough to stay in cache.
    const CYCLES: usize = 512;

    pub fn new(shape: &B::Shape) -> Self {
        let (inputs, expected) = vec![B::idle(shape); Self::CYCLES].into_iter().unzip();
        Self { first: 0, len: 0, inputs, expected }
    }

    /// The cycle after its last.
    pub fn end(&self) -> u64 {
        self.first + self.len as u64
    }

    /// Runs the cycles from `first` on. An error belongs to the last of them.
    pub fn fill(&mut self, bench: &mut B, first: u64) -> Result<(), Cause> {
        (self.first, self.len) = (first, 0);
        for (now, (inputs, expected)) in
            (first..).zip(self.inputs.iter_mut().zip(&mut self.expected))
        {
            if bench.is_over() {
                break;
            }
            self.len += 1;
            bench.cycle(now, inputs, expected)?;
        }
        Ok(())
    }
}

impl<B: Bench> Clone for Batch<B> {
    fn clone(&self) -> Self {
        Self { inputs: self.inputs.clone(), expected: self.expected.clone(), ..*self }
    }
}
