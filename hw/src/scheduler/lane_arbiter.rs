use crosslane_spec::lanes::{LIMIT_BLOCKS, NO_LIMIT, Priority};
use crosslane_spec::registers::Register;

use super::lane_table::LaneTable;
use crate::Sizes;
use crate::bundles::EntryWrite;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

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
    /// After sample: the lane that competes in this round.
    pub lane: In,
    /// At commit: it is matched.
    pub serve: In<bool>,
    /// At m+2: that packet's credit.
    pub blocks: In,
    /// At sample: the lanes that either table serves.
    pub listed: OutReg,
    /// At sample: for each lane, the lower lanes that it comes before.
    pub overtakes: Vec<OutReg>,
    /// Blocks from the high table since the last low packet, up to the limit.
    sent: Reg,
    /// The latest packet was a high one.
    high_went: Reg<bool>,
    reached: Local<bool>,
    yields: Local<bool>,
    /// The lanes that the table in first place serves.
    favoured: Local,
    /// For each lane, the other lanes with which the low table settles its order.
    by_low: Vec<Local>,
    /// A bit for the table that the competing lane would be served from.
    account: Reg,
    had_reached: Reg<bool>,
    adding: Reg<bool>,
    charge: Delay,
    /// High, and then low.
    tables: Vec<LaneTable>,
    unit_bits: Const,
    no_limit: Const,
}

impl LaneArbiter {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, tables) = (sizes.lanes, Priority::ALL.len());
        let largest = usize::from(sizes.config.largest_blocks().0);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            write: EntryWrite::new(sizes),
            limit: In::new(Register::HighLimit.describe().bits),
            lane: In::new(sizes.lane_bits),
            serve: In::bit(),
            blocks: In::new(sizes.credit_bits),
            listed: OutReg::new(lanes),
            overtakes: many(lanes, || OutReg::new(lanes)),
            sent: Reg::new(value_bits(usize::from(NO_LIMIT) * LIMIT_BLOCKS + largest)),
            high_went: Reg::bit(),
            reached: Local::bit(),
            yields: Local::bit(),
            favoured: Local::new(lanes),
            by_low: many(lanes, || Local::new(lanes)),
            account: Reg::new(tables),
            had_reached: Reg::bit(),
            adding: Reg::bit(),
            charge: Delay::new(tables, 3),
            tables: many(tables, || LaneTable::new(sizes)),
            unit_bits: Const::new(index_bits(LIMIT_BLOCKS)),
            no_limit: Const::new(NO_LIMIT),
        }
    }
}

impl Logic for LaneArbiter {
    #[hdl_gen]
    fn update(&mut self) {
        self.reached.next = (self.sent.val() >> self.unit_bits.val()) >= self.limit.val();
        self.yields.next =
            self.high_went.val() && self.reached.val() && self.limit.val() != self.no_limit.val();
        self.listed.next = self.tables[0].listed.val() | self.tables[1].listed.val();
        if self.yields.val() {
            self.favoured.next = self.tables[1].listed.val();
        } else {
            self.favoured.next = self.tables[0].listed.val();
        }
        for l in 0..self.overtakes.len() {
            self.by_low[l].next = (self.favoured.val()
                | (!0.to_bits() * self.favoured.val().get_bit(l)))
                ^ (!0.to_bits() * !self.yields.val());
            self.overtakes[l].next = (self.tables[1].overtakes[l].val() & self.by_low[l].val())
                | (self.tables[0].overtakes[l].val() & !self.by_low[l].val());
        }

        self.account.next = self.listed.val().get_bit(self.lane.val()).to_bits()
            << (self.favoured.val().get_bit(self.lane.val()) == self.yields.val()).to_bits();
        self.had_reached.next = self.reached.val();
        self.charge.early.next = self.account.val() * self.serve.val();
        for t in 0..self.tables.len() {
            self.tables[t].clear.next = self.clear.val();
            EntryWrite::join(&mut self.write, &mut self.tables[t].write);
            self.tables[t].write.tables.next = self.write.tables.val().get_bit(t).into();
            self.tables[t].lane.next = self.lane.val();
            self.tables[t].serve.next = self.serve.val() && self.account.val().get_bit(t);
            self.tables[t].charge.next = self.charge.late.val().get_bit(t);
            self.tables[t].blocks.next = self.blocks.val();
        }

        if self.serve.val() {
            self.adding.next = !self.had_reached.val();
        }
        if self.clear.val() || self.charge.late.val().get_bit(1) {
            self.sent.next = 0.into();
            self.high_went.next = false;
        } else if self.charge.late.val().get_bit(0) {
            self.high_went.next = true;
            if self.adding.val() {
                self.sent.next = self.sent.val() + self.blocks.val();
            }
        }
    }
}
