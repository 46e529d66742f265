//! The register map. Hardware decoding, the model, the C header and the manual all read it here.

use strum::VariantArray;

use crate::SwitchConfig;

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
    TableEntries,
    Groups,
    Threshold,
    MarkingRate,
    PacketSize,
    Forwarding,
    Multicast,
    Victim,
    HighLimit,
    Lifetime,
    StallCount,
    Faults,
    Counters,
    LaneTable,
    SlToLane,
    Headroom,
    OutputLevel,
    RedMin,
    RedMax,
    RedChance,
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
    /// A write of any value sets it to 0.
    WriteClears,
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
        ((address & self.mask()) >> self.shift) as usize
    }

    fn mask(self) -> u32 {
        ((1 << self.bits) - 1) << self.shift
    }
}

/// The indices of the arrays.
pub mod index {
    use super::Index;

    /// The port of every register that each port has one page of.
    pub const PORT: Index = Index { name: "port", shift: 12, bits: 8 };
    /// The cause of `FAULTS`.
    pub const CAUSE: Index = Index { name: "cause", shift: 2, bits: 4 };
    /// The counter of `COUNTERS`.
    pub const COUNTER: Index = Index { name: "counter", ..CAUSE };
    /// The table of `LANE_TABLE`: 0 is high and 1 low.
    pub const TABLE: Index = Index { name: "table", shift: 8, bits: 1 };
    /// The entry of `LANE_TABLE`.
    pub const ENTRY: Index = Index { name: "entry", shift: 2, bits: 6 };
    /// The group of `MULTICAST`.
    pub const GROUP: Index = Index { name: "group", shift: 3, bits: 12 };
    /// The half of a mask in `MULTICAST`.
    pub const HALF: Index = Index { name: "half", shift: 2, bits: 1 };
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
    /// The address bits that tell this register or array from all else.
    pub fn fixed_bits(&self) -> u32 {
        let words = (1 << ADDRESS_BITS) - (1 << BYTE_BITS);
        self.indices.iter().fold(words, |fixed, index| fixed & !index.mask())
    }

    /// The largest value that it holds.
    pub fn max(&self) -> u32 {
        u32::MAX >> (DATA_BITS - self.bits)
    }
}

impl Register {
    /// Every register. Those that only some switches decode come last.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Every register, in address order.
    pub fn by_address() -> impl Iterator<Item = Self> {
        let mut all = Self::ALL.to_vec();
        all.sort_by_key(|register| register.describe().base);
        all.into_iter()
    }

    /// This register's row of the map.
    #[rustfmt::skip]
    pub fn describe(self) -> Description {
        use Access::*;
        use index::*;
        let (base, indices, bits, access, meaning): (_, &[Index], _, _, _) = match self {
            Self::Ports => (0x00_0000, &[], 8, ReadOnly, "Data ports."),
            Self::Lanes => (0x00_0004, &[], 4, ReadOnly, "Data lanes."),
            Self::TableEntries => (0x00_0008, &[], 7, ReadOnly, "Entries in each lane table."),
            Self::Groups => (0x00_000C, &[], 13, ReadOnly, "Multicast groups."),
            Self::Threshold => (0x00_0100, &[], 4, ReadWrite,
                "Marking threshold: 0 is off, 1 loose, 15 aggressive."),
            Self::MarkingRate => (0x00_0104, &[], 16, ReadWrite,
                "Eligible packets left unmarked between two marks."),
            Self::PacketSize => (0x00_0108, &[], 8, ReadWrite,
                "Packets of fewer blocks are never marked."),
            Self::Headroom => (0x00_010C, &[], 12, ReadWrite,
                "A packet fills its buffer if it leaves fewer blocks of credit; 0 is never."),
            Self::OutputLevel => (0x00_0110, &[], 12, ReadWrite,
                "A backlog of more blocks triggers its output lane."),
            Self::RedMin => (0x00_0114, &[], 12, ReadWrite,
                "The backlog in blocks up to which red marks nothing."),
            Self::RedMax => (0x00_0118, &[], 12, ReadWrite,
                "The backlog in blocks above which red marks everything."),
            Self::RedChance => (0x00_011C, &[], 8, ReadWrite,
                "The chance of a mark at RED_MAX, in 256ths."),
            Self::Forwarding => (0x04_0000, &[LID], 8, WriteOnly,
                "The LID's output port; any value that is no port drops."),
            Self::Multicast => (0x08_0000, &[GROUP, HALF], 32, WriteOnly,
                "The outputs of LID 0xC000 + group: a bit for each, in the order of the pins."),
            Self::Victim => (0x10_0000, &[PORT], 1, ReadWrite,
                "1 lets the port mark even as a victim."),
            Self::HighLimit => (0x10_0004, &[PORT], 8, ReadWrite,
                "The 4 KiB that the high table sends before a low packet may go; 255 is no limit."),
            Self::Lifetime => (0x10_0008, &[PORT], 5, ReadWrite,
                "The head-of-queue lifetime, as a power of two times 4.096 us; from 20 it is off."),
            Self::StallCount => (0x10_000C, &[PORT], 3, ReadWrite,
                "Packets that must expire in a row to stall their lane; 0 is never."),
            Self::Faults => (0x10_0100, &[PORT, CAUSE], 16, WriteClears,
                "Packets that this port dropped or ended as bad; stops when full."),
            Self::Counters => (0x10_0140, &[PORT, COUNTER], 32, WriteClears,
                "InfiniBand's port counters, which stop when full."),
            Self::LaneTable => (0x10_0200, &[PORT, TABLE, ENTRY], 12, WriteOnly,
                "256 times the lane, plus its weight in blocks. Table 0 is high, and 1 low."),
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
            address & description.fixed_bits() == description.base
        })
    }
}

impl SwitchConfig {
    /// The start of [`Register::ALL`] that holds all of this switch's registers.
    pub fn registers(&self) -> &'static [Register] {
        let needed = self.congestion.marking.registers().iter().map(|&register| register as usize);
        &Register::ALL[..=needed.fold(Register::SlToLane as usize, usize::max)]
    }

    /// The value of a register that tells one of the switch's sizes.
    pub fn size_in(&self, register: Register) -> Option<usize> {
        match register {
            Register::Ports => Some(self.ports),
            Register::Lanes => Some(self.lanes),
            Register::TableEntries => Some(self.table_entries()),
            Register::Groups => Some(self.multicast),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counters::{Counter, Fault};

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
        assert_eq!(Register::at(0x10), None);
        assert!(Fault::COUNT.max(Counter::ALL.len()) <= 1 << index::CAUSE.bits);
    }
}
