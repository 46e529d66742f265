use crosslane_spec::lanes::{Entry, Priority};
use crosslane_spec::registers::{Register, index};

use crate::Sizes;
use crate::bundles::{Access, EntryWrite, Sweep};
use crate::hdl::prelude::*;

/// Writes the outputs' lane tables, from the bus or with their contents after reset.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct EntryWriter {
    title: Title,
    /// Reset.
    pub sweep: Sweep<kind::In>,
    /// The management access.
    pub access: Access<kind::In>,
    /// It is a write, and its time comes in the next cycle.
    pub apply: In<bool>,
    /// To the tables of `outputs`.
    pub write: EntryWrite<kind::OutReg>,
    /// A bit for each output.
    pub outputs: OutReg,
    /// The table, above the entry.
    swept: Local,
    entry: Local,
    value: Local,
    weight: Local,
    /// By table and entry.
    first_values: Vec<Const>,
    register_at: Const,
    table_at: Const,
    entry_at: Const,
    entry_bits: Const,
    weight_bits: Const,
    entries: Const,
}

impl EntryWriter {
    pub fn new(sizes: &Sizes) -> Self {
        let first_values = Priority::ALL.into_iter().flat_map(|priority| {
            let mut table = sizes.config.lane_table(priority);
            table.resize(1 << sizes.entry_bits, Entry::default());
            table.into_iter().map(|entry| Const::new(entry.to_register()))
        });
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            access: Access::new(sizes),
            apply: In::bit(),
            write: EntryWrite::new(sizes),
            outputs: OutReg::new(sizes.ports),
            swept: Local::new(sizes.entry_bits + 1),
            entry: Local::new(index::ENTRY.bits),
            value: Local::new(Register::LaneTable.describe().bits),
            weight: Local::new(Entry::WEIGHT_BITS),
            first_values: first_values.collect(),
            register_at: Const::new(Register::LaneTable as u8),
            table_at: Const::new(index::TABLE.shift),
            entry_at: Const::new(index::ENTRY.shift),
            entry_bits: Const::new(sizes.entry_bits),
            weight_bits: Const::new(Entry::WEIGHT_BITS),
            entries: Const::new(sizes.entries),
        }
    }
}

impl Logic for EntryWriter {
    #[hdl_gen]
    fn update(&mut self) {
        self.swept.next = self.sweep.index.val();
        self.entry.next = self.access.address.val() >> self.entry_at.val();
        if self.sweep.active.val() {
            self.outputs.next = !0.to_bits();
            self.write.tables.next = 1.to_bits() << (self.swept.val() >> self.entry_bits.val());
            self.write.entry.next = self.swept.val();
            self.value.next = self.first_values[self.swept.val()].val();
        } else {
            self.outputs.next = self.access.has_port.val().to_bits() << self.access.port.val();
            self.write.tables.next = (self.apply.val()
                && self.access.register.val().get_bit(self.register_at.val())
                && self.entry.val() < self.entries.val())
            .to_bits()
                << self.access.address.val().get_bit(self.table_at.val()).to_bits();
            self.write.entry.next = self.entry.val();
            self.value.next = self.access.data.val();
        }
        self.weight.next = self.value.val();
        self.write.lanes.next =
            self.weight.val().any().to_bits() << (self.value.val() >> self.weight_bits.val());
        self.write.spare.next = self.weight.val() - 1;
    }
}
