//! InfiniBand packets, from LRH to ICRC.

use crate::{Blocks, Lane, Lid};

/// Bytes in the local route header.
pub const LRH_BYTES: usize = 8;
/// Bytes in the global route header.
pub const GRH_BYTES: usize = 40;
/// Bytes in the base transport header.
pub const BTH_BYTES: usize = 12;
/// Bytes in the invariant CRC.
pub const ICRC_BYTES: usize = 4;
/// The ICRC's polynomial, which is Ethernet's, without its x³² term.
pub const ICRC_POLYNOMIAL: u32 = 0x04C1_1DB7;
/// The same function's result for any packet with its own ICRC included.
pub const ICRC_RESIDUE: u32 = 0x2144_DF1C;
/// Bytes in the variant CRC, which takes credit but never crosses a core port.
pub const VCRC_BYTES: usize = 2;
/// Bytes in the unit of PktLen.
pub const LENGTH_UNIT: usize = 4;
/// The most bytes that headers and ICRC add to a payload.
pub const MAX_OVERHEAD: usize = 124;
/// Bytes in the largest packet on VL15, whose MTU is 256.
pub const LARGEST_VL15: usize = 256 + MAX_OVERHEAD;
/// Service levels.
pub const SERVICE_LEVELS: usize = 16;
/// FECN, within the byte at [`NextHeader::fecn_byte`].
pub const FECN: u8 = 0x80;

/// Credit that a packet of `bytes` takes.
pub const fn blocks(bytes: usize) -> Blocks {
    Blocks((bytes + VCRC_BYTES).div_ceil(Blocks::BYTES) as u16)
}

/// What follows the LRH: its LNH field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum NextHeader {
    /// A raw packet, with no BTH and no ICRC.
    Raw = 0,
    /// A raw IPv6 packet.
    RawIpv6 = 1,
    /// A BTH.
    #[default]
    Local = 2,
    /// A GRH, and then a BTH.
    Global = 3,
}

impl NextHeader {
    /// Where the BTH starts, if there is one.
    pub const fn bth(self) -> Option<usize> {
        match self {
            Self::Raw | Self::RawIpv6 => None,
            Self::Local => Some(LRH_BYTES),
            Self::Global => Some(LRH_BYTES + GRH_BYTES),
        }
    }

    /// The byte that holds FECN, if there is one.
    pub fn fecn_byte(self) -> Option<usize> {
        self.bth().map(|bth| bth + 4)
    }

    /// Bytes in the smallest packet of this kind.
    pub const fn smallest_packet(self) -> usize {
        match self.bth() {
            Some(bth) => bth + BTH_BYTES + ICRC_BYTES,
            None => 20,
        }
    }
}

/// The local route header: all that a switch reads of a packet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lrh {
    /// The lane on the current link.
    pub lane: Lane,
    /// Link version; only 0 is valid.
    pub version: u8,
    /// Service level.
    pub sl: u8,
    /// What follows.
    pub next: NextHeader,
    /// Destination.
    pub dlid: Lid,
    /// PktLen: 4-byte units from LRH to ICRC.
    pub length: u16,
    /// Source.
    pub slid: Lid,
}

impl Lrh {
    /// The largest PktLen that the field can hold.
    pub const MAX_LENGTH: u16 = 0x7FF;

    /// Reads the header from its bytes.
    pub fn parse(bytes: [u8; LRH_BYTES]) -> Self {
        let field = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        Self {
            lane: Lane(bytes[0] >> 4),
            version: bytes[0] & 0xF,
            sl: bytes[1] >> 4,
            next: <NextHeader as strum::VariantArray>::VARIANTS[usize::from(bytes[1] & 3)],
            dlid: Lid(field(2)),
            length: field(4) & Self::MAX_LENGTH,
            slid: Lid(field(6)),
        }
    }

    /// The header's bytes, with its reserved bits zero.
    pub fn to_bytes(self) -> [u8; LRH_BYTES] {
        let [dlid, length, slid] = [self.dlid.0, self.length, self.slid.0].map(u16::to_be_bytes);
        let first = self.lane.0 << 4 | self.version;
        let second = self.sl << 4 | self.next as u8;
        [first, second, dlid[0], dlid[1], length[0], length[1], slid[0], slid[1]]
    }

    /// Bytes from LRH to ICRC.
    pub const fn bytes(self) -> usize {
        self.length as usize * LENGTH_UNIT
    }

    /// Credit that the packet takes.
    pub const fn blocks(self) -> Blocks {
        blocks(self.bytes())
    }
}

/// The ICRC of a packet's bytes before it, or none for a raw packet.
///
/// Fields that switches and routers may change count as all ones.
pub fn icrc(covered: &[u8]) -> Option<[u8; ICRC_BYTES]> {
    let next = Lrh::parse(*covered.first_chunk()?).next;
    let variant_end = next.fecn_byte()? + 1;
    let (headers, rest) = covered.split_at_checked(variant_end)?;
    let mut buffer = [0; LRH_BYTES + GRH_BYTES + BTH_BYTES];
    let masked = &mut buffer[..variant_end];
    masked.copy_from_slice(headers);
    masked[variant_end - 1] = 0xFF;
    if next == NextHeader::Global {
        let (lrh, grh) = masked.split_at_mut(LRH_BYTES);
        lrh.fill(0xFF);
        // Traffic class, flow label and hop limit.
        grh[0] |= 0x0F;
        grh[1..4].fill(0xFF);
        grh[7] = 0xFF;
    } else {
        masked[0] |= 0xF0;
    }
    let mut crc = crc32fast::Hasher::new();
    crc.update(masked);
    crc.update(rest);
    Some(crc.finalize().to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::captured::{ACK, GLOBAL};

    fn bytes(sealed: &[u8]) -> Vec<u8> {
        sealed[..sealed.len() - VCRC_BYTES].into()
    }

    fn icrc_holds(packet: &[u8]) -> bool {
        let (covered, crc) = packet.split_last_chunk().unwrap();
        icrc(covered) == Some(*crc)
    }

    #[test]
    fn captured_headers_parse_and_print() {
        for packet in [bytes(ACK), bytes(GLOBAL)] {
            let lrh = Lrh::parse(*packet.first_chunk().unwrap());
            assert_eq!(lrh.bytes(), packet.len());
            assert_eq!(lrh.to_bytes(), packet[..LRH_BYTES]);
        }
        let lrh = Lrh::parse(*bytes(ACK).first_chunk().unwrap());
        assert_eq!((lrh.dlid, lrh.slid, lrh.next), (Lid(4), Lid(1), NextHeader::Local));
    }

    #[test]
    fn the_icrc_ignores_lane_and_fecn_but_not_payload() {
        for (sealed, next) in [(ACK, NextHeader::Local), (GLOBAL, NextHeader::Global)] {
            let mut packet = bytes(sealed);
            assert!(icrc_holds(&packet));
            let fecn = next.fecn_byte().unwrap();
            packet[0] |= 0x30;
            packet[fecn] |= FECN;
            assert!(icrc_holds(&packet));
            packet[fecn + 1] ^= 1;
            assert!(!icrc_holds(&packet));
        }
    }

    #[test]
    fn the_vcrc_takes_credit_too() {
        assert_eq!([60, 64, 256].map(blocks), [1, 2, 5].map(Blocks));
    }
}
