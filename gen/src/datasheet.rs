//! A switch's figures, pins and registers as Markdown.

use crosslane_spec::SwitchConfig;
use crosslane_spec::pins::Pin;
use crosslane_spec::registers::{Fault, Register};
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::{self, Timing};
use itertools::Itertools;

pub(crate) fn datasheet(scenario: &Scenario) -> String {
    match scenario.verilog.top {
        Top::Switch => of_switch(scenario),
        Top::Arbiter => of_arbiter(scenario),
    }
}

fn of_arbiter(scenario: &Scenario) -> String {
    format!(
        "# `{top}`

{summary}.

`crosslane cosim --rtl .` in this folder checks the Verilog against the arbiter's model. A round
takes {round} cycles, from `start` to `done` inclusive.

## Pins

Ports count from 0, and port 0 has the lowest part of a pin.

{pins}",
        top = crate::top_module(scenario),
        summary = crate::summary(scenario),
        round = Timing::of(&scenario.switch).round,
        pins = pin_table(crate::pins(scenario)),
    )
}

fn of_switch(scenario: &Scenario) -> String {
    let switch = &scenario.switch;
    format!(
        "# `{top}`

{summary}.

`crosslane cosim --rtl .` in this folder checks the Verilog against the golden model. The manual's
`ports.md` has the rules that the pins follow.

## Figures

{figures}
## Pins

Port 1 has the lowest part of a pin.

{pins}
## Registers

Ports count from 1.

{registers}
{causes}",
        top = crate::top_module(scenario),
        summary = crate::summary(scenario),
        figures = figures(switch),
        pins = pins(switch),
        registers = registers(),
        causes = causes(),
    )
}

/// The rates, sizes and delays that follow from a configuration.
pub fn figures(switch: &SwitchConfig) -> String {
    let timing = Timing::of(switch);
    let cycles = |count: u64| format!("{count} cycles");
    let gigabits = switch.width as f64 * switch.clock_mhz / 1000.0;
    let (best, worst) = timing.idle_latency().into_inner();
    let rows = [
        ("line rate of a port", format!("{gigabits} Gb/s at {} MHz", switch.clock_mhz)),
        (
            "largest packet",
            format!("{} bytes, {} blocks", switch.largest_packet(), switch.largest_blocks()),
        ),
        ("credit of a lane", format!("{} blocks", switch.lane_blocks())),
        ("idle latency, first word in to first word out", format!("{best} to {}", cycles(worst))),
        ("least spacing of packet starts", cycles(timing::SPACING)),
        ("largest fault count", switch.largest_count().to_string()),
        ("round of matching", cycles(timing.round)),
        ("dwell of the starvation guard", cycles(timing.dwell)),
        ("longest wait at the head of a queue that has credit", cycles(timing.wait_bound())),
        ("last cycle of reset to `ready`", cycles(timing.start_up())),
    ];
    table(["what", "value"], rows.map(|(what, value)| [what.into(), value]))
}

/// The table of pins.
pub fn pins(switch: &SwitchConfig) -> String {
    pin_table(Pin::all(switch))
}

/// The table of any pins.
pub fn pin_table(pins: Vec<Pin>) -> String {
    let row = |pin: Pin| {
        let bits = if pin.per_port { format!("{} a port", pin.bits) } else { pin.bits.to_string() };
        let direction = if pin.output { "out" } else { "in" };
        [format!("`{}`", pin.name), direction.into(), bits, pin.meaning.into()]
    };
    table(["pin", "direction", "bits", "meaning"], pins.into_iter().map(row))
}

/// The table of registers.
pub fn registers() -> String {
    let row = |register: &Register| {
        let description = register.describe();
        let offsets = description
            .indices
            .iter()
            .map(|index| format!(" + {} × {}", 1 << index.shift, index.name));
        [
            format!("`{register}`"),
            format!("0x{:06X}{}", description.base, offsets.format("")),
            description.bits.to_string(),
            description.access.to_string(),
            description.meaning.into(),
        ]
    };
    table(["register", "address", "bits", "access", "meaning"], Register::ALL.iter().map(row))
}

/// The table of the causes that `FAULTS` counts.
pub fn causes() -> String {
    let row =
        |&fault: &Fault| [(fault as u8).to_string(), format!("`{fault}`"), fault.meaning().into()];
    table(["cause", "name", "meaning"], Fault::ALL.iter().map(row))
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | ")));
    format!("| {} |\n|{}\n{}", heads.join(" | "), "---|".repeat(N), rows.format(""))
}
