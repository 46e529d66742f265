use super::bundles::{Charge, Report, Stored, WireWord};
use super::gauge::Gauge;
use crate::Sizes;
use crate::hdl::prelude::*;

/// Gives each slot of the wire to a packet's word, to a word for its CRC, or to flow control.
///
/// Flow control goes first in the slot after a packet, and otherwise takes the slots that packets
/// leave. So neither can starve the other.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Sender {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The next cycle is a slot.
    pub allowed: In<bool>,
    /// Packets that start while this is low are discarded.
    pub link_up: In<bool>,
    /// The buffer's oldest word.
    pub head: Stored<kind::In>,
    /// It is not a packet's first.
    pub mid_packet: In<bool>,
    /// It may leave.
    pub may_pop: In<bool>,
    /// It does.
    pub pop: Out<bool>,
    /// A lane has credit to report.
    pub offered: In<bool>,
    /// It gets this slot.
    pub takes_report: Out<bool>,
    /// A cycle later: what it says.
    pub report: Report<kind::In>,
    /// A cycle after a packet's first slot: its credit.
    pub sent: Charge<kind::Out>,
    /// With `sent`: it is discarded.
    pub discarded: Out<bool>,
    /// Two cycles after a slot: its word, as yet without a CRC.
    pub word: WireWord<kind::OutReg>,
    is_slot: Reg<bool>,
    /// The packet filled its last word, so its CRC needs another.
    owes_tail: Reg<bool>,
    follows_packet: Reg<bool>,
    yields: Local<bool>,
    fills_word: Local<bool>,
    /// A packet's word, a cycle after its slot.
    chosen: Stored<kind::Reg>,
    started: Reg<bool>,
    discarding: Reg<bool>,
    gauge: Gauge,
    carrying: Local<bool>,
    /// The fields of a flow-control packet, and its bytes, which are big-endian.
    fields: Local,
    bytes: Local,
}

impl Sender {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            allowed: In::bit(),
            link_up: In::bit(),
            head: Stored::new(sizes),
            mid_packet: In::bit(),
            may_pop: In::bit(),
            pop: Out::bit(),
            offered: In::bit(),
            takes_report: Out::bit(),
            report: Report::new(sizes),
            sent: Charge::new(sizes),
            discarded: Out::bit(),
            word: WireWord::new(sizes),
            is_slot: Reg::bit(),
            owes_tail: Reg::bit(),
            follows_packet: Reg::bit(),
            yields: Local::bit(),
            fills_word: Local::bit(),
            chosen: Stored::new(sizes),
            started: Reg::bit(),
            discarding: Reg::bit(),
            gauge: Gauge::new(sizes),
            carrying: Local::bit(),
            fields: Local::new(32),
            bytes: Local::new(32),
        }
    }
}

impl Logic for Sender {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_slot.next = self.allowed.val();
        self.yields.next =
            self.owes_tail.val() || (self.offered.val() && self.follows_packet.val());
        self.pop.next = self.is_slot.val() && self.may_pop.val() && !self.yields.val();
        self.takes_report.next = self.is_slot.val()
            && self.offered.val()
            && !self.owes_tail.val()
            && !self.mid_packet.val()
            && (self.follows_packet.val() || !self.may_pop.val());
        self.fills_word.next = self.head.last.val() && !self.head.units.val().any();
        if self.is_slot.val() {
            self.owes_tail.next = self.pop.val() && self.fills_word.val();
            self.follows_packet.next =
                self.owes_tail.val() || (self.pop.val() && self.head.last.val());
        }

        self.chosen.valid.next = self.pop.val() || (self.is_slot.val() && self.owes_tail.val());
        self.chosen.data.next = self.head.data.val();
        if self.owes_tail.val() {
            self.chosen.last.next = true;
            self.chosen.units.next = 0.into();
        } else {
            self.chosen.last.next = self.head.last.val() && !self.fills_word.val();
            self.chosen.units.next = self.head.units.val();
            self.chosen.bad.next = self.head.bad.val();
        }
        self.started.next = self.pop.val() && !self.mid_packet.val();
        if !self.mid_packet.val() && !self.owes_tail.val() {
            self.discarding.next = !self.link_up.val();
        }
        self.gauge.valid.next = true;
        self.gauge.first.next = true;
        self.gauge.lrh.next = self.head.data.val().into();
        self.sent.valid.next = self.started.val();
        self.sent.lane.next = self.gauge.lane.val();
        self.sent.blocks.next = self.gauge.blocks.val();
        self.discarded.next = self.started.val() && self.discarding.val();

        self.fields.next = (self.report.is_initial.val().to_bits() << 28)
            | (self.report.sent.val() << 16)
            | (self.report.lane.val() << 12)
            | self.report.limit.val();
        self.bytes.next = ((self.fields.val() & 0xFF) << 24)
            | (((self.fields.val() >> 8) & 0xFF) << 16)
            | (((self.fields.val() >> 16) & 0xFF) << 8)
            | (self.fields.val() >> 24);
        self.carrying.next = self.chosen.valid.val() && !self.discarding.val();
        self.word.valid.next = self.report.valid.val() || self.carrying.val();
        self.word.last.next =
            self.report.valid.val() || (self.carrying.val() && self.chosen.last.val());
        self.word.flow.next = self.report.valid.val();
        self.word.bad.next = self.carrying.val() && self.chosen.bad.val();
        if self.report.valid.val() {
            self.word.units.next = 1.into();
            self.word.data.next = self.bytes.val().into();
        } else {
            self.word.units.next = self.chosen.units.val();
            self.word.data.next = self.chosen.data.val();
        }

        if self.clear.val() {
            self.is_slot.next = false;
            self.owes_tail.next = false;
            self.follows_packet.next = false;
            self.chosen.valid.next = false;
            self.started.next = false;
            self.word.valid.next = false;
            self.word.last.next = false;
        }
    }
}
