//! The values of a link's pins in one cycle.

use crosslane_spec::link::LinkFault;
use crosslane_spec::packet::{LENGTH_UNIT, Lrh, VCRC_BYTES};
use crosslane_spec::pins::{Control, End};

/// A word between core and link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoreWord {
    /// Its bytes.
    pub data: Vec<u8>,
    /// How it ends its packet, if it does.
    pub end: Option<End>,
}

/// A word between link and PHY.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WireWord {
    /// Its bytes.
    pub data: Vec<u8>,
    /// How it ends its frame, if it does.
    pub end: Option<FrameEnd>,
}

/// What a frame's last word says of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameEnd {
    /// The word's 4-byte units before the CRC.
    pub units: usize,
    /// The frame is flow control.
    pub flow: bool,
    /// It is damaged.
    pub bad: bool,
}

impl WireWord {
    /// The words of a frame, which is given with its CRC. Zeros fill the last.
    pub fn frame(sealed: &[u8], word_bytes: usize, flow: bool) -> impl Iterator<Item = Self> {
        sealed.chunks(word_bytes).map(move |bytes| {
            let units = bytes.len() / LENGTH_UNIT;
            let end = (bytes.len() < word_bytes).then_some(FrameEnd { units, flow, bad: false });
            let mut data = bytes.to_vec();
            data.resize(word_bytes, 0);
            Self { data, end }
        })
    }

    /// The bytes that belong to the frame.
    pub fn bytes(&self) -> &[u8] {
        &self.data[..self.end.map_or(self.data.len(), |end| end.units * LENGTH_UNIT + VCRC_BYTES)]
    }
}

/// The header in a packet's first word.
pub(super) fn header(word: &[u8]) -> Lrh {
    Lrh::parse(*word.first_chunk().expect("a word holds an LRH"))
}

/// The input pins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its pins")]
pub struct Inputs {
    pub reset: bool,
    pub core_ready: bool,
    pub core_tx: Option<CoreWord>,
    pub core_tx_control: Control,
    pub phy_up: bool,
    pub phy_tx_ready: bool,
    pub phy_rx: Option<WireWord>,
}

/// The output pins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its pins")]
pub struct Outputs {
    pub core_rx: Option<CoreWord>,
    pub core_rx_control: Control,
    pub link_up: bool,
    pub hold: bool,
    pub phy_tx: Option<WireWord>,
    pub faults: [u16; LinkFault::COUNT],
}
