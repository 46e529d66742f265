//! One entry in a top module's list of pins.

use crate::SwitchConfig;

/// A port of an exported Verilog module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// Its name.
    pub name: &'static str,
    /// Whether the module drives it.
    pub output: bool,
    /// Its width, or that of each switch port's part.
    pub bits: usize,
    /// Whether it has one part for each switch port, the first port lowest.
    pub per_port: bool,
    /// How many parts, if they are not those of one switch.
    pub count: Option<usize>,
    /// Whether each of those parts is a port of the module, with a name of its own.
    pub apart: bool,
    /// The pin that must be high for this one to count: port by port, if it has parts.
    /// Without one it always counts.
    pub valid: Option<&'static str>,
    /// One line for the Verilog and the manual.
    pub meaning: &'static str,
}

/// The first pin of every module.
pub const CLOCK: Pin = input("clock", 1, "Everything happens on its rising edge.");
/// The second.
pub const RESET: Pin = input("reset", 1, "Synchronous, active high; one cycle is enough.");

/// An input.
pub const fn input(name: &'static str, bits: usize, meaning: &'static str) -> Pin {
    Pin {
        name,
        output: false,
        bits,
        per_port: false,
        count: None,
        apart: false,
        valid: None,
        meaning,
    }
}

/// An output.
pub const fn output(name: &'static str, bits: usize, meaning: &'static str) -> Pin {
    Pin { output: true, ..input(name, bits, meaning) }
}

/// `pin`, once for each switch port.
pub const fn each(pin: Pin) -> Pin {
    Pin { per_port: true, ..pin }
}

/// The same, but apart: tools find an AXI interface by the prefix of its signals' names.
pub const fn apart(pin: Pin) -> Pin {
    Pin { apart: true, ..each(pin) }
}

impl Pin {
    /// The module's ports that make up the pin: `s_axis_tdata`, or apart `s00_axis_tdata` and so on.
    pub fn names(&self, ports: usize) -> Vec<String> {
        let numbered = |port| self.name.replacen('_', &format!("{port:02}_"), 1);
        if self.apart { (0..ports).map(numbered).collect() } else { vec![self.name.into()] }
    }

    /// The same pin, counting only while `valid` is high.
    pub const fn with(self, valid: &'static str) -> Self {
        Self { valid: Some(valid), ..self }
    }

    /// The same pin, with `count` parts if it has parts.
    pub const fn times(self, count: usize) -> Self {
        Self { count: if self.per_port { Some(count) } else { None }, ..self }
    }

    /// How many parts it has.
    pub fn parts(&self, config: &SwitchConfig) -> usize {
        if self.per_port { self.count.unwrap_or(config.crossbar_ports()) } else { 1 }
    }

    /// The pin's whole width.
    pub fn total_bits(&self, config: &SwitchConfig) -> usize {
        self.bits * self.parts(config)
    }
}
