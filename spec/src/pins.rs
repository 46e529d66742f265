//! The switch's pins, and their values in one cycle.

use crate::axi::{Master, Slave};
pub use crate::pin::Pin;
use crate::pin::{CLOCK, RESET, each, input, output};
use crate::{Blocks, Lane, SwitchConfig};

/// The message beside a port's data: one a cycle, in each direction. Zero is no message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control(pub u32);

impl Control {
    /// Bits in a message.
    pub const BITS: usize = 32;
    /// The lowest of the 4 bits that name a lane.
    pub const LANE_AT: usize = Blocks::BITS;
    /// The lowest of the 4 bits that give the message's kind.
    pub const KIND_AT: usize = Self::LANE_AT + 4;
    /// The lowest of the 8 bits that, on port 0, name a port beside a packet's first word.
    pub const PORT_AT: usize = Self::KIND_AT + 4;
    /// The kind that carries a credit limit, FCCL. Messages of other kinds are ignored.
    pub const CREDIT: u32 = 1;

    /// Lets the other side send on `lane` until its total reaches `limit`.
    pub fn credit(lane: Lane, limit: Blocks) -> Self {
        let lane = u32::from(lane.0) << Self::LANE_AT;
        Self(Self::CREDIT << Self::KIND_AT | lane | u32::from(limit.0))
    }

    /// The number of the port that it names.
    pub fn port(self) -> u8 {
        (self.0 >> Self::PORT_AT) as u8
    }

    /// The same message, naming the port of this number.
    pub fn with_port(self, number: u8) -> Self {
        Self(self.0 & !(0xFF << Self::PORT_AT) | u32::from(number) << Self::PORT_AT)
    }

    /// The lane and limit, if this is a credit message.
    pub fn as_credit(self) -> Option<(Lane, Blocks)> {
        let lane = Lane((self.0 >> Self::LANE_AT) as u8 & 0xF);
        let limit = Blocks::wrapped(self.0 as u16);
        (self.0 >> Self::KIND_AT & 0xF == Self::CREDIT).then_some((lane, limit))
    }
}

/// One direction of every port. A port's bit, word and message are at its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Links {
    /// Ports that carry a word.
    pub valid: u64,
    /// Ports whose word ends a packet.
    pub last: u64,
    /// Ports whose packet ends as bad.
    pub bad: u64,
    /// The words, in the order of their bytes on the wire.
    pub data: Vec<u8>,
    /// The messages, as little-endian bytes.
    pub control: Vec<u8>,
    word_bytes: usize,
}

impl Links {
    const CONTROL_BYTES: usize = Control::BITS / 8;

    fn idle(config: &SwitchConfig) -> Self {
        let word_bytes = config.word_bytes();
        let data = vec![0; config.crossbar_ports() * word_bytes];
        let control = vec![0; config.crossbar_ports() * Self::CONTROL_BYTES];
        Self { valid: 0, last: 0, bad: 0, data, control, word_bytes }
    }

    /// Lowers every valid and clears the messages. The data stay as they are.
    pub fn clear(&mut self) {
        (self.valid, self.last, self.bad) = (0, 0, 0);
        self.control.fill(0);
    }

    /// Takes the values of a switch of the same size, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        (self.valid, self.last, self.bad) = (other.valid, other.last, other.bad);
        self.data.copy_from_slice(&other.data);
        self.control.copy_from_slice(&other.control);
    }

    /// The word of the port at `index`.
    pub fn word(&self, index: usize) -> &[u8] {
        &self.data[index * self.word_bytes..][..self.word_bytes]
    }

    /// Puts a word on the port at `index`; `end` says whether it ends its packet, and as bad.
    pub fn send(&mut self, index: usize, word: &[u8], end: Option<End>) {
        self.data[index * self.word_bytes..][..self.word_bytes].copy_from_slice(word);
        self.valid |= 1 << index;
        self.last |= u64::from(end.is_some()) << index;
        self.bad |= u64::from(end == Some(End::Bad)) << index;
    }

    /// How the word of the port at `index` ends its packet, if it does.
    pub fn end(&self, index: usize) -> Option<End> {
        let end = if self.bad >> index & 1 == 1 { End::Bad } else { End::Good };
        (self.last >> index & 1 == 1).then_some(end)
    }

    /// Each port's message.
    pub fn messages(&self) -> impl Iterator<Item = Control> {
        self.control.as_chunks().0.iter().map(|bytes| Control(u32::from_le_bytes(*bytes)))
    }

    /// The message of the port at `index`.
    pub fn message(&self, index: usize) -> Control {
        Control(u32::from_le_bytes(self.control.as_chunks().0[index]))
    }

    /// Puts a message on the port at `index`.
    pub fn tell(&mut self, index: usize, message: Control) {
        self.control.as_chunks_mut().0[index] = message.0.to_le_bytes();
    }
}

/// How a packet ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Whole.
    Good,
    /// Damaged: whoever receives it in the end discards it.
    Bad,
}

/// The positions of the set bits of `mask`, lowest first.
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The input pins in one cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Synchronous reset.
    pub reset: bool,
    /// What the neighbours send.
    pub rx: Links,
    /// Ports whose `link_up` is low.
    pub down: u64,
    /// Ports whose `hold` is high.
    pub hold: u64,
    /// The management port.
    pub management: Master,
}

impl Inputs {
    /// Every link up, and all other pins low.
    pub fn idle(config: &SwitchConfig) -> Self {
        Self {
            reset: false,
            rx: Links::idle(config),
            down: 0,
            hold: 0,
            management: Master::default(),
        }
    }

    /// The `link_up` pin of a switch of `ports`.
    pub fn link_up(&self, ports: usize) -> u64 {
        !self.down & u64::MAX >> (64 - ports)
    }
}

/// The output pins in one cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outputs {
    /// The switch has finished its reset.
    pub ready: bool,
    /// What the switch sends.
    pub tx: Links,
    /// The management port.
    pub management: Slave,
}

impl Outputs {
    /// Every pin low.
    pub fn idle(config: &SwitchConfig) -> Self {
        Self { ready: false, tx: Links::idle(config), management: Slave::default() }
    }

    /// Takes the values of a switch of the same size, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        (self.ready, self.management) = (other.ready, other.management);
        self.tx.copy_from(&other.tx);
    }
}

impl Pin {
    /// The pins of a switch, in the module's order.
    #[rustfmt::skip]
    pub fn all(config: &SwitchConfig) -> Vec<Self> {
        let ports = [
            CLOCK,
            RESET,
            output("ready", 1, "Reset has finished."),
            each(input("rx_valid", 1, "A word arrives.")),
            each(input("rx_last", 1, "It ends its packet.")),
            each(input("rx_bad", 1, "With rx_last: the packet is damaged.")),
            each(input("rx_data", config.width, "The word, first byte lowest.")),
            each(input("rx_control", Control::BITS, "The neighbour's credit for tx.")),
            each(output("tx_valid", 1, "A word leaves.")),
            each(output("tx_last", 1, "It ends its packet.")),
            each(output("tx_bad", 1, "With tx_last: the packet is damaged.")),
            each(output("tx_data", config.width, "The word, first byte lowest.")),
            each(output("tx_control", Control::BITS, "The switch's credit for rx.")),
            each(input("link_up", 1, "While it is low, packets for tx are discarded.")),
            each(input("hold", 1, "While it is high, they wait.")),
        ];
        [&ports[..], &Master::PINS, &Slave::PINS].concat()
    }
}
