//! What can be wrong with a run, and the comparison of pins.

use std::fmt;

use crosslane_sim::arbiter::{Foul, Pairs, Source};
use crosslane_spec::Port;
use crosslane_spec::axi::Slave;
use crosslane_spec::pins::{Outputs, ones};
use itertools::Itertools;
use serde::Serialize;

use crate::Against;

/// The first thing that was wrong in a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// When, counting from the first cycle of reset.
    pub cycle: u64,
    /// What.
    #[serde(flatten)]
    pub cause: Cause,
    /// The last cycles, as a VCD file.
    #[serde(skip)]
    pub waveform: String,
}

/// What was wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each message shows its fields")]
pub enum Cause {
    /// The hardware and the golden model differ.
    #[error("{pin}{} is {actual} in {against}, expected {expected}", owner(*port, switch))]
    Pin {
        against: Against,
        pin: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        switch: Option<String>,
        port: Option<Port>,
        expected: String,
        actual: String,
    },
    /// The hardware's simulation ended itself.
    #[error("the {against} simulation stopped: {reason}")]
    Stopped { against: Against, reason: String },
    /// The hardware's simulation never finished the cycle.
    #[error("the {against} simulation hangs")]
    Hung { against: Against },
    /// Hardware and model agree, on something that breaks the contract.
    #[error("scoreboard: {complaint}")]
    Scoreboard { complaint: String },
    /// The run showed nothing.
    #[error("no packet was delivered; raise traffic.load or run.cycles")]
    NothingDelivered,
    /// The arbiter alone and its model differ.
    #[error(
        "grant differs in {against}\n  requests  {requests}\n  expected  {expected}\n  \
         matched   {matched}\n  {}",
        Pairs::LEGEND
    )]
    Grant { against: Against, requests: Pairs, expected: Pairs, matched: Pairs },
    /// The run of the arbiter alone showed nothing.
    #[error("no pair was matched; check the arbiter, or raise run.cycles")]
    NothingMatched,
    /// A user's arbiter went wrong in the model.
    #[error("{0}")]
    #[serde(untagged)]
    Foul(Box<Foul>),
}

impl Cause {
    /// Fails once an arbiter from `source` has gone wrong.
    pub(crate) fn check_arbiter(source: &Source) -> Result<(), Self> {
        source.foul().map_or(Ok(()), |(_, foul)| Err(Self::Foul(foul.clone().into())))
    }
}

/// Whose a pin is.
fn owner(port: Option<Port>, switch: &Option<String>) -> String {
    let owners = port.map(|port| format!("port {port}")).into_iter().chain(switch.clone());
    owners.map(|owner| format!(" of {owner}")).collect()
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cycle {}: {}", self.cycle, self.cause)
    }
}

/// The first pin that differs. Data pins count while their valid is high.
pub fn difference(against: Against, expected: &Outputs, actual: &Outputs) -> Option<Cause> {
    let differ = |pin, index: Option<usize>, [expected, actual]: [String; 2]| {
        Some(Cause::Pin { against, pin, switch: None, port: index.map(Port::at), expected, actual })
    };
    let bit = |high: bool| u8::from(high).to_string();
    let both = [expected, actual];

    if expected.ready != actual.ready {
        return differ("ready", None, both.map(|pins| bit(pins.ready)));
    }
    let [golden, hardware] = both.map(|pins| &pins.tx);
    let flags = [
        ("tx_valid", [golden.valid, hardware.valid]),
        ("tx_last", [golden.last, hardware.last]),
        ("tx_bad", [golden.bad, hardware.bad]),
    ];
    for (pin, masks) in flags {
        if let Some(index) = ones(masks[0] ^ masks[1]).next() {
            return differ(pin, Some(index), masks.map(|mask| bit(mask >> index & 1 == 1)));
        }
    }
    // Idle words usually agree too, and one comparison of them all is the fastest.
    if golden.data != hardware.data
        && let Some(index) = ones(golden.valid).find(|&at| golden.word(at) != hardware.word(at))
    {
        return differ("tx_data", Some(index), both.map(|pins| hex(pins.tx.word(index))));
    }
    if golden.control != hardware.control {
        let mut pairs = golden.messages().zip(hardware.messages());
        let (index, messages) = pairs.find_position(|(golden, hardware)| golden != hardware)?;
        let messages = <[_; 2]>::from(messages).map(|message| hex(&message.0.to_le_bytes()));
        return differ("tx_control", Some(index), messages);
    }
    let values = both.map(|pins| pins.management.values());
    let at = (0..Slave::PINS.len()).find(|&at| values[0][at] != values[1][at])?;
    let show = |value: u32| {
        if Slave::PINS[at].bits > 2 { hex(&value.to_le_bytes()) } else { value.to_string() }
    };
    differ(Slave::PINS[at].name, None, values.map(|values| show(values[at].unwrap_or(0))))
}

pub fn hex(lowest_first: &[u8]) -> String {
    format!("0x{:02x}", lowest_first.iter().rev().format(""))
}

#[cfg(test)]
mod tests {
    use crosslane_spec::SwitchConfig;

    use super::*;

    #[test]
    fn every_output_pin_is_compared() {
        let mut expected = Outputs::idle(&SwitchConfig::default());
        expected.tx.send(2, &[7; 8], None);
        expected.management.r = Some((5, 0));
        let found = |damage: fn(&mut Outputs)| {
            let mut actual = expected.clone();
            damage(&mut actual);
            difference(Against::Native, &expected, &actual).map(|cause| cause.to_string())
        };
        let says = |damage, text: &str| assert!(found(damage).unwrap().starts_with(text), "{text}");
        says(|pins| pins.ready = true, "ready is 1 in native, expected 0");
        says(|pins| pins.tx.valid = 0, "tx_valid of port 3 is 0");
        says(|pins| pins.tx.last = 1, "tx_last of port 1 is 1");
        says(|pins| pins.tx.bad = 128, "tx_bad of port 8 is 1");
        says(|pins| pins.tx.data[16] = 1, "tx_data of port 3 is 0x0707070707070701");
        says(|pins| pins.tx.control[7] = 1, "tx_control of port 2 is 0x01000000");
        says(|pins| pins.management.r = None, "s_axil_rvalid is 0");
        says(|pins| pins.management.wready = true, "s_axil_wready is 1");
        says(|pins| pins.management.b = Some(0), "s_axil_bvalid is 1");
        says(|pins| pins.management.r = Some((5, 2)), "s_axil_rresp is 2");
        says(|pins| pins.management.r = Some((6, 0)), "s_axil_rdata is 0x00000006");
        assert_eq!(found(|pins| pins.tx.data[0] = 1), None, "an idle port's data do not count");
    }
}
