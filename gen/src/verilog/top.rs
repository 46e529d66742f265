//! The top module, which gathers the core's per-port signals into one bus a pin.

use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::Scenario;

use super::layout::{INDENT, comment, list, part, range};

pub fn top(scenario: &Scenario, core: &str) -> String {
    let switch = &scenario.switch;
    let (mut ports, mut connections) = (Vec::new(), Vec::new());
    for pin in Pin::all(switch) {
        let (name, whole) = (pin.name, pin.total_bits(switch));
        let direction = if pin.output { "output" } else { "input" };
        ports.push((Some(pin.meaning), format!("{direction} wire {}{name}", range(whole))));
        if pin.per_port {
            let share = |port| part(name, whole, port * pin.bits, pin.bits);
            connections.extend(
                (0..switch.ports).map(|port| (None, format!(".{name}_{port}({})", share(port)))),
            );
        } else {
            connections.push((None, format!(".{name}({name})")));
        }
    }
    let about = format!(
        "A lossless InfiniBand-style switch, written by Crosslane {}: {}.\n\n\
         Port 1 has the lowest part of each rx and tx pin. Inside, ports count from 0, and comments \
         date a packet's steps from h, when its header is on the pins, m, when its match leaves the \
         scheduler, and s, when its first word is addressed in the buffer. A wire named `unused` \
         lists the bits that a module has no need of at this size.",
        env!("CARGO_PKG_VERSION"),
        crate::summary(scenario),
    );
    format!(
        "{}module {} {}{INDENT}{core} core {}endmodule\n",
        comment("", &about),
        crate::top_module(scenario),
        list("", &ports),
        list(INDENT, &connections),
    )
}
