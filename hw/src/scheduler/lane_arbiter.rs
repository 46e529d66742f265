use crosslane_spec::lanes::{Entry, Priority};
use crosslane_spec::registers::Register;

use super::high_limit::HighLimit;
use super::lane_table::LaneTable;
use crate::Sizes;
use crate::bundles::EntryWrite;
use crate::cells::{Delay, Lowest, Ram, Read};
use crate::hdl::prelude::*;

/// Ranks an output's lanes: those of the high table, and then those of the low one.
///
/// Once the high table has sent its limit, the two change places for one packet of the low table.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LaneArbiter {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Writes the tables.
    pub write: EntryWrite<kind::In>,
    /// The high-priority limit.
    pub limit: In,
    /// The first cycle of a round.
    pub sample: In<bool>,
    /// The last cycle of a round.
    pub commit: In<bool>,
    /// After sample: the lane that competes in this round.
    pub lane: In,
    /// At m: it is matched.
    pub serve: In<bool>,
    /// At m+2: that packet's credit.
    pub blocks: In,
    /// At sample: the lanes that either table serves.
    pub listed: OutReg,
    /// At sample: for each lane, the lower lanes that it comes before.
    pub overtakes: Vec<OutReg>,
    /// The lanes that the table in first place serves.
    favoured: Local,
    /// For each lane, the other lanes with which the low table settles its order.
    by_low: Vec<Local>,
    /// A bit for the table that the competing lane would be served from.
    account: Reg,
    from_low: Local<bool>,
    /// That table's entries, from the lane's next one on.
    found: Reg,
    /// The last entry is always among those.
    last_entry: Const,
    found_entry: Lowest,
    /// At commit: the weight that this entry has left, less 1.
    spare: Reg,
    /// `account`, `found` and `spare` from m on, when a write may have changed the tables.
    served_account: Reg,
    served_entries: Reg,
    served_spare: Reg,
    charged: Local,
    charge: Delay,
    /// Each entry's weight less 1, by table.
    spares: Ram,
    /// High, and then low.
    tables: Vec<LaneTable>,
    high_limit: HighLimit,
    entry_bits: Const,
}

impl LaneArbiter {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, tables) = (sizes.lanes, Priority::ALL.len());
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            write: EntryWrite::new(sizes),
            limit: In::new(Register::HighLimit.describe().bits),
            sample: In::bit(),
            commit: In::bit(),
            lane: In::new(sizes.lane_bits),
            serve: In::bit(),
            blocks: In::new(sizes.credit_bits),
            listed: OutReg::new(lanes),
            overtakes: many(lanes, || OutReg::new(lanes)),
            favoured: Local::new(lanes),
            by_low: many(lanes, || Local::new(lanes)),
            account: Reg::new(tables),
            from_low: Local::bit(),
            found: Reg::new(sizes.entries),
            last_entry: Const::new(1u64 << (sizes.entries - 1)),
            found_entry: Lowest::new(sizes.entries),
            spare: Reg::new(Entry::WEIGHT_BITS),
            served_account: Reg::new(tables),
            served_entries: Reg::new(sizes.entries),
            served_spare: Reg::new(Entry::WEIGHT_BITS),
            charged: Local::new(Entry::WEIGHT_BITS + 1),
            charge: Delay::new(tables, 2),
            spares: Ram::new(tables << sizes.entry_bits, Entry::WEIGHT_BITS, Read::Direct),
            tables: many(tables, || LaneTable::new(sizes)),
            high_limit: HighLimit::new(sizes),
            entry_bits: Const::new(sizes.entry_bits),
        }
    }
}

impl Logic for LaneArbiter {
    #[hdl_gen]
    fn update(&mut self) {
        self.listed.next = self.tables[0].listed.val() | self.tables[1].listed.val();
        if self.high_limit.yields.val() {
            self.favoured.next = self.tables[1].listed.val();
        } else {
            self.favoured.next = self.tables[0].listed.val();
        }
        for l in 0..self.overtakes.len() {
            self.by_low[l].next = (self.favoured.val()
                | (!0.to_bits() * self.favoured.val().get_bit(l)))
                ^ (!0.to_bits() * !self.high_limit.yields.val());
            self.overtakes[l].next = (self.tables[1].overtakes[l].val() & self.by_low[l].val())
                | (self.tables[0].overtakes[l].val() & !self.by_low[l].val());
        }

        self.from_low.next =
            self.favoured.val().get_bit(self.lane.val()) == self.high_limit.yields.val();
        self.account.next =
            self.listed.val().get_bit(self.lane.val()).to_bits() << self.from_low.val().to_bits();
        self.found.next = self.tables[0].coming[self.lane.val()].val() | self.last_entry.val();
        if self.from_low.val() {
            self.found.next = self.tables[1].coming[self.lane.val()].val() | self.last_entry.val();
        }

        self.spares.write.next = self.write.tables.val().any().into();
        self.spares.write_address.next =
            ((self.write.tables.val() >> 1) << self.entry_bits.val()) | self.write.entry.val();
        self.spares.write_data.next = self.write.spare.val();
        self.found_entry.members.next = self.found.val();
        self.spares.address[0].next =
            ((self.account.val() >> 1) << self.entry_bits.val()) | self.found_entry.first.val();
        self.spare.next = self.spares.data[0].val();
        if self.commit.val() {
            self.served_account.next = self.account.val();
            self.served_entries.next = self.found.val();
            self.served_spare.next = self.spare.val();
        }
        self.charged.next = self.served_spare.val() - self.blocks.val();
        self.charge.early.next = self.served_account.val() * self.serve.val();

        for t in 0..self.tables.len() {
            if self.account.val().get_bit(t)
                && self.tables[t].begun.val()
                && self.found.val() == self.tables[t].pointer.val()
            {
                self.spare.next = self.tables[t].spare.val();
            }
            self.tables[t].clear.next = self.clear.val();
            EntryWrite::join(&mut self.write, &mut self.tables[t].write);
            self.tables[t].write.tables.next = self.write.tables.val().get_bit(t).into();
            self.tables[t].serve.next = self.serve.val() && self.served_account.val().get_bit(t);
            self.tables[t].served.next = self.served_entries.val();
            self.tables[t].charge.next = self.charge.late.val().get_bit(t);
            self.tables[t].charged.next = self.charged.val();
        }

        self.high_limit.clear.next = self.clear.val() || self.charge.late.val().get_bit(1);
        self.high_limit.sample.next = self.sample.val();
        self.high_limit.limit.next = self.limit.val();
        self.high_limit.serve.next = self.serve.val() && self.served_account.val().get_bit(0);
        self.high_limit.charge.next = self.charge.late.val().get_bit(0);
        self.high_limit.blocks.next = self.blocks.val();
    }
}
