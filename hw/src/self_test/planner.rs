use crosslane_spec::Blocks;
use crosslane_spec::pins::Control;
use crosslane_spec::timing::SPACING;

use super::shape::{Order, batch_bits, fewest_words, length_bits};
use super::successor::Successor;
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Draws packets for all ports to send, and keeps the credit totals that the ports share.
///
/// Every port sends the same lengths on the same lanes, each to another output, so one total a lane
/// serves every port in both directions. A draw takes the spacing of packet starts, and overlaps
/// the packet before. Only a draw that cannot be sent offers credit to the switch, so its buffers
/// fill up and its arbiters have choices to make.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Planner {
    title: Title,
    /// Low for reset.
    pub running: In<bool>,
    /// The batch has arrived, and the next may start.
    pub next_batch: In<bool>,
    /// Random bits.
    pub random: In,
    /// What to send. Its lane is that of the draw under way.
    pub order: Order<kind::OutReg>,
    /// A cycle after the lane: its blocks sent, plus one largest packet.
    pub need: OutReg,
    /// Two cycles after `need`: a bit for each port whose credit covers it.
    pub covered: In,
    /// `offer` holds.
    pub offering: OutReg<bool>,
    /// A credit message that lets out all that has been sent on a lane.
    pub offer: Out,
    /// Packets of this batch so far.
    pub sent: OutReg,
    /// Cycles since the draw, up to the spacing.
    age: Reg,
    due: Local<bool>,
    allowed: Reg<bool>,
    drawn_words: Local,
    /// Words of the packet under way, with this one.
    left: Reg,
    needs: Vec<Reg>,
    raised: Local,
    lanes: Successor,
    dlids: Successor,
    oldest: Const,
    fewest: Const,
    largest: Const,
    all_ports: Const,
    batch_bits: Const,
    block_shift: Const,
    credit_kind: Const,
    lane_at: Const,
}

impl Planner {
    pub fn new(sizes: &Sizes) -> Self {
        // The lane, `need`, `covered` and `allowed` settle before a draw is due.
        const { assert!(SPACING > 4) };
        Self {
            title: Title::of::<Self>(),
            running: In::bit(),
            next_batch: In::bit(),
            random: In::new(length_bits(sizes) + 2),
            order: Order::new(sizes),
            need: OutReg::new(Blocks::BITS),
            covered: In::new(sizes.ports),
            offering: OutReg::bit(),
            offer: Out::new(Control::BITS),
            sent: OutReg::new(batch_bits(sizes) + 1),
            age: Reg::new(index_bits(SPACING as usize)),
            due: Local::bit(),
            allowed: Reg::bit(),
            drawn_words: Local::new(length_bits(sizes)),
            left: Reg::new(length_bits(sizes)),
            needs: many(sizes.lanes, || Reg::new(Blocks::BITS)),
            raised: Local::new(Blocks::BITS),
            lanes: Successor::new(0..=sizes.lanes - 1),
            dlids: Successor::new(1..=sizes.ports),
            oldest: Const::new(SPACING - 1),
            fewest: Const::new(fewest_words(sizes)),
            largest: Const::new(sizes.config.largest_blocks().0),
            all_ports: Const::new(Num::mask(0..sizes.ports).0),
            batch_bits: Const::new(batch_bits(sizes)),
            block_shift: Const::new(sizes.offset_bits),
            credit_kind: Const::new(Control::CREDIT << Control::KIND_AT),
            lane_at: Const::new(Control::LANE_AT),
        }
    }
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        self.lanes.number.next = self.order.lane.val();
        self.dlids.number.next = self.order.dlid.val();
        self.drawn_words.next = self.random.val() >> 2;
        if !self.age.val().any() {
            if self.random.val().get_bit(0) {
                self.order.lane.next = self.lanes.following.val();
            }
            if self.random.val().get_bit(1) {
                self.order.dlid.next = self.dlids.following.val();
            }
            if self.drawn_words.val() < self.fewest.val() {
                self.order.words.next = self.fewest.val();
            } else {
                self.order.words.next = self.drawn_words.val();
            }
        }

        self.need.next = self.needs[self.order.lane.val()].val();
        self.allowed.next = self.covered.val() == self.all_ports.val()
            && !self.sent.val().get_bit(self.batch_bits.val());
        self.due.next = self.age.val() == self.oldest.val()
            && (!self.order.valid.val() || self.order.last.val());
        if self.due.val() {
            self.age.next = 0.into();
            self.left.next = self.order.words.val();
            self.order.valid.next = self.allowed.val();
        } else {
            if self.age.val() != self.oldest.val() {
                self.age.next = self.age.val() + 1;
            }
            self.left.next = self.left.val() - 1;
            self.order.valid.next = self.order.valid.val() && !self.order.last.val();
        }
        self.order.first.next = self.due.val() && self.allowed.val();
        self.order.last.next = self.order.valid.val() && self.left.val() == 2;
        self.offering.next = self.due.val() && !self.allowed.val();
        self.offer.next = self.credit_kind.val()
            | (self.order.lane.val() << self.lane_at.val())
            | self.need.val();

        // The VCRC makes the part block always count, even an empty one.
        self.raised.next = self.need.val() + (self.order.words.val() >> self.block_shift.val()) + 1;
        for l in 0..self.needs.len() {
            if !self.running.val() {
                self.needs[l].next = self.largest.val();
            } else if self.order.first.val() && self.order.lane.val() == l {
                self.needs[l].next = self.raised.val();
            }
        }
        if !self.running.val() || self.next_batch.val() {
            self.sent.next = 0.into();
        } else if self.order.first.val() {
            self.sent.next = self.sent.val() + 1;
        }

        if !self.running.val() {
            self.age.next = 0.into();
            self.order.valid.next = false;
            self.order.lane.next = 0.into();
            self.order.dlid.next = 1.into();
        }
    }
}
