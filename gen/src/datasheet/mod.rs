//! A top module's figures, pins and registers as Markdown.

mod fabric;
mod link;
mod streams;

use std::fmt::Display;

use crosslane_spec::SwitchConfig;
use crosslane_spec::counters::{Counter, Fault};
use crosslane_spec::lanes::TICKS_A_LIFETIME;
use crosslane_spec::pins::Pin;
use crosslane_spec::registers::Register;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::{self, Timing};
use itertools::Itertools;

pub use self::link::{link_faults, link_figures};
pub use self::streams::figures as stream_figures;
use crate::Blueprint;

/// A fabric comes with its `blueprint`.
pub(crate) fn datasheet(scenario: &Scenario, blueprint: Option<&Blueprint>) -> String {
    let (switch, top) = (&scenario.switch, scenario.top());
    let (figures, after_pins) = match top {
        Top::Switch => (
            figures(switch),
            format!(
                "\n## Registers\n\nData ports count from 1.\n\n{}",
                [registers(), causes(), counters()].join("\n")
            ),
        ),
        Top::Arbiter => {
            let round = cycles(Timing::of(switch).round);
            (figure_table([("a round, from `start` to `done` inclusive", round)]), String::new())
        }
        Top::Link => (link_figures(switch), format!("\n## Faults\n\n{}", link_faults())),
        Top::Endpoint | Top::System => (streams::figures(switch, top), String::new()),
        Top::Fabric => {
            blueprint.map(|it| (fabric::figures(it), fabric::wiring(it))).unwrap_or_default()
        }
    };
    format!(
        "# `{module}`

{summary}.

`crosslane cosim --rtl .` in this folder checks the Verilog against the golden model. The manual's
`{page}` has the rules that the pins follow.

## Figures

{figures}
## Pins

{order}{pins}{after_pins}",
        module = crate::top_module(scenario),
        summary = crate::summary(scenario),
        page = top.about().page,
        order = crate::port_order(scenario).map_or(String::new(), |order| order + "\n\n"),
        pins = pin_table(blueprint.map_or_else(|| crate::pins(scenario), |it| it.plan.pins())),
    )
}

/// The rates, sizes and delays that follow from a configuration.
pub fn figures(switch: &SwitchConfig) -> String {
    let timing = Timing::of(switch);
    let (best, worst) = timing.idle_latency().into_inner();
    let rows = [
        ("line rate of a port", line_rate(switch)),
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
        (
            "longest wait at the head of a queue that has credit",
            cycles(timing.wait_bound(switch.is_weighted())),
        ),
        ("shortest head-of-queue lifetime", cycles(u64::from(TICKS_A_LIFETIME) * timing.tick)),
        ("start of a management access to its response", cycles(timing.response)),
        ("last cycle of reset to `ready`", cycles(timing.start_up())),
    ];
    figure_table(rows)
}

fn line_rate(switch: &SwitchConfig) -> String {
    format!("{} Gb/s at {} MHz", switch.width as f64 * switch.clock_mhz / 1000.0, switch.clock_mhz)
}

fn cycles(count: u64) -> String {
    format!("{count} cycles")
}

fn figure_table<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    table(["what", "value"], rows.into_iter().map(|(what, value)| [what.into(), value]))
}

/// The table of pins.
pub fn pins(switch: &SwitchConfig) -> String {
    pin_table(Pin::all(switch))
}

/// The table of any pins.
pub fn pin_table(pins: Vec<Pin>) -> String {
    let row = |pin: Pin| {
        let (name, is_bus) = (&pin.names(1)[0], pin.per_port && !pin.apart);
        let bits = if is_bus { format!("{} a port", pin.bits) } else { pin.bits.to_string() };
        let direction = if pin.output { "out" } else { "in" };
        [format!("`{name}`"), direction.into(), bits, pin.meaning.into()]
    };
    table(["pin", "direction", "bits", "meaning"], pins.into_iter().map(row))
}

/// The table of registers.
pub fn registers() -> String {
    let row = |register: Register| {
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
    table(["register", "address", "bits", "access", "meaning"], Register::by_address().map(row))
}

/// The table of the causes that `FAULTS` counts.
pub fn causes() -> String {
    cause_table(Fault::ALL, Fault::meaning)
}

fn cause_table<C: Copy + Display>(causes: &[C], meaning: fn(C) -> &'static str) -> String {
    let row =
        |(at, &cause): (usize, &C)| [at.to_string(), format!("`{cause}`"), meaning(cause).into()];
    table(["cause", "name", "meaning"], causes.iter().enumerate().map(row))
}

/// The table of what `COUNTERS` holds.
pub fn counters() -> String {
    let row = |&counter: &Counter| {
        let sum = counter.describe();
        [
            (counter as u8).to_string(),
            format!("`{counter}`"),
            sum.bits.to_string(),
            sum.meaning.into(),
        ]
    };
    table(["counter", "name", "bits", "counts"], Counter::ALL.iter().map(row))
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | ")));
    format!("| {} |\n|{}\n{}", heads.join(" | "), "---|".repeat(N), rows.format(""))
}
