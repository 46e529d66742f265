//! The bench of the arbiter alone.

mod demand;
mod rounds;

use crosslane_hw::NativeArbiter;
use crosslane_sim::arbiter::{Match, Pairs, Source};
use crosslane_spec::SwitchConfig;
use crosslane_spec::arbiter_pins::{Inputs, Outputs};
use crosslane_spec::pins::{Pin, ones};
use crosslane_spec::scenario::Scenario;

pub use self::rounds::{Alone, RoundCoverage};

use crate::bench::Bench;
use crate::device::Hardware;
use crate::verilator::{Library, VerilatedAlone};
use crate::{Against, Cause};

impl Bench for Alone {
    type Inputs = Inputs;
    type Outputs = Outputs;
    type Coverage = RoundCoverage;

    const SETTLING: u64 = 1;

    fn new(scenario: &Scenario, source: Source) -> Self {
        Self::under_random_rounds(scenario, source)
    }

    fn idle(config: &SwitchConfig) -> (Inputs, Outputs) {
        (Inputs::idle(config), None)
    }

    fn native(config: &SwitchConfig) -> impl Hardware<Self> + use<> {
        NativeArbiter::new(config)
    }

    fn verilated(
        library: Library,
        config: &SwitchConfig,
        seed: u64,
    ) -> Result<impl Hardware<Self> + use<>, String> {
        VerilatedAlone::power_up(library, config, seed)
    }

    fn cycle(
        &mut self,
        now: u64,
        inputs: &mut Inputs,
        expected: &mut Outputs,
    ) -> Result<(), Cause> {
        *expected = self.step(now, inputs)?;
        Ok(())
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

    fn difference(
        against: Against,
        inputs: &Inputs,
        expected: &Outputs,
        actual: &Outputs,
    ) -> Option<Cause> {
        match (expected, actual) {
            _ if expected == actual => None,
            (Some(expected), Some(actual)) => {
                let [requests, expected, matched] =
                    [&inputs.request, expected, actual].map(|rows| pairs(rows));
                Some(Cause::Grant { against, requests, expected, matched })
            }
            _ => {
                let [expected, actual] =
                    [expected, actual].map(|pins| u8::from(pins.is_some()).to_string());
                Some(Cause::Pin { against, pin: "done", port: None, expected, actual })
            }
        }
    }

    fn trace_name(pin: &Pin, port: usize) -> String {
        format!("{}_{port}", pin.name)
    }

    fn trace(pin: &Pin, port: usize, inputs: &Inputs, outputs: &Outputs) -> Option<Vec<u8>> {
        Some(match pin.name {
            "done" => vec![outputs.is_some().into()],
            "grant" => outputs.as_ref()?[port].to_le_bytes().into(),
            _ => {
                let mut bytes = vec![0; pin.bits.div_ceil(8)];
                high_bits(pin, port, inputs).for_each(|at| bytes[at / 8] |= 1 << (at % 8));
                bytes
            }
        })
    }
}

/// The bits that are high in a port's part of an input pin.
pub fn high_bits(pin: &Pin, port: usize, inputs: &Inputs) -> impl Iterator<Item = usize> {
    let ports = inputs.request.len();
    let flag = |high| if high { &[1] } else { &[0] };
    let fields: &[u64] = match pin.name {
        "reset" => flag(inputs.reset),
        "start" => flag(inputs.start),
        "request" => &inputs.request[port..=port],
        "lane" => &inputs.lane[port..=port],
        _ => &inputs.weight[port * ports..][..ports],
    };
    let bits = pin.bits / fields.len();
    fields
        .iter()
        .enumerate()
        .flat_map(move |(at, &field)| ones(field).map(move |bit| at * bits + bit))
}

/// The pairs in a word for each input.
fn pairs(rows: &[u64]) -> Pairs {
    let of_input =
        |(input, &row): (usize, &u64)| ones(row).map(move |output| Match { input, output });
    rows.iter().enumerate().flat_map(of_input).collect()
}

impl Hardware<Alone> for NativeArbiter {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        *outputs = NativeArbiter::cycle(self, inputs);
        Ok(())
    }
}
