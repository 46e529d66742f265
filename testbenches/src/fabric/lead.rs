//! One direction of a port: the model's packets and credit, as levels on the pins that show it.

use crosslane_sim::random::Rng;
use crosslane_sim::switch::Packet;
use crosslane_spec::SwitchConfig;
use crosslane_spec::endpoint::SendBth;
use crosslane_spec::levels::Levels;
use crosslane_spec::packet::{ICRC_BYTES, icrc};
use crosslane_spec::pins::Control;
use rand::{RngCore, SeedableRng};

/// The names of the pins. Those for `bad` stay low.
#[derive(Clone, Copy)]
pub struct Names {
    valid: &'static str,
    last: &'static str,
    data: &'static str,
    control: &'static str,
}

macro_rules! names {
    ($prefix:literal) => {
        Names {
            valid: concat!($prefix, "_valid"),
            last: concat!($prefix, "_last"),
            data: concat!($prefix, "_data"),
            control: concat!($prefix, "_control"),
        }
    };
}

/// Into and out of an outer port.
pub const OUTER: [Names; 2] = [names!("rx"), names!("tx")];
/// The same for an inner one.
pub const INNER: [Names; 2] = [names!("tap_rx"), names!("tap_tx")];

pub struct Lead {
    names: Names,
    part: usize,
    /// The words of the latest packet, and how many of their bytes have been shown.
    bytes: Vec<u8>,
    shown: usize,
    message: Option<Control>,
}

impl Lead {
    pub fn new(names: Names, part: usize) -> Self {
        Self { names, part, bytes: Vec::new(), shown: 0, message: None }
    }

    /// Starts a packet in this cycle, unless one is under way.
    pub fn start(&mut self, packet: Packet, config: &SwitchConfig) -> Result<(), &'static str> {
        if self.shown < self.bytes.len() {
            return Err("two packets overlap");
        }
        (self.bytes, self.shown) = (words(packet, config), 0);
        Ok(())
    }

    /// Gives this cycle its message, unless it has one.
    pub fn tell(&mut self, message: Control) -> Result<(), &'static str> {
        self.message.replace(message).map_or(Ok(()), |_| Err("two credits share a cycle"))
    }

    /// Puts this cycle on pins that are low, and says whether it ends a packet.
    pub fn show(&mut self, levels: &mut Levels) -> bool {
        let (Names { valid, last, data, control }, part) = (self.names, self.part);
        if let Some(Control(message)) = self.message.take() {
            levels.set((control, part), message);
        }
        if self.shown == self.bytes.len() {
            return false;
        }
        let word = levels.bytes_mut((data, part));
        word.copy_from_slice(&self.bytes[self.shown..][..word.len()]);
        self.shown += word.len();
        let is_last = self.shown == self.bytes.len();
        levels.set((valid, part), true);
        levels.set((last, part), is_last);
        is_last
    }
}

/// The model has no payload. This one follows from the packet's source and number, so it is the
/// same on every link, and no other packet's.
fn words(Packet { lrh, marked, tag, .. }: Packet, config: &SwitchConfig) -> Vec<u8> {
    let mut bytes = vec![0; config.words(lrh.bytes()) * config.word_bytes()];
    Rng::seed_from_u64(u64::from(lrh.slid.0) << u32::BITS | u64::from(tag)).fill_bytes(&mut bytes);
    let bth = SendBth { marked, psn: tag, ..SendBth::default() };
    let headers = [&lrh.to_bytes()[..], &bth.to_bytes()].concat();
    bytes[..headers.len()].copy_from_slice(&headers);
    let (covered, rest) = bytes.split_at_mut(lrh.bytes() - ICRC_BYTES);
    rest[..ICRC_BYTES].copy_from_slice(&icrc(covered).expect("hosts send no raw packets"));
    bytes
}
