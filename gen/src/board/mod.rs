//! The self-test design for a board: its Verilog, its clock and its pins.
//!
//! ```
//! use crosslane_gen::board::{Board, design};
//!
//! let scenario = crosslane_spec::scenario::Scenario::preset("small")?;
//! assert_eq!(design(&scenario, Board::Hx8k)?.clock_mhz, 49.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod pll;
#[cfg(test)]
mod tests;
mod top;

use crosslane_hw::self_test::{self, Rates};
use crosslane_spec::SettingError;
use crosslane_spec::scenario::{Scenario, Top};
use pll::{Pll, Primitive};

use crate::{Error, verilog};

/// Bits a second on the serial port.
pub const BAUD: usize = 115_200;

/// A board that the self-test has pins for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Board {
    /// The ULX3S, with an ECP5.
    Ulx3s,
    /// Lattice's iCE40-HX8K breakout board.
    Hx8k,
}

impl Board {
    fn pll(self, mhz: f64) -> Result<Pll, SettingError> {
        match self {
            Self::Ulx3s => Pll::nearest(Primitive::Ecp5, 25, mhz),
            Self::Hx8k => Pll::nearest(Primitive::Ice40, 12, mhz),
        }
    }

    /// The name and text of its constraint file.
    fn constraints(self) -> (&'static str, &'static str) {
        match self {
            Self::Ulx3s => ("ulx3s.lpf", include_str!("../../constraints/ulx3s.lpf")),
            Self::Hx8k => ("hx8k.pcf", include_str!("../../constraints/hx8k.pcf")),
        }
    }
}

/// All that synthesis needs to build the self-test for a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// Every module but the vendor's PLL.
    pub verilog: String,
    /// The name of the top module.
    pub top: String,
    /// The pin and clock constraints.
    pub constraints: String,
    /// The name of their file.
    pub constraints_name: String,
    /// What the PLL makes: the nearest to `switch.clock_mhz` that is not above it.
    pub clock_mhz: f64,
}

/// The self-test around the scenario's switch.
pub fn design(scenario: &Scenario, board: Board) -> Result<Design, Error> {
    design_at_baud(scenario, board, BAUD)
}

fn design_at_baud(scenario: &Scenario, board: Board, baud: usize) -> Result<Design, Error> {
    crate::refuse_fabric(scenario)?;
    if scenario.top() != Top::Switch {
        let top = scenario.top().about().name;
        let cause = format!("a board's self-test needs the whole switch, not the {top}");
        return Err(SettingError::new("verilog.top", cause, "use --target, not --board").into());
    }
    scenario.switch.check_hardware()?;
    let pll = board.pll(scenario.switch.clock_mhz)?;
    let netlist = self_test::netlist(&scenario.switch, Rates { clock_hz: pll.hz(), baud })?;
    let top = format!("{}_{board}", scenario.verilog.prefix);
    let about = format!(
        "A switch and its self-test for the board {board}, at {} MHz and {baud} baud, written by \
         Crosslane {}: {}.",
        pll.mhz(),
        env!("CARGO_PKG_VERSION"),
        crate::summary(scenario),
    );
    let wrapper = |inner: &str| top::top(&top, &about, &pll, &netlist, inner);
    let verilog = verilog::wrapped(scenario, &netlist, &scenario.verilog.prefix, &top, wrapper)?;
    let (name, constraints) = board.constraints();
    Ok(Design {
        verilog,
        top,
        constraints: constraints.into(),
        constraints_name: name.into(),
        clock_mhz: pll.mhz(),
    })
}
