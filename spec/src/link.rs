//! The link block: its pins, faults, delays and buffers. `docs/link.md` gives the rules around them.

use std::ops::RangeInclusive;

use strum::VariantArray;

use crate::SwitchConfig;
use crate::packet::{LENGTH_UNIT, NextHeader};
use crate::pin::{CLOCK, Pin, RESET, input, output};
use crate::pins::Control;
use crate::timing::{SPACING, Timing};

/// Every lane's credit is reported at least this often, in cycles.
pub const REFRESH: u64 = 1024;
/// From a word on the core's pins to its entering the transmit buffer.
pub const INTAKE_DELAY: u64 = 3;
/// From a word's entering a buffer, or its packet's acceptance there, to when it can leave.
pub const BUFFER_DELAY: u64 = 3;
/// From a word's entering or leaving a buffer to its effect on `hold`.
pub const HOLD_DELAY: u64 = 3;
/// From the same to its effect on whether a packet that enters has room.
pub const ROOM_DELAY: u64 = 4;
/// From a credit message of the core's to the first slot that can report it.
pub const LIMIT_DELAY: u64 = 2;

/// Why the link dropped or spoiled a frame or packet. Each counts under the first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`meaning` documents each one")]
pub enum LinkFault {
    ArrivedBad,
    BadCrc,
    BadFlowControl,
    BadLength,
    Overflow,
    Refused,
    Spoiled,
    LinkDown,
}

impl LinkFault {
    /// Every cause, in order.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// How many causes there are.
    pub const COUNT: usize = Self::ALL.len();

    /// One line for the manual.
    #[rustfmt::skip]
    pub fn meaning(self) -> &'static str {
        match self {
            Self::ArrivedBad => "From the wire: it ended as bad, or the PHY went down within it.",
            Self::BadCrc => "From the wire: its CRC is wrong, or covers nothing.",
            Self::BadFlowControl => "From the wire: flow control of a wrong length, op or lane.",
            Self::BadLength => "From the wire: its PktLen is out of range, or is not its length.",
            Self::Overflow => "From the wire: the receive buffer had no room.",
            Self::Refused => "From the core: its PktLen is out of range, or it came in spite of `hold`.",
            Self::Spoiled => "From the core: sent as bad, since its PktLen is not its length.",
            Self::LinkDown => "From the core: discarded, since the link was down when its turn came.",
        }
    }
}

/// The delays and sizes that depend on a link's configuration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkShape {
    /// The 4-byte units in a word.
    pub units: usize,
    /// The bytes that a packet may have, from LRH to ICRC.
    pub packet_bytes: RangeInclusive<usize>,
    /// From a slot to its word on the wire.
    pub send_delay: u64,
    /// From a word on the wire to its entering the receive buffer, and to its frame's verdict.
    pub check_delay: u64,
    /// How long after `hold` has risen the core may still start a packet.
    pub hold_reach: u64,
    /// The words in the transmit buffer that raise `hold`: enough to last until the core resumes.
    pub hold_level: usize,
    /// Words in the transmit buffer.
    pub tx_depth: usize,
    /// Words in the receive buffer, which fills with one packet while another leaves.
    pub rx_depth: usize,
    /// The largest packet, and the words that a level does not show yet.
    reserve: usize,
}

impl LinkShape {
    /// The shape of a link for a port of this switch.
    pub fn of(config: &SwitchConfig) -> Self {
        let (timing, units) = (Timing::of(config), config.word_bytes() / LENGTH_UNIT);
        let crc_delay = 2 + u64::from(units.ilog2());
        let hold_reach = timing.round + timing.departure;
        let hold_level = (hold_reach + HOLD_DELAY + INTAKE_DELAY + 2 * BUFFER_DELAY) as usize;
        let reserve = config.words(config.largest_packet()) + ROOM_DELAY as usize;
        Self {
            units,
            packet_bytes: NextHeader::Raw.smallest_packet()..=config.largest_packet(),
            send_delay: crc_delay + 3,
            check_delay: crc_delay + 3,
            hold_reach,
            hold_level,
            tx_depth: (hold_level + (hold_reach + HOLD_DELAY) as usize + reserve)
                .next_power_of_two(),
            rx_depth: (2 * reserve + 3 * SPACING as usize).next_power_of_two(),
            reserve,
        }
    }

