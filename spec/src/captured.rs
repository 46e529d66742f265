//! Test vectors from a capture of a real fabric, each from LRH to VCRC.

use hex_literal::hex;

/// An acknowledgement from LID 1 to LID 4, on lane 0.
pub const ACK: &[u8] = &hex!("0002000400070001 1140ffff00870408 00d40a551f000001 a80355503081");

/// The same on lane 3 and with FECN set. Its VCRC was computed, not captured.
pub const MARKED_ACK: &[u8] =
    &hex!("3002000400070001 1140ffff80870408 00d40a551f000001 a80355502c92");

/// An ARP request with a GRH, to the multicast LID 0xC000.
pub const GLOBAL: &[u8] = &hex!(
    "0003c00000210004 6000000000541b00 fe80000000000000 0002c9020024f636 ff12401bffff0000"
    "00000000ffffffff 6440ffff00ffffff 000020af00000b1b 0000040508060000 0020080014040001"
    "80000405fe800000 000000000002c902 0024f6360a000122 0000000000000000 0000000000000000"
    "000000000a00003a bd6bd6a88883"
);
