use crosslane_spec::lanes::Entry;

use crate::Sizes;
use crate::bundles::EntryWrite;
use crate::cells::{Ram, Read, RoundRobin};
use crate::hdl::prelude::*;

/// One table of lanes and weights, and whose turn it is.
///
/// It ranks the lanes ahead of time, by their next entries, so that a round need not search it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LaneTable {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Writes an entry, if the lowest bit of `tables` is set.
    pub write: EntryWrite<kind::In>,
    /// After sample: the lane that competes in this round.
    pub lane: In,
    /// At commit: it is matched, on this table's account.
    pub serve: In<bool>,
    /// At m+2: that packet is charged.
    pub charge: In<bool>,
    /// At m+2: its credit.
    pub blocks: In,
    /// The lanes that have an entry with a weight.
    pub listed: Out,
    /// For each lane, the lower lanes that it comes before. A charge shows at m+3.
    pub overtakes: Vec<Out>,
    /// For each entry, a bit for its lane, unless its weight is 0.
    entries: Vec<Reg>,
    /// The entries from the current one on.
    pointer: Reg,
    /// The current entry has sent, and has weight left.
    begun: Reg<bool>,
    /// That weight, less 1.
    spare: Reg,
    /// One bit wider, to show the overshoot.
    charged: Local,
    /// For each lane, its entries.
    members: Vec<Local>,
    /// For each lane, the entries from its next one on.
    next: Vec<Local>,
    /// The lanes whose next entry comes before the table wraps round.
    ahead: Local,
    /// `next` of the lane that competes.
    found: Reg,
    found_bit: Local,
    found_at: Local,
    found_spare: Reg,
    resumes: Reg<bool>,
    turns: Vec<RoundRobin>,
    spares: Ram,
    sign: Const,
}

impl LaneTable {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, entries) = (sizes.lanes, sizes.entries);
        let charge_bits = Entry::WEIGHT_BITS.max(sizes.credit_bits);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            write: EntryWrite::new(sizes),
            lane: In::new(sizes.lane_bits),
            serve: In::bit(),
            charge: In::bit(),
            blocks: In::new(sizes.credit_bits),
            listed: Out::new(lanes),
            overtakes: many(lanes, || Out::new(lanes)),
            entries: many(entries, || Reg::new(lanes)),
            pointer: Reg::new(entries),
            begun: Reg::bit(),
            spare: Reg::new(Entry::WEIGHT_BITS),
            charged: Local::new(charge_bits + 1),
            members: many(lanes, || Local::new(entries)),
            next: many(lanes, || Local::new(entries)),
            ahead: Local::new(lanes),
            found: Reg::new(entries),
            found_bit: Local::new(entries),
            found_at: Local::new(sizes.entry_bits),
            found_spare: Reg::new(Entry::WEIGHT_BITS),
            resumes: Reg::bit(),
            turns: many(lanes, || RoundRobin::new(entries)),
            spares: Ram::new(1 << sizes.entry_bits, Entry::WEIGHT_BITS, Read::Direct),
            sign: Const::new(charge_bits),
        }
    }
}

impl Logic for LaneTable {
    #[hdl_gen]
    fn update(&mut self) {
        self.spares.write.next = self.write.tables.val();
        self.spares.write_address.next = self.write.entry.val();
        self.spares.write_data.next = self.write.spare.val();
        for e in 0..self.entries.len() {
            if self.write.tables.val().get_bit(0) && self.write.entry.val() == e {
                self.entries[e].next = self.write.lanes.val();
            }
        }

        for l in 0..self.turns.len() {
            for e in 0..self.entries.len() {
                self.members[l].next =
                    self.members[l].val().replace_bit(e, self.entries[e].val().get_bit(l));
            }
            self.turns[l].requests.next = self.members[l].val();
            self.turns[l].pointer.next = self.pointer.val();
            self.next[l].next = self.turns[l].choice.val() | self.turns[l].following.val();
            self.listed.next = self.listed.val().replace_bit(l, self.members[l].val().any());
            self.ahead.next =
                self.ahead.val().replace_bit(l, (self.members[l].val() & self.pointer.val()).any());
        }
        for l in 0..self.overtakes.len() {
            self.overtakes[l].next = 0.into();
            for k in 0..self.overtakes.len() {
                if k.to_bits() < l {
                    if self.ahead.val().get_bit(l) == self.ahead.val().get_bit(k) {
                        self.overtakes[l].next = self.overtakes[l]
                            .val()
                            .replace_bit(k, (self.next[l].val() & !self.next[k].val()).any());
                    } else {
                        self.overtakes[l].next =
                            self.overtakes[l].val().replace_bit(k, self.ahead.val().get_bit(l));
                    }
                }
            }
        }

        self.found.next = self.next[self.lane.val()].val();
        self.found_bit.next = self.found.val() & !(self.found.val() << 1);
        self.found_at.next = 0.into();
        for e in 0..self.entries.len() {
            self.found_at.next =
                self.found_at.val() | (e.to_bits() * self.found_bit.val().get_bit(e));
        }
        self.spares.address[0].next = self.found_at.val();
        self.found_spare.next = self.spares.data[0].val();
        self.resumes.next = self.begun.val() && self.found.val() == self.pointer.val();

        self.charged.next = self.spare.val() - self.blocks.val();
        if self.charge.val() {
            self.spare.next = self.charged.val();
        } else if self.serve.val() && !self.resumes.val() {
            self.spare.next = self.found_spare.val();
        }
        if self.clear.val() {
            self.pointer.next = 0.into();
            self.begun.next = false;
        } else if self.serve.val() {
            self.pointer.next = self.found.val();
        } else if self.charge.val() {
            self.begun.next = !self.charged.val().get_bit(self.sign.val());
            if self.charged.val().get_bit(self.sign.val()) {
                self.pointer.next = self.pointer.val() << 1;
            }
        }
    }
}
