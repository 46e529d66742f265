//! The bench of any top module that is driven through its list of pins.

use bitvec::field::BitField;
use crosslane_hw::Native;
use crosslane_sim::arbiter::Source;
use crosslane_spec::levels::{Bits, Levels};
use crosslane_spec::pin::Pin;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{Port, SwitchConfig};

use crate::bench::Bench;
use crate::device::Hardware;
use crate::failure::hex;
use crate::verilator::{Library, Verilated};
use crate::{Against, Cause, Error};

/// A top module's golden model under its stimulus. Driving the hardware, comparing and waveforms
/// all follow from the pins of `TOP`.
pub trait Listed: 'static {
    type Coverage;

    const TOP: Top;
    /// The cycles from the first reset to its effect, which are not compared.
    const SETTLING: u64;

    fn new(scenario: &Scenario, source: Source) -> Self;

    /// Gives the pins of the cycle `now`, which start out low.
    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause>;

    fn is_over(&self) -> bool;

    /// How many of the scenario's cycles are done.
    fn progress(&self) -> u64;

    /// What was delivered, and what else happened.
    fn tally(&self) -> (u64, Self::Coverage);

    /// A better account of a mismatch than the first pin that differs, if there is one.
    fn explain(
        _: Against,
        _inputs: &Levels,
        _expected: &Levels,
        _actual: &Levels,
    ) -> Option<Cause> {
        None
    }
}

impl<T: Listed> Bench for T {
    type Shape = SwitchConfig;
    type Inputs = Levels;
    type Outputs = Levels;
    type Coverage = T::Coverage;

    const TOP: Top = <T as Listed>::TOP;
    const SETTLING: u64 = <T as Listed>::SETTLING;

    fn new(scenario: &Scenario, _: &SwitchConfig, source: Source) -> Result<Self, Error> {
        Ok(Listed::new(scenario, source))
    }

    fn idle(config: &SwitchConfig) -> (Levels, Levels) {
        Levels::idle(&<T as Listed>::TOP.pins(config), config)
    }

    fn native(config: &SwitchConfig) -> impl Hardware<Self> + use<T> {
        Native::new(config, <T as Listed>::TOP)
    }

    fn verilated(
        library: Library,
        config: &SwitchConfig,
        seed: u64,
    ) -> Result<impl Hardware<Self> + use<T>, String> {
        Verilated::power_up(library, <T as Listed>::TOP.pins(config), config, seed)
    }

    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause> {
        inputs.clear();
        expected.clear();
        Listed::cycle(self, now, inputs, expected)
    }

    fn is_over(&self) -> bool {
        Listed::is_over(self)
    }

    fn progress(&self) -> u64 {
        Listed::progress(self)
    }

    fn tally(&self) -> (u64, T::Coverage) {
        Listed::tally(self)
    }

    fn difference(
        _: &SwitchConfig,
        against: Against,
        inputs: &Levels,
        expected: &Levels,
        actual: &Levels,
    ) -> Option<Cause> {
        let cause = difference(<T as Listed>::TOP, against, expected, actual)?;
        Some(T::explain(against, inputs, expected, actual).unwrap_or(cause))
    }

    fn trace_name(_: &SwitchConfig, pin: &Pin, index: usize) -> String {
        format!("{}_{}", pin.name, port(<T as Listed>::TOP, index))
    }

    fn trace(pin: &Pin, index: usize, inputs: &Levels, outputs: &Levels) -> Option<Vec<u8>> {
        trace(pin, index, inputs, outputs)
    }
}

impl<B: Bench<Inputs = Levels, Outputs = Levels>> Hardware<B> for Native {
    fn cycle(&mut self, inputs: &Levels, outputs: &mut Levels) -> Result<(), String> {
        Native::cycle(self, inputs, outputs);
        Ok(())
    }
}

fn difference(top: Top, against: Against, expected: &Levels, actual: &Levels) -> Option<Cause> {
    let (pin, index, [expected, actual]) = first_difference(expected, actual)?;
    let port = pin.per_port.then(|| port(top, index));
    Some(Cause::Pin { against, pin: pin.name, switch: None, port, expected, actual })
}

/// The first part of a pin that counts and differs, with its two values.
pub fn first_difference<'a>(
    expected: &'a Levels,
    actual: &Levels,
) -> Option<(&'a Pin, usize, [String; 2])> {
    // Pins that do not count often agree too, and one comparison of them all is the fastest.
    if expected == actual {
        return None;
    }
    let show = |bits: &Bits| match bits.len() {
        1 => u8::from(bits[0]).to_string(),
        _ => hex(&bytes(bits)),
    };
    expected.parts().find_map(|(pin, index)| {
        let both = [expected.counting(pin, index)?, actual.bits((pin.name, index))];
        (both[0] != both[1]).then(|| (pin, index, both.map(show)))
    })
}

/// The bytes of a part of a pin, while it counts.
pub fn trace(pin: &Pin, index: usize, inputs: &Levels, outputs: &Levels) -> Option<Vec<u8>> {
    if pin.output { outputs } else { inputs }.counting(pin, index).map(bytes)
}

fn port(top: Top, index: usize) -> Port {
    Port(top.about().first_port + index as u8)
}

fn bytes(bits: &Bits) -> Vec<u8> {
    bits.chunks(8).map(BitField::load_le).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pin_is_compared_while_it_counts() {
        let (top, config) = (Top::Arbiter, SwitchConfig::default());
        let (_, mut expected) = Levels::idle(&top.pins(&config), &config);
        let mut actual = expected.clone();
        let found = |expected: &Levels, actual: &Levels| {
            difference(top, Against::Native, expected, actual).map(|cause| cause.to_string())
        };
        actual.set(("grant", 2), 0x40u8);
        assert_eq!(found(&expected, &actual), None);
        expected.set("done", true);
        assert_eq!(found(&expected, &actual).unwrap(), "done is 0 in native, expected 1");
        actual.set("done", true);
        let complaint = "grant of port 2 is 0x40 in native, expected 0x00";
        assert_eq!(found(&expected, &actual).unwrap(), complaint);
    }
}
