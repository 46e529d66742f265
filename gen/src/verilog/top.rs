//! The top module, which gathers the core's per-port signals into one bus a pin.

use crosslane_hw::hdl::Module;
use crosslane_spec::pin::Pin;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;

use super::layout::{INDENT, comment, list, part, range};

const INSIDE_SWITCH: &str = "Inside, ports count from 0, and comments date a packet's steps from h, \
    when its header is on the pins, m, when its match leaves the scheduler, and s, when its first \
    word is addressed in the buffer.";
const UNUSED: &str =
    "A wire named `unused` lists the bits that a module has no need of at this size.";

/// The module around `core`, whose Verilog module is called `inner`.
pub fn top(scenario: &Scenario, pins: &[Pin], core: &Module, inner: &str) -> String {
    let (mut ports, mut connections) = (Vec::new(), vec![(None, ".clock(clock)".into())]);
    for pin in pins {
        let names = pin.names(scenario.switch.ports);
        let whole = pin.total_bits(&scenario.switch) / names.len();
        let direction = if pin.output { "output" } else { "input" };
        let mut meaning = Some(pin.meaning);
        let declare = |name| (meaning.take(), format!("{direction} wire {}{name}", range(whole)));
        ports.extend(names.iter().map(declare));
        let mut low = 0;
        for (_, net) in core.nets_of(pin.name) {
            let share = part(&names[low / whole], whole, low % whole, net.bits);
            connections.push((None, format!(".{}({share})", net.name)));
            low += net.bits;
        }
    }
    let inside = scenario.top().holds_switch().then_some(INSIDE_SWITCH);
    let order = crate::port_order(scenario);
    let about = format!(
        "{}, written by Crosslane {}: {}.\n\n{}",
        scenario.top().about().title,
        env!("CARGO_PKG_VERSION"),
        crate::summary(scenario),
        [order.as_deref(), inside, Some(UNUSED)].into_iter().flatten().format(" "),
    );
    format!(
        "{}module {} {}{INDENT}{inner} core {}endmodule\n",
        comment("", &about),
        crate::top_module(scenario),
        list("", &ports),
        list(INDENT, &connections),
    )
}
