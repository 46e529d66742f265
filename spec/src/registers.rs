//! The register map. Hardware decoding, the model, the C header and the manual all read it here.

use strum::VariantArray;

/// Bits in a management address, which counts bytes.
pub const ADDRESS_BITS: usize = 24;
/// Bits in a register.
pub const DATA_BITS: usize = 32;
/// Address bits below a register, which are ignored.
pub const BYTE_BITS: usize = 2;

/// A register, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`describe` documents each one")]
pub enum Register {
    Ports,
    Lanes,
    Threshold,
    MarkingRate,
    PacketSize,
    Victim,
    Faults,
    Forwarding,
    SlToLane,
}

/// What the management bus may do with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Access {
    /// Writes are ignored.
    ReadOnly,
    /// Reads give 0.
    WriteOnly,
    /// Reads give what was written.
    ReadWrite,
}

/// One dimension of an array of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// What it selects.
    pub name: &'static str,
    /// The lowest address bit that it occupies.
    pub shift: usize,
    /// How many address bits it occupies.
    pub bits: usize,
}

impl Index {
    /// The value of this index in an address.
    pub fn of(self, address: u32) -> usize {
        (address as usize >> self.shift) & ((1 << self.bits) - 1)
    }
}

/// The indices of the arrays.
pub mod index {
    use super::Index;

    /// The port of `VICTIM`.
    pub const VICTIM_PORT: Index = Index { name: "port", shift: 2, bits: 8 };
    /// The port of `FAULTS`.
    pub const FAULT_PORT: Index = Index { name: "port", shift: 5, bits: 8 };
    /// The cause of `FAULTS`.
    pub const CAUSE: Index = Index { name: "cause", shift: 2, bits: 3 };
    /// The LID of `FORWARDING`.
    pub const LID: Index = Index { name: "lid", shift: 2, bits: 16 };
    /// The input of `SL_TO_LANE`.
    pub const INPUT: Index = Index { name: "input", shift: 14, bits: 8 };
    /// The output of `SL_TO_LANE`.
    pub const OUTPUT: Index = Index { name: "output", shift: 6, bits: 8 };
    /// The service level of `SL_TO_LANE`.
    pub const SL: Index = Index { name: "sl", shift: 2, bits: 4 };
}

/// Where a register is and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// The address with every index zero.
    pub base: u32,
    /// The indices, highest address bits first.
    pub indices: &'static [Index],
    /// Bits that hold its value. The rest read as 0 and are ignored in writes.
    pub bits: usize,
    /// What the bus may do with it.
    pub access: Access,
    /// One line for the manual and the C header.
    pub meaning: &'static str,
}

impl Description {
    /// How many low address bits select within this register or array.
    pub fn span_bits(&self) -> usize {
        self.indices.first().map_or(BYTE_BITS, |top| top.shift + top.bits)
    }

    /// The largest value that it holds.
    pub fn max(&self) -> u32 {
        u32::MAX >> (DATA_BITS - self.bits)
    }
}

impl Register {
    /// Every register, in address order.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// This register's row of the map.
    #[rustfmt::skip]
    pub fn describe(self) -> Description {
        use Access::*;
        use index::*;
        let (base, indices, bits, access, meaning): (_, &[Index], _, _, _) = match self {
            Self::Ports => (0x00_0000, &[], 8, ReadOnly, "Data ports."),
            Self::Lanes => (0x00_0004, &[], 4, ReadOnly, "Data lanes."),
            Self::Threshold => (0x00_0100, &[], 4, ReadWrite,
                "Marking threshold: 0 is off, 1 loose, 15 aggressive."),
            Self::MarkingRate => (0x00_0104, &[], 16, ReadWrite,
                "Eligible packets left unmarked between two marks."),
            Self::PacketSize => (0x00_0108, &[], 8, ReadWrite,
                "Packets of fewer blocks are never marked."),
            Self::Victim => (0x00_0400, &[VICTIM_PORT], 1, ReadWrite,
                "1 lets the port mark even as a victim."),
            Self::Faults => (0x01_0000, &[FAULT_PORT, CAUSE], 16, ReadOnly,
                "Packets that this input dropped or ended as bad since reset; stops when full."),
            Self::Forwarding => (0x04_0000, &[LID], 8, WriteOnly,
                "The LID's output port; any value that is no data port drops."),
            Self::SlToLane => (0x40_0000, &[INPUT, OUTPUT, SL], 4, WriteOnly,
                "The output lane; any value that is no data lane drops."),
        };
        Description { base, indices, bits, access, meaning }
    }

    /// The address of one element, given its indices in the order of the description.
    pub fn address(self, indices: &[usize]) -> u32 {
        let description = self.describe();
        assert_eq!(indices.len(), description.indices.len(), "indices of {self}");
        let offsets = description.indices.iter().zip(indices).map(|(index, at)| at << index.shift);
        description.base + offsets.sum::<usize>() as u32
    }

    /// The register that an address falls in.
    pub fn at(address: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|register| {
            let description = register.describe();
            (address ^ description.base) >> description.span_bits() == 0
        })
    }
}

/// Why a packet was dropped or ended as bad: the `cause` index of `FAULTS`.
///
/// A packet counts once, under the first cause that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[allow(missing_docs, reason = "`meaning` documents each one")]
pub enum Fault {
    TooSoon,
    Malformed,
    DeadLane,
    Overrun,
    NoRoute,
    NoLane,
    WrongLength,
    ArrivedBad,
}

impl Fault {
    /// Every cause, in order.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// How many causes there are.
    pub const COUNT: usize = Self::ALL.len();

    /// One line for the manual and the C header.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::TooSoon => "Dropped unread: it broke the spacing between packet starts.",
            Self::Malformed => "Dropped: LVer is not 0, or PktLen is too small or too large.",
            Self::DeadLane => "Dropped: it came on a lane that the switch does not have.",
            Self::Overrun => "Dropped: its lane had no credit for it.",
            Self::NoRoute => "Dropped: the forwarding table has no port for its DLID.",
            Self::NoLane => "Dropped: the SL-to-lane table has no lane for it.",
            Self::WrongLength => "Ended as bad: it was shorter or longer than its PktLen.",
            Self::ArrivedBad => "Ended as bad: its sender ended it so.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_element_decodes_to_its_own_register() {
        for &register in Register::ALL {
            let indices = register.describe().indices;
            let highest: Vec<_> = indices.iter().map(|index| (1 << index.bits) - 1).collect();
            for at in [vec![0; indices.len()], highest] {
                let address = register.address(&at);
                assert!(address < 1 << ADDRESS_BITS);
                assert_eq!(Register::at(address), Some(register));
                assert!(indices.iter().map(|index| index.of(address)).eq(at));
            }
        }
        assert_eq!(Register::at(0x08), None);
        assert_eq!(Fault::COUNT, 1 << index::CAUSE.bits);
    }
}
