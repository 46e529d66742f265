//! What a link adds around the switch's packets: the VCRC, and flow-control packets.

use crc::{Algorithm, Crc};

use crate::packet::VCRC_BYTES;
use crate::{Blocks, Lane};

/// The VCRC's polynomial, without its x¹⁶ term. Bits enter lowest first.
pub const VCRC_POLYNOMIAL: u16 = 0x100B;
/// What the VCRC's register starts from, and what its result is XORed with.
pub const VCRC_SEED: u16 = 0xFFFF;
/// What the register holds after any bytes and their own VCRC.
pub const VCRC_RESIDUE: u16 = 0x556F;

static VCRC: Crc<u16> = Crc::<u16>::new(&Algorithm {
    width: 16,
    poly: VCRC_POLYNOMIAL,
    init: VCRC_SEED,
    refin: true,
    refout: true,
    xorout: VCRC_SEED,
    check: 0x0A3D,
    residue: VCRC_RESIDUE,
});

/// The VCRC of a packet from LRH to ICRC. It follows them on the wire, low byte first.
pub fn vcrc(covered: &[u8]) -> u16 {
    VCRC.checksum(covered)
}

/// A packet with its VCRC behind it.
pub fn seal(packet: &[u8]) -> Vec<u8> {
    [packet, &vcrc(packet).to_le_bytes()].concat()
}

/// The bytes before the VCRC, if it is theirs.
pub fn unseal(sealed: &[u8]) -> Option<&[u8]> {
    let (packet, crc) = sealed.split_last_chunk::<VCRC_BYTES>()?;
    (vcrc(packet).to_le_bytes() == *crc).then_some(packet)
}

/// One lane's credit in both directions: op 4, FCTBS 12, VL 4, FCCL 12 and CRC 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlowControl {
    /// Op 1 rather than 0: its sender is initialising the link.
    pub initial: bool,
    /// FCTBS: the blocks that its sender has sent on the lane.
    pub sent: Blocks,
    /// The lane.
    pub lane: Lane,
    /// FCCL: the total that its receiver may have sent on the lane.
    pub limit: Blocks,
}

impl FlowControl {
    /// Bytes on the wire, with the CRC.
    pub const BYTES: usize = 4 + VCRC_BYTES;

    /// The packet's bytes. Its CRC is the same function as the VCRC.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let half =
            |top: u8, count: Blocks| (u16::from(top) << Blocks::BITS | count.0).to_be_bytes();
        let ([a, b], [c, d]) =
            (half(self.initial.into(), self.sent), half(self.lane.0, self.limit));
        let [low, high] = vcrc(&[a, b, c, d]).to_le_bytes();
        [a, b, c, d, low, high]
    }

    /// Reads a packet, unless its CRC is wrong or its op is unknown.
    pub fn parse(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let fields = unseal(&bytes)?;
        let [(op, sent), (lane, limit)] = [0, 2].map(|at| {
            (fields[at] >> 4, Blocks::wrapped(u16::from_be_bytes([fields[at], fields[at + 1]])))
        });
        (op <= 1).then_some(Self { initial: op == 1, sent, lane: Lane(lane), limit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::captured::{ACK, GLOBAL, MARKED_ACK};

    #[test]
    fn captured_packets_carry_their_vcrc_and_any_wrong_bit_shows() {
        assert_eq!(vcrc(b"123456789"), VCRC.algorithm.check);
        for sealed in [ACK, MARKED_ACK, GLOBAL] {
            assert_eq!(seal(unseal(sealed).unwrap()), sealed);
            assert_eq!(vcrc(sealed) ^ VCRC_SEED, VCRC_RESIDUE);
            for bit in 0..8 * sealed.len() {
                let mut damaged = sealed.to_vec();
                damaged[bit / 8] ^= 1 << (bit % 8);
                assert_eq!(unseal(&damaged), None);
            }
        }
    }

    #[test]
    fn a_flow_control_packet_has_its_fields_in_order() {
        let (sent, limit) = (Blocks(0xABC), Blocks(0xDEF));
        let packet = FlowControl { initial: true, sent, lane: Lane(3), limit };
        assert_eq!(packet.to_bytes(), [0x1A, 0xBC, 0x3D, 0xEF, 0xA7, 0x16]);
        for packet in [packet, FlowControl { initial: false, ..packet }] {
            assert_eq!(FlowControl::parse(packet.to_bytes()), Some(packet));
        }
    }

    #[test]
    fn a_damaged_or_unknown_flow_control_packet_is_refused() {
        assert_eq!(FlowControl::parse([0x1A, 0xBC, 0x3D, 0xEE, 0xA7, 0x16]), None);
        assert_eq!(FlowControl::parse(seal(&[0x2A, 0xBC, 0x3D, 0xEF]).try_into().unwrap()), None);
    }
}