    /// The highest level at which a buffer of `depth` words takes another packet.
    pub fn room(&self, depth: usize) -> usize {
        depth - self.reserve
    }

    /// From a word on the core's pins to the wire, on an idle link.
    pub fn transmit_latency(&self) -> u64 {
        INTAKE_DELAY + BUFFER_DELAY + self.send_delay
    }

    /// From a frame's last word on the wire to its packet's first on the core's pins, at best.
    pub fn receive_latency(&self) -> u64 {
        self.check_delay + BUFFER_DELAY + 1
    }

    /// From `phy_tx_ready` to the word that it allows.
    pub fn ready_latency(&self) -> u64 {
        self.send_delay + 1
    }
}

/// The pins of a link, in the module's order. Those of the core's side are named after the core's.
#[rustfmt::skip]
pub fn pins(config: &SwitchConfig) -> Vec<Pin> {
    let (width, unit_bits) = (config.width, LinkShape::of(config).units.ilog2() as usize);
    vec![
        CLOCK,
        RESET,
        input("core_ready", 1, "The core has finished its reset."),
        input("core_tx_valid", 1, "The core sends a word."),
        input("core_tx_last", 1, "It ends its packet.").with("core_tx_valid"),
        input("core_tx_bad", 1, "With core_tx_last: the packet is damaged.").with("core_tx_valid"),
        input("core_tx_data", width, "The word, first byte lowest.").with("core_tx_valid"),
        input("core_tx_control", Control::BITS, "The core's credit for what it receives."),
        output("core_rx_valid", 1, "A word goes to the core."),
        output("core_rx_last", 1, "It ends its packet."),
        output("core_rx_bad", 1, "Always low: the link delivers no damaged packet."),
        output("core_rx_data", width, "The word, first byte lowest.").with("core_rx_valid"),
        output("core_rx_control", Control::BITS, "The far end's credit for what the core sends."),
        output("link_up", 1, "Each end has heard the other."),
        output("hold", 1, "The core is to match no more packets."),
        input("phy_up", 1, "The PHY has a connection."),
        input("phy_tx_ready", 1, "The PHY will take a word, a fixed time from now."),
        output("phy_tx_valid", 1, "A word goes to the wire."),
        output("phy_tx_last", 1, "It ends its frame, and holds the CRC."),
        output("phy_tx_flow", 1, "With phy_tx_last: the frame is a flow-control packet."),
        output("phy_tx_bad", 1, "With phy_tx_last: the packet is damaged, and its CRC inverted."),
        output("phy_tx_units", unit_bits, "With phy_tx_last: the word has 4 * units + 2 bytes."),
        output("phy_tx_data", width, "The word, first byte lowest.").with("phy_tx_valid"),
        input("phy_rx_valid", 1, "A word comes from the wire."),
        input("phy_rx_last", 1, "It ends its frame.").with("phy_rx_valid"),
        input("phy_rx_flow", 1, "With phy_rx_last: the frame is a flow-control packet.").with("phy_rx_valid"),
        input("phy_rx_bad", 1, "With phy_rx_last: its sender or the PHY found it damaged.").with("phy_rx_valid"),
        input("phy_rx_units", unit_bits, "With phy_rx_last: the word has 4 * units + 2 bytes.").with("phy_rx_valid"),
        input("phy_rx_data", width, "The word, first byte lowest.").with("phy_rx_valid"),
        output("faults", LinkFault::COUNT * config.counter_bits, "A count for each cause, cause 0 lowest; each stops when full."),
    ]
}
