//! A frame travels as one packet: LRH, the BTH of a UC SEND, the frame, padding and ICRC.

use crate::packet::{self, BTH_BYTES, ICRC_BYTES, LENGTH_UNIT, LRH_BYTES, Lrh, NextHeader};
use crate::{Lane, Lid};

/// Bytes before the frame.
pub const HEADER_BYTES: usize = LRH_BYTES + BTH_BYTES;
/// Bytes around the frame and its padding.
pub const OVERHEAD: usize = HEADER_BYTES + ICRC_BYTES;
/// Bits in a LID.
pub const LID_BITS: usize = 16;
/// Bits in a service level.
pub const SL_BITS: usize = 4;
/// Bits in a packet sequence number.
pub const PSN_BITS: usize = 24;
/// The opcode of a whole message on an unreliable connection.
pub const UC_SEND_ONLY: u8 = 0x24;

/// The default partition.
const P_KEY: u16 = 0xFFFF;

/// The base transport header of a UC SEND in the default partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SendBth {
    /// The bytes of padding that end the payload.
    pub pad: u8,
    /// FECN.
    pub marked: bool,
    /// The destination's queue pair.
    pub queue_pair: u32,
    /// The packet's sequence number.
    pub psn: u32,
}

impl Default for SendBth {
    /// For the lowest queue pair that is not management's, which endpoints use.
    fn default() -> Self {
        Self { pad: 0, marked: false, queue_pair: 2, psn: 0 }
    }
}

impl SendBth {
    /// Its bytes. The two numbers keep their low 24 bits.
    pub fn to_bytes(self) -> [u8; BTH_BYTES] {
        let [[_, a, b, c], [_, d, e, f]] = [self.queue_pair, self.psn].map(u32::to_be_bytes);
        let ([high, low], fecn) = (P_KEY.to_be_bytes(), if self.marked { packet::FECN } else { 0 });
        [UC_SEND_ONLY, self.pad << 4, high, low, fecn, a, b, c, 0, d, e, f]
    }
}

/// A frame, and its way from one endpoint to another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Where it is from.
    pub slid: Lid,
    /// Where it goes.
    pub dlid: Lid,
    /// Its service level.
    pub sl: u8,
    /// Its bytes.
    pub bytes: Vec<u8>,
}

impl Frame {
    /// The header of its packet on `lane`.
    pub fn lrh(&self, lane: Lane) -> Lrh {
        let Self { slid, dlid, sl, .. } = *self;
        let length = (OVERHEAD + self.bytes.len()).div_ceil(LENGTH_UNIT) as u16;
        Lrh { lane, version: 0, sl, next: NextHeader::Local, dlid, length, slid }
    }

    /// Its packet, from LRH to ICRC.
    pub fn to_packet(&self, lane: Lane, psn: u32) -> Vec<u8> {
        let lrh = self.lrh(lane);
        let pad = lrh.bytes() - OVERHEAD - self.bytes.len();
        let bth = SendBth { pad: pad as u8, psn, ..SendBth::default() }.to_bytes();
        let mut packet =
            [&lrh.to_bytes()[..], &bth, &self.bytes, &[0; LENGTH_UNIT][..pad]].concat();
        packet.extend(packet::icrc(&packet).expect("it has a BTH"));
        packet
    }

    /// The frame in a packet from LRH to ICRC, if that is a UC SEND. The ICRC is not checked.
    pub fn from_packet(packet: &[u8]) -> Option<Self> {
        let (lrh, rest) = packet.split_first_chunk()?;
        let (&[opcode, flags, ..], rest) = rest.split_first_chunk::<BTH_BYTES>()?;
        let Lrh { version, sl, next, dlid, slid, .. } = Lrh::parse(*lrh);
        let (pad, transport_version) = (usize::from(flags >> 4 & 3), flags & 0xF);
        let bytes = &rest[..rest.len().checked_sub(pad + ICRC_BYTES)?];
        ((version, next, opcode, transport_version) == (0, NextHeader::Local, UC_SEND_ONLY, 0))
            .then(|| Self { slid, dlid, sl, bytes: bytes.into() })
    }
}

#[cfg(test)]
mod tests {
    use hex_literal::hex;

    use super::*;

    #[test]
    fn a_frame_becomes_a_padded_send_and_comes_back() {
        let frame = Frame { slid: Lid(0x102), dlid: Lid(0x304), sl: 5, bytes: b"hello".into() };
        let packet = frame.to_packet(Lane(1), 0x0A0B0C);
        // The ICRC is zlib's CRC-32 of the bytes before it, with the variant ones set.
        let expected = hex!("1052030400080102 2430ffff00000002000a0b0c 68656c6c6f000000 2fdb1722");
        assert_eq!(packet, expected);
        assert_eq!(Frame::from_packet(&packet), Some(frame));
    }

    #[test]
    fn other_packets_hold_no_frame() {
        let empty = Frame::default().to_packet(Lane(0), 0);
        assert_eq!(Frame::from_packet(&empty), Some(Frame::default()));
        // LVer, LNH, the opcode, the transport version, and padding with no payload.
        for (at, bit) in [(0, 1), (1, 1), (8, 1), (9, 1), (9, 0x10)] {
            let mut other = empty.clone();
            other[at] ^= bit;
            assert_eq!(Frame::from_packet(&other), None);
        }
    }
}
