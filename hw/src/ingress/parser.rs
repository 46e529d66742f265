use crosslane_spec::packet::{LARGEST_VL15, LENGTH_UNIT, NextHeader};
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Lane};
use strum::VariantArray;

use crate::Sizes;
use crate::bundles::{Flit, Header};
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// Finds where packets start, and reads their LRH.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Parser {
    title: Title,
    /// Words count only while this is high.
    pub ready: In<bool>,
    /// The pins.
    pub rx: Flit<kind::In>,
    /// The words, one cycle after the pins.
    pub word: Flit<kind::OutReg>,
    /// At h: the DLID, if the word on the pins is a header.
    pub dlid: Out,
    /// At h: its service level.
    pub early_sl: Out,
    /// At h+1: a packet starts.
    pub start: OutReg<bool>,
    /// At h+1: a packet starts too soon after the one before, and is not read.
    pub too_soon: OutReg<bool>,
    /// At h+1: the lane that it came on.
    pub lane: Out,
    /// At h+1: its service level.
    pub sl: Out,
    /// At h+1: it is on VL15, and the switch has that lane.
    pub urgent: Out<bool>,
    /// From h+2 until the next packet's.
    pub header: Header<kind::OutReg>,
    /// Cycles until a packet may start.
    rest: Reg,
    starting: Local<bool>,
    on_pins: Local,
    lrh: Local,
    next_header: Local,
    length: Local,
    last_unit: Local,
    least: Local,
    /// The least PktLen, by LNH.
    smallest: Vec<Const>,
    largest: Const,
    largest_urgent: Const,
    lanes: Const,
    has_vl15: Const,
    vl15: Const,
    only_bth: Const,
    spacing: Const,
    word_shift: Const,
    block_shift: Const,
}

impl Parser {
    pub fn new(sizes: &Sizes) -> Self {
        let units = |bytes: usize| Const::new(bytes / LENGTH_UNIT);
        Self {
            title: Title::of::<Self>(),
            ready: In::bit(),
            rx: Flit::new(sizes),
            word: Flit::new(sizes),
            dlid: Out::new(16),
            early_sl: Out::new(4),
            start: OutReg::bit(),
            too_soon: OutReg::bit(),
            lane: Out::new(sizes.lane_bits),
            sl: Out::new(4),
            urgent: Out::bit(),
            header: Header::new(sizes),
            rest: Reg::new(index_bits(SPACING as usize)),
            starting: Local::bit(),
            on_pins: Local::new(32),
            lrh: Local::new(48),
            next_header: Local::new(2),
            length: Local::new(11),
            last_unit: Local::new(11),
            least: Local::new(5),
            smallest: NextHeader::VARIANTS
                .iter()
                .map(|next| units(next.smallest_packet()))
                .collect(),
            largest: units(sizes.config.largest_packet()),
            largest_urgent: units(LARGEST_VL15),
            lanes: Const::new(sizes.lanes),
            has_vl15: Const::new(sizes.mailboxes),
            vl15: Const::new(Lane::VL15.0),
            only_bth: Const::new(NextHeader::Local as u8),
            spacing: Const::new(SPACING),
            word_shift: Const::new(index_bits(sizes.config.word_bytes() / LENGTH_UNIT)),
            block_shift: Const::new(index_bits(Blocks::BYTES / LENGTH_UNIT)),
        }
    }
}

impl Logic for Parser {
    #[hdl_gen]
    fn update(&mut self) {
        Flit::join(&mut self.rx, &mut self.word);
        self.word.valid.next = self.rx.valid.val() && self.ready.val();
        self.starting.next = self.rx.valid.val()
            && self.ready.val()
            && (!self.word.valid.val() || self.word.last.val());
        self.start.next = self.starting.val() && !self.rest.val().any();
        self.too_soon.next = self.starting.val() && self.rest.val().any();
        if !self.ready.val() {
            self.rest.next = 0.into();
        } else if self.rest.val().any() {
            self.rest.next = self.rest.val() - 1;
        } else if self.starting.val() {
            self.rest.next = self.spacing.val() - 1;
        }

        // Fields are big-endian, and the first byte is the word's lowest.
        self.on_pins.next = self.rx.data.val().into();
        self.dlid.next = (((self.on_pins.val() >> 16) & 0xFF) << 8) | (self.on_pins.val() >> 24);
        self.early_sl.next = self.on_pins.val() >> 12;
        self.lrh.next = self.word.data.val().into();
        self.lane.next = self.lrh.val() >> 4;
        self.sl.next = self.lrh.val() >> 12;
        self.urgent.next =
            self.has_vl15.val().any() && ((self.lrh.val() >> 4) & 0xF) == self.vl15.val();
        self.next_header.next = self.lrh.val() >> 8;
        self.length.next = (((self.lrh.val() >> 32) & 0x7) << 8) | (self.lrh.val() >> 40);
        self.last_unit.next = self.length.val() - 1;
        self.least.next = self.smallest[self.next_header.val()].val();

        if self.start.val() {
            self.header.lane.next = self.lane.val();
            self.header.lane_exists.next = ((self.lrh.val() >> 4) & 0xF) < self.lanes.val();
            self.header.malformed.next = (self.lrh.val() & 0xF).any()
                || self.length.val() < self.least.val()
                || self.length.val() > self.largest.val()
                || (self.urgent.val()
                    && (self.next_header.val() != self.only_bth.val()
                        || self.length.val() > self.largest_urgent.val()));
            self.header.urgent.next = self.urgent.val();
            self.header.length.next = self.length.val();
            self.header.last_word.next = self.last_unit.val() >> self.word_shift.val();
            // The VCRC makes the part block always count, even an empty one.
            self.header.blocks.next = (self.length.val() >> self.block_shift.val()) + 1;
            self.header.has_fecn.next = self.next_header.val().get_bit(1);
        }
    }
}
