//! The top module, which gathers the core's per-port signals into one bus a pin.

use crosslane_hw::hdl::{Direction, Module};
use crosslane_spec::scenario::{Scenario, Top};

use super::layout::{INDENT, comment, list, part, range};

/// The module around `core`, whose Verilog module is called `inner`.
pub fn top(scenario: &Scenario, core: &Module, inner: &str) -> String {
    let (mut ports, mut connections) = (Vec::new(), vec![(None, ".clock(clock)".into())]);
    for pin in crate::pins(scenario) {
        let (name, whole) = (pin.name, pin.total_bits(&scenario.switch));
        let direction = if pin.output { "output" } else { "input" };
        ports.push((Some(pin.meaning), format!("{direction} wire {}{name}", range(whole))));
        let mut low = 0;
        for net in core.nets.iter().filter(|net| net.direction != Direction::Internal) {
            if net.name.trim_end_matches(|last: char| !last.is_alphabetic()) == name {
                let share = part(name, whole, low, net.bits);
                connections.push((None, format!(".{}({share})", net.name)));
                low += net.bits;
            }
        }
    }
    let layout = match scenario.verilog.top {
        Top::Switch => {
            "Port 1 has the lowest part of each rx and tx pin. Inside, ports count from 0, and \
             comments date a packet's steps from h, when its header is on the pins, m, when its \
             match leaves the scheduler, and s, when its first word is addressed in the buffer."
        }
        Top::Arbiter => "Ports count from 0, and port 0 has the lowest part of a pin.",
    };
    let about = format!(
        "{}, written by Crosslane {}: {}.\n\n{layout} A wire named `unused` lists the bits that a \
         module has no need of at this size.",
        crate::title(scenario),
        env!("CARGO_PKG_VERSION"),
        crate::summary(scenario),
    );
    format!(
        "{}module {} {}{INDENT}{inner} core {}endmodule\n",
        comment("", &about),
        crate::top_module(scenario),
        list("", &ports),
        list(INDENT, &connections),
    )
}
