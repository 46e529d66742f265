//! The pins of an endpoint, and of a system.

use strum::VariantArray;

use super::{LID_BITS, SL_BITS};
use crate::SwitchConfig;
use crate::pin::{CLOCK, Pin, RESET, apart, each, input, output};
use crate::pins::Control;

/// Why a frame is not sent, or not delivered. It counts once, under the first cause that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[allow(missing_docs, reason = "`pin` documents each one")]
pub enum Loss {
    Oversized,
    Unroutable,
    Overrun,
    Broken,
    Foreign,
    Corrupt,
}

impl Loss {
    /// Every cause, in order.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// How many causes there are.
    pub const COUNT: usize = Self::ALL.len();
    /// Those that a system shows. Its switch gives an endpoint no cause for the others.
    pub const IN_SYSTEM: &[Self] = &[Self::Oversized, Self::Unroutable, Self::Corrupt];

    /// The pin that counts it.
    #[rustfmt::skip]
    pub fn pin(self, config: &SwitchConfig) -> Pin {
        let (name, meaning) = match self {
            Self::Oversized => ("dropped_oversized", "Frames refused as longer than the longest."),
            Self::Unroutable => ("dropped_unroutable", "Frames refused as their tdest cannot exist."),
            Self::Overrun => ("dropped_overrun", "Packets that had no credit, or no such lane."),
            Self::Broken => ("dropped_broken", "Packets that ended as bad, or not at their PktLen."),
            Self::Foreign => ("dropped_foreign", "Packets that are no UC SEND to this LID within the MTU."),
            Self::Corrupt => ("dropped_corrupt", "Packets that came with a wrong ICRC."),
        };
        output(name, config.counter_bits, meaning)
    }
}

/// Bits in a system's `tdest` and `tid`.
pub fn port_bits(config: &SwitchConfig) -> usize {
    config.ports.next_power_of_two().ilog2() as usize
}

/// The pins of an endpoint, in the module's order.
#[rustfmt::skip]
pub fn endpoint_pins(config: &SwitchConfig) -> Vec<Pin> {
    let mut pins = vec![CLOCK, RESET, input("lid", LID_BITS, "Its own LID; changes only in reset.")];
    pins.extend(streams(config, LID_BITS, "The LID that it goes to.", "The LID that it came from."));
    pins.extend([
        input("hold", 1, "Launch no packet."),
        input("rx_valid", 1, "A word arrives."),
        input("rx_last", 1, "It ends its packet."),
        input("rx_bad", 1, "With rx_last: the packet is damaged."),
        input("rx_data", config.width, "The word, first byte lowest.").with("rx_valid"),
        input("rx_control", Control::BITS, "The neighbour's credit for tx."),
        output("tx_valid", 1, "A word leaves."),
        output("tx_last", 1, "It ends its packet."),
        output("tx_bad", 1, "Always low."),
        output("tx_data", config.width, "The word, first byte lowest.").with("tx_valid"),
        output("tx_control", Control::BITS, "The endpoint's credit for rx."),
    ]);
    pins.extend(Loss::ALL.iter().map(|loss| loss.pin(config)));
    pins
}

/// The pins of a system, in the module's order.
pub fn system_pins(config: &SwitchConfig) -> Vec<Pin> {
    let bits = port_bits(config);
    let streams = streams(config, bits, "The port that it goes to.", "The port that it came from.");
    let own_port = output("m_axis_tdest", bits, "This port's number.");
    let streams = streams.into_iter().chain([own_port]).map(apart);
    let counts = Loss::IN_SYSTEM.iter().map(|loss| each(loss.pin(config)));
    [CLOCK, RESET].into_iter().chain(streams).chain(counts).collect()
}

#[rustfmt::skip]
fn streams(config: &SwitchConfig, bits: usize, tdest: &'static str, tid: &'static str) -> [Pin; 14] {
    let offered = |name, bits, meaning| input(name, bits, meaning).with("s_axis_tvalid");
    let delivered = |name, bits, meaning| output(name, bits, meaning).with("m_axis_tvalid");
    [
        input("s_axis_tvalid", 1, "A beat of a frame is offered."),
        output("s_axis_tready", 1, "It is taken."),
        offered("s_axis_tdata", config.width, "Its bytes, the first lowest."),
        offered("s_axis_tkeep", config.word_bytes(), "A bit for each byte that counts."),
        offered("s_axis_tlast", 1, "It ends the frame."),
        offered("s_axis_tdest", bits, tdest),
        offered("s_axis_tuser", SL_BITS, "Its service level; tie to 0 if you have none."),
        output("m_axis_tvalid", 1, "A beat of a frame is delivered."),
        input("m_axis_tready", 1, "It is taken."),
        delivered("m_axis_tdata", config.width, "Its bytes, the first lowest, with zeros above them."),
        delivered("m_axis_tkeep", config.word_bytes(), "All ones, except with tlast."),
        delivered("m_axis_tlast", 1, "It ends the frame."),
        delivered("m_axis_tid", bits, tid),
        delivered("m_axis_tuser", SL_BITS, "Its service level."),
    ]
}
