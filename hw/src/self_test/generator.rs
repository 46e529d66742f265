use crosslane_spec::pins::Control;

use super::parity::Parity;
use super::shape::{Order, length_bits, lid_bits, unit_shift};
use super::successor::Successor;
use crate::Sizes;
use crate::bundles::Flit;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Sends an order into one port as a raw packet, a cycle later, and watches that port's credit.
///
/// Generators form a chain. As each runs a cycle behind the one before, no two ports carry the same
/// signal, and synthesis cannot merge their logic.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Generator {
    title: Title,
    /// The port's number, which is its LID.
    pub port: In,
    /// What to send.
    pub order: Order<kind::In>,
    /// The order for the next port: a cycle later, and to the next output.
    pub onward: Order<kind::Out>,
    /// This cycle's payload.
    pub pattern: In<Word>,
    /// To the switch.
    pub flit: Flit<kind::Out>,
    /// The switch's control pins.
    pub message: In,
    /// The lane that the planner asks about.
    pub lane: In,
    /// A cycle later: the limit that it needs.
    pub need: In,
    /// Another cycle later: the port has it.
    pub covered: OutReg<bool>,
    own: Order<kind::Reg>,
    dlids: Successor,
    length: Local,
    lrh: Local,
    fields: Parity,
    /// The switch advertises each lane before it is ready, so these need no reset.
    limits: Vec<Reg>,
    limit: Reg,
    margin: Local,
    sign: Const,
    unit_shift: Const,
    lid_bits: Const,
    credit_kind: Const,
    lane_at: Const,
}

impl Generator {
    pub fn new(sizes: &Sizes) -> Self {
        // A limit is never further from the need than one lane's buffer.
        let credit_bits = index_bits(sizes.config.lane_blocks().0.into()) + 1;
        Self {
            title: Title::of::<Self>(),
            port: In::new(lid_bits(sizes)),
            order: Order::new(sizes),
            onward: Order::new(sizes),
            pattern: In::new(sizes.config.width),
            flit: Flit::new(sizes),
            message: In::new(Control::KIND_AT + 4),
            lane: In::new(sizes.lane_bits),
            need: In::new(credit_bits),
            covered: OutReg::bit(),
            own: Order::new(sizes),
            dlids: Successor::new(1..=sizes.ports),
            length: Local::new(11),
            lrh: Local::new(64),
            fields: Parity::new(length_bits(sizes) + lid_bits(sizes)),
            limits: many(sizes.lanes, || Reg::new(credit_bits)),
            limit: Reg::new(credit_bits),
            margin: Local::new(credit_bits),
            sign: Const::new(credit_bits - 1),
            unit_shift: Const::new(unit_shift(sizes)),
            lid_bits: Const::new(lid_bits(sizes)),
            credit_kind: Const::new(Control::CREDIT << (Control::KIND_AT - Control::LANE_AT)),
            lane_at: Const::new(Control::LANE_AT),
        }
    }
}

impl Logic for Generator {
    #[hdl_gen]
    fn update(&mut self) {
        Order::join(&mut self.order, &mut self.own);
        Order::join(&mut self.own, &mut self.onward);
        self.dlids.number.next = self.own.dlid.val();
        self.onward.dlid.next = self.dlids.following.val();

        // Bit 14 of the SLID makes the header's parity odd. The lane and the SL cancel out.
        self.fields.bits.next =
            (self.own.words.val() << self.lid_bits.val()) | (self.own.dlid.val() ^ self.port.val());
        self.length.next = self.own.words.val() << self.unit_shift.val();
        self.lrh.next = (self.own.lane.val() << 4)
            | (self.own.lane.val() << 12)
            | (self.own.dlid.val() << 24)
            | ((self.length.val() >> 8) << 32)
            | ((self.length.val() & 0xFF) << 40)
            | ((!self.fields.odd.val()).to_bits() << 54)
            | (self.port.val() << 56);

        self.flit.valid.next = self.own.valid.val();
        self.flit.last.next = self.own.last.val();
        self.flit.bad.next = false;
        if self.own.first.val() {
            self.flit.data.next = self.lrh.val().into();
        } else {
            self.flit.data.next = self.pattern.val();
        }

        for l in 0..self.limits.len() {
            if (self.message.val() >> self.lane_at.val()) == (self.credit_kind.val() | l) {
                self.limits[l].next = self.message.val();
            }
        }
        self.limit.next = self.limits[self.lane.val()].val();
        self.margin.next = self.limit.val() - self.need.val();
        self.covered.next = !self.margin.val().get_bit(self.sign.val());
    }
}
