//! Topology files. Each form is read into a [`Wiring`], which makes the topology.

mod blocks;
mod by_hand;
mod ports;
#[cfg(test)]
mod tests;
mod wiring;

use crosslane_spec::{InputFile, SettingError};

use super::lines::{Line, Text, pattern};
use super::speed;
use crate::{Error, Topology};

/// Reads a hand-written topology, or `ibnetdiscover`'s output in any form. Links for which the
/// file gives no delay have `link_delay`.
pub fn read_topology(file: &InputFile, link_delay: u64) -> Result<Topology, Error> {
    let text = Text::of(file);
    let wiring = if pattern!(r#"^\s*(Switch|Ca|Hca|Rt)\s+[0-9]+\s+""#).is_match(&text.text) {
        blocks::read(&text)
    } else if pattern!(r"^\s*(SW|CA|RT)\s+[0-9]+\s+[0-9]+\s+0x").is_match(&text.text) {
        ports::read(&text)
    } else {
        by_hand::read(&text)
    };
    let topology = wiring?.finish(link_delay)?;
    let (lack, fix) = if topology.switches.is_empty() {
        ("switch", "add a `switch` line, or run ibnetdiscover again from a port whose link is up")
    } else if topology.hosts.is_empty() {
        ("host on a switch", "give a file that has the hosts too")
    } else {
        return Ok(topology);
    };
    Err(SettingError::new("fabric.topology", format!("`{file}` has no {lack}"), fix).into())
}

/// The Gbit/s of a speed, unless the tool could not tell it.
fn read_speed(line: Line, name: &str) -> Result<Option<f64>, Error> {
    if name.contains('?') {
        return Ok(None);
    }
    speed::gigabits(name).map(Some).ok_or_else(|| line.misfit(name, "a speed, such as 4xEDR"))
}
