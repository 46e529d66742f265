//! The pins of an exported fabric.

use crate::SwitchConfig;
use crate::pin::{Pin, each, output};
use crate::pins::Control;

/// Those of the ports that lead out of it, with its clock, reset and `ready`.
pub fn outer(config: &SwitchConfig) -> Vec<Pin> {
    let kept = Pin::all(config).into_iter().filter(|pin| !pin.name.starts_with("s_axil"));
    kept.map(|pin| match pin.name {
        "ready" => Pin { meaning: "Reset has finished, and the tables are loaded.", ..pin },
        "rx_data" => pin.with("rx_valid"),
        "tx_data" => pin.with("tx_valid"),
        _ => pin,
    })
    .collect()
}

/// Those that show its other ports. What a cable holds before `ready` does not count.
pub fn taps(config: &SwitchConfig) -> Vec<Pin> {
    let taps = [
        output("tap_rx_valid", 1, "For watching only: rx_valid of an inner port.").with("ready"),
        output("tap_rx_last", 1, "Its rx_last.").with("ready"),
        output("tap_rx_bad", 1, "Its rx_bad.").with("ready"),
        output("tap_rx_data", config.width, "Its rx_data.").with("tap_rx_valid"),
        output("tap_rx_control", Control::BITS, "Its rx_control.").with("ready"),
        output("tap_tx_valid", 1, "Its tx_valid."),
        output("tap_tx_last", 1, "Its tx_last."),
        output("tap_tx_bad", 1, "Its tx_bad."),
        output("tap_tx_data", config.width, "Its tx_data.").with("tap_tx_valid"),
        output("tap_tx_control", Control::BITS, "Its tx_control."),
    ];
    taps.map(each).into()
}
