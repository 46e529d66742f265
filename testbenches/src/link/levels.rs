//! The golden link's pins as levels. Inputs carry junk whenever they do not count.

use bitvec::field::BitField;
use crosslane_sim::link::{Inputs, Outputs};
use crosslane_sim::random::Rng;
use crosslane_spec::levels::Levels;
use crosslane_spec::pins::End;
use rand::Rng as _;

pub fn drive(pins: &Inputs, levels: &mut Levels, rng: &mut Rng) {
    levels.set("reset", pins.reset);
    levels.set("core_ready", pins.core_ready);
    levels.set("core_tx_control", pins.core_tx_control.0);
    levels.set("phy_up", pins.phy_up);
    levels.set("phy_tx_ready", pins.phy_tx_ready);

    let word = pins.core_tx.as_ref();
    levels.set("core_tx_valid", word.is_some());
    levels.set("core_tx_last", word.map_or(rng.random(), |word| word.end.is_some()));
    let end = word.and_then(|word| word.end);
    levels.set("core_tx_bad", end.map_or(rng.random(), |end| end == End::Bad));
    fill(levels.bytes_mut("core_tx_data"), word.map(|word| &word.data), rng);

    let word = pins.phy_rx.as_ref();
    levels.set("phy_rx_valid", word.is_some());
    levels.set("phy_rx_last", word.map_or(rng.random(), |word| word.end.is_some()));
    let end = word.and_then(|word| word.end);
    levels.set("phy_rx_flow", end.map_or(rng.random(), |end| end.flow));
    levels.set("phy_rx_bad", end.map_or(rng.random(), |end| end.bad));
    levels.set("phy_rx_units", end.map_or(rng.random(), |end| end.units as u8));
    fill(levels.bytes_mut("phy_rx_data"), word.map(|word| &word.data), rng);
}

pub fn expect(pins: &Outputs, levels: &mut Levels) {
    levels.set("core_rx_control", pins.core_rx_control.0);
    levels.set("link_up", pins.link_up);
    levels.set("hold", pins.hold);
    if let Some(word) = &pins.core_rx {
        levels.set("core_rx_valid", true);
        levels.set("core_rx_last", word.end.is_some());
        levels.set("core_rx_bad", word.end == Some(End::Bad));
        levels.bytes_mut("core_rx_data").copy_from_slice(&word.data);
    }
    if let Some(word) = &pins.phy_tx {
        let end = word.end.unwrap_or_default();
        levels.set("phy_tx_valid", true);
        levels.set("phy_tx_last", word.end.is_some());
        levels.set("phy_tx_flow", end.flow);
        levels.set("phy_tx_bad", end.bad);
        levels.set("phy_tx_units", end.units as u8);
        levels.bytes_mut("phy_tx_data").copy_from_slice(&word.data);
    }
    let counts = levels.bits_mut("faults");
    let bits = counts.len() / pins.faults.len();
    counts.chunks_mut(bits).zip(pins.faults).for_each(|(bits, count)| bits.store_le(count));
}

fn fill(pin: &mut [u8], word: Option<&Vec<u8>>, rng: &mut Rng) {
    match word {
        Some(word) => pin.copy_from_slice(word),
        None => rng.fill(pin),
    }
}
