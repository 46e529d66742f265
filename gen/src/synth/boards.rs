//! Each board's FPGA, a switch that suits it, and the flow to its bitstream.

use crosslane_spec::scenario::{Scenario, Settings};

use super::flow::{Design, Flow};
use super::part::{Part, Target};
use super::{Error, Stage};
use crate::File;
use crate::board::{self, Board};

impl Board {
    /// The FPGA on it.
    pub fn part(self) -> Part {
        match self {
            Self::Ulx3s => Part::from(Target::Ecp5).with_speed(6).expect("an ECP5's grade"),
            Self::Hx8k => Target::Ice40.into(),
        }
    }

    /// A switch that fits it and makes timing, to put under the user's own settings.
    pub fn preset(self, settings: &mut Settings) {
        let chosen = match self {
            Self::Ulx3s => {
                settings.set("switch.ports", "4").and_then(|it| it.set("switch.clock_mhz", "75"))
            }
            Self::Hx8k => settings.preset("small"),
        };
        chosen.expect("valid settings");
    }
}

impl Flow {
    /// Builds a board's self-test, as far as the stage `last`. `pins` replaces its constraints.
    pub fn for_board(
        scenario: &Scenario,
        board: Board,
        pins: Option<String>,
        part: Part,
        last: Stage,
    ) -> Result<Self, Error> {
        let board::Design { verilog, top, constraints, constraints_name, clock_mhz } =
            board::design(scenario, board)?;
        let pins = match pins {
            // Under a name of its own, as the original may be an edited copy in this very folder.
            Some(text) => File { name: format!("given-{constraints_name}"), text },
            None => File { name: constraints_name, text: constraints },
        };
        let design = Design { verilog, top, sealed: None, pins: Some(pins), clock_mhz };
        Self::new(scenario, design, part, last)
    }
}
