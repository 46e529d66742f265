use crosslane_spec::Blocks;
use crosslane_spec::endpoint::OVERHEAD;
use crosslane_spec::packet::{LENGTH_UNIT, SERVICE_LEVELS};
use crosslane_spec::pins::Control;
use crosslane_spec::timing::SPACING;

use super::bundles::Frame;
use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::{index_bits, value_bits};

/// Decides when the oldest frame leaves: once its lane has credit for it, and the port is free.
///
/// That takes four cycles, which the packet before hides.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Launcher {
    title: Title,
    /// The cycle after reset. Limits count from then on, as a neighbour may be ready first.
    pub restart: In<bool>,
    /// The rest of reset.
    pub clear: In<bool>,
    /// No packet starts in the next cycle.
    pub hold: In<bool>,
    /// The control pins.
    pub message: In,
    /// The oldest frame.
    pub frame: Frame<kind::In>,
    /// It starts, and is charged.
    pub start: OutReg<bool>,
    /// Its lane.
    pub lane: OutReg,
    /// Its PktLen.
    pub length: OutReg,
    /// A bit for each of the last three cycles in which this frame was the oldest.
    age: Reg,
    rounded_up: Local,
    last_unit: Local,
    last_word: Reg,
    /// One less than the cycles for which the packet takes the port.
    span: Reg,
    /// Counts down from it.
    busy: Reg,
    heard: Reg,
    limits: Vec<Reg>,
    sent: Vec<Reg>,
    /// The lane's limit, and its total with this packet.
    limit: Reg,
    total: Reg,
    margin: Local,
    covered: Reg<bool>,
    lanes_by_sl: Vec<Const>,
    /// What the headers, the ICRC and the most padding add to a frame.
    added: Const,
    least_span: Const,
    word_shift: Const,
    block_shift: Const,
    credit_kind: Const,
    lane_at: Const,
    sign: Const,
}

impl Launcher {
    pub fn new(sizes: &Sizes) -> Self {
        let config = &sizes.config;
        let added = OVERHEAD + LENGTH_UNIT - 1;
        let longest = config.endpoint.max_frame + added;
        let length_bits = value_bits(longest / LENGTH_UNIT);
        let span_bits = index_bits(config.words(longest).max(SPACING as usize));
        let counters = || many(sizes.lanes, || Reg::new(Blocks::BITS));
        let service_levels = 0..SERVICE_LEVELS as u8;
        Self {
            title: Title::of::<Self>(),
            restart: In::bit(),
            clear: In::bit(),
            hold: In::bit(),
            message: In::new(Control::BITS),
            frame: Frame::new(sizes),
            start: OutReg::bit(),
            lane: OutReg::new(sizes.lane_bits),
            length: OutReg::new(length_bits),
            age: Reg::new(3),
            rounded_up: Local::new(value_bits(longest)),
            last_unit: Local::new(length_bits),
            last_word: Reg::new(span_bits),
            span: Reg::new(span_bits),
            busy: Reg::new(span_bits),
            heard: Reg::new(Control::KIND_AT + 4),
            limits: counters(),
            sent: counters(),
            limit: Reg::new(Blocks::BITS),
            total: Reg::new(Blocks::BITS),
            margin: Local::new(Blocks::BITS),
            covered: Reg::bit(),
            lanes_by_sl: service_levels.map(|sl| Const::new(config.endpoint_lane(sl).0)).collect(),
            added: Const::new(added),
            least_span: Const::new(SPACING - 1),
            word_shift: Const::new(index_bits(config.word_bytes() / LENGTH_UNIT)),
            block_shift: Const::new(index_bits(Blocks::BYTES / LENGTH_UNIT)),
            credit_kind: Const::new(Control::CREDIT << (Control::KIND_AT - Control::LANE_AT)),
            lane_at: Const::new(Control::LANE_AT),
            sign: Const::new(Blocks::BITS - 1),
        }
    }
}

impl Logic for Launcher {
    #[hdl_gen]
    fn update(&mut self) {
        self.heard.next = self.message.val() * !self.restart.val();
        for l in 0..self.limits.len() {
            if self.restart.val() {
                self.limits[l].next = 0.into();
            } else if (self.heard.val() >> self.lane_at.val()) == self.credit_kind.val() + l {
                self.limits[l].next = self.heard.val();
            }
            if self.clear.val() {
                self.sent[l].next = 0.into();
            } else if self.start.val() && self.lane.val() == l {
                self.sent[l].next = self.total.val();
            }
        }

        self.age.next = ((self.age.val() << 1) | 1)
            * (self.frame.valid.val() && !self.start.val() && !self.clear.val());
        self.lane.next = self.lanes_by_sl[self.frame.sl.val()].val();
        self.rounded_up.next = self.frame.bytes.val() + self.added.val();
        self.length.next = self.rounded_up.val() >> 2;

        self.limit.next = self.limits[self.lane.val()].val();
        // The VCRC makes the part block always count, even an empty one.
        self.total.next =
            self.sent[self.lane.val()].val() + (self.length.val() >> self.block_shift.val()) + 1;
        self.last_unit.next = self.length.val() - 1;
        self.last_word.next = self.last_unit.val() >> self.word_shift.val();

        self.margin.next = self.limit.val() - self.total.val();
        self.covered.next = !self.margin.val().get_bit(self.sign.val());
        if self.last_word.val() > self.least_span.val() {
            self.span.next = self.last_word.val();
        } else {
            self.span.next = self.least_span.val();
        }

        self.start.next = self.age.val().get_bit(2)
            && self.covered.val()
            && !(self.busy.val() >> 1).any()
            && !self.start.val()
            && !self.hold.val();
        if self.clear.val() {
            self.busy.next = 0.into();
        } else if self.start.val() {
            self.busy.next = self.span.val();
        } else if self.busy.val().any() {
            self.busy.next = self.busy.val() - 1;
        }
    }
}
