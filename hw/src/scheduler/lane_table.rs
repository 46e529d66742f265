use crosslane_spec::lanes::Entry;

use crate::Sizes;
use crate::bundles::EntryWrite;
use crate::cells::RoundRobin;
use crate::hdl::prelude::*;

/// One table's lanes, and whose turn it is.
///
/// It ranks the lanes ahead of time, by their next entries, so that a round need not search it.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct LaneTable {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// Writes an entry's lane, if the lowest bit of `tables` is set.
    pub write: EntryWrite<kind::In>,
    /// At m: an entry is served.
    pub serve: In<bool>,
    /// The entries from that one on.
    pub served: In,
    /// At m+2: its packet is charged.
    pub charge: In<bool>,
    /// The weight that it then has left, less 1, below a bit that says that it has none.
    pub charged: In,
    /// The lanes that have an entry with a weight.
    pub listed: Out,
    /// For each lane, the lower lanes that it comes before. A charge shows at m+3.
    pub overtakes: Vec<Out>,
    /// For each lane, the entries from its next one on.
    pub coming: Vec<Out>,
    /// The entries from the current one on.
    pub pointer: OutReg,
    /// The current entry has sent, and has weight left.
    pub begun: OutReg<bool>,
    /// That weight, less 1.
    pub spare: OutReg,
    /// For each entry, a bit for its lane, unless its weight is 0.
    entries: Vec<Reg>,
    /// For each lane, its entries.
    members: Vec<Local>,
    /// The lanes whose next entry comes before the table wraps round.
    ahead: Local,
    turns: Vec<RoundRobin>,
    sign: Const,
}

impl LaneTable {
    pub fn new(sizes: &Sizes) -> Self {
        let (lanes, entries) = (sizes.lanes, sizes.entries);
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            write: EntryWrite::new(sizes),
            serve: In::bit(),
            served: In::new(entries),
            charge: In::bit(),
            charged: In::new(Entry::WEIGHT_BITS + 1),
            listed: Out::new(lanes),
            overtakes: many(lanes, || Out::new(lanes)),
            entries: many(entries, || Reg::new(lanes)),
            pointer: OutReg::new(entries),
            begun: OutReg::bit(),
            spare: OutReg::new(Entry::WEIGHT_BITS),
            members: many(lanes, || Local::new(entries)),
            coming: many(lanes, || Out::new(entries)),
            ahead: Local::new(lanes),
            turns: many(lanes, || RoundRobin::new(entries)),
            sign: Const::new(Entry::WEIGHT_BITS),
        }
    }
}

impl Logic for LaneTable {
    #[hdl_gen]
    fn update(&mut self) {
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
            self.coming[l].next = self.turns[l].choice.val() | self.turns[l].following.val();
            self.listed.next = self.listed.val().replace_bit(l, self.members[l].val().any());
            self.ahead.next =
                self.ahead.val().replace_bit(l, (self.members[l].val() & self.pointer.val()).any());
        }
        for l in 0..self.overtakes.len() {
            self.overtakes[l].next = 0.into();
            for k in 0..self.overtakes.len() {
                if k.to_bits() < l {
                    self.overtakes[l].next = self.overtakes[l].val().replace_bit(
                        k,
                        (self.ahead.val().get_bit(l) && !self.ahead.val().get_bit(k))
                            || (self.ahead.val().get_bit(l) == self.ahead.val().get_bit(k)
                                && (self.coming[l].val() & !self.coming[k].val()).any()),
                    );
                }
            }
        }

        if self.charge.val() {
            self.spare.next = self.charged.val();
        }
        if self.clear.val() {
            self.pointer.next = 0.into();
            self.begun.next = false;
        } else if self.serve.val() {
            self.pointer.next = self.served.val();
        } else if self.charge.val() {
            self.begun.next = !self.charged.val().get_bit(self.sign.val());
            if self.charged.val().get_bit(self.sign.val()) {
                self.pointer.next = self.pointer.val() << 1;
            }
        }
    }
}
