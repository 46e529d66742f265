//! A link's figures and faults.

use crosslane_spec::SwitchConfig;
use crosslane_spec::link::{LinkFault, LinkShape, REFRESH};

use super::{cause_table, cycles, figure_table, line_rate};

/// The rate, delays and buffers of a link.
pub fn link_figures(switch: &SwitchConfig) -> String {
    let shape = LinkShape::of(switch);
    let words = |count: usize| format!("{count} words");
    figure_table([
        ("line rate", line_rate(switch)),
        ("transmit latency, a word from the core to the wire", cycles(shape.transmit_latency())),
        ("receive latency, last word in to first word out", cycles(shape.receive_latency())),
        ("ready latency, `phy_tx_ready` to the word that it allows", cycles(shape.ready_latency())),
        ("hold reach, `hold` to the last packet that may start", cycles(shape.hold_reach)),
        ("hold level", words(shape.hold_level)),
        ("transmit buffer", words(shape.tx_depth)),
        ("receive buffer", words(shape.rx_depth)),
        ("refresh of every lane's credit", cycles(REFRESH)),
        ("largest fault count", switch.largest_count().to_string()),
    ])
}

/// The table of the causes that its `faults` counts.
pub fn link_faults() -> String {
    cause_table(LinkFault::ALL, LinkFault::meaning)
}
