use crosslane_spec::endpoint::{Capacity, LID_BITS, SL_BITS, Timing};

use super::bundles::{Beat, Frame};
use super::packer::Packer;
use crate::Sizes;
use crate::cells::{Delay, PacketFifo};
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Takes frames from the stream, refuses those that cannot be sent, and keeps the rest whole.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Outbox {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// There is room for a beat, and for all those that are still on their way.
    pub room: OutReg<bool>,
    /// The stream. A valid beat is taken.
    pub beat: Beat<kind::In>,
    /// Its `tdest`.
    pub dlid: In,
    /// A frame is refused for its length.
    pub oversized: OutReg<bool>,
    /// A frame is refused for its DLID.
    pub unroutable: OutReg<bool>,
    /// The oldest frame.
    pub frame: Frame<kind::Out>,
    /// Moves on to the next.
    pub pop_frame: In<bool>,
    /// The oldest word, with zeros above a frame's last byte.
    pub word: Out<Word>,
    /// It ends its frame.
    pub word_is_last: Out<bool>,
    /// Moves on to the next.
    pub pop_word: In<bool>,
    packer: Packer,
    mid_frame: Reg<bool>,
    /// The SL above the DLID, from a frame's first beat.
    address: Reg,
    /// The same, a cycle after the frame's last word.
    stored_address: Delay,
    routable: Delay<bool>,
    /// The words of this frame so far.
    count: Reg,
    overflowed: Reg<bool>,
    overflows: Local<bool>,
    accepts: Local<bool>,
    /// A bit for the last byte of a word.
    top_byte: Local,
    word_bytes: Local,
    stored: Reg<bool>,
    stored_words: Reg,
    stored_bytes: Reg,
    flagged: Local<Word>,
    words: PacketFifo<Word>,
    frames: PacketFifo,
    /// Where the first byte too many would be.
    limit_word: Const,
    limit_lane: Const,
    most_words: Const,
    most_frames: Const,
    word_shift: Const,
    width: Const,
    sl_at: Const,
    bytes_at: Const,
}

impl Outbox {
    pub fn new(sizes: &Sizes) -> Self {
        let config = &sizes.config;
        let (max_frame, lanes) = (config.endpoint.max_frame, config.word_bytes());
        let (capacity, packing) = (Capacity::of(config), Timing::of(config).packing as usize);
        let address_bits = LID_BITS + SL_BITS;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            room: OutReg::bit(),
            beat: Beat::new(sizes),
            dlid: In::new(LID_BITS),
            oversized: OutReg::bit(),
            unroutable: OutReg::bit(),
            frame: Frame::new(sizes),
            pop_frame: In::bit(),
            word: Out::new(config.width),
            word_is_last: Out::bit(),
            pop_word: In::bit(),
            packer: Packer::new(sizes),
            mid_frame: Reg::bit(),
            address: Reg::new(address_bits),
            stored_address: Delay::new(address_bits, packing),
            routable: Delay::new(1, packing - 1),
            count: Reg::new(value_bits(max_frame / lanes)),
            overflowed: Reg::bit(),
            overflows: Local::bit(),
            accepts: Local::bit(),
            top_byte: Local::new(lanes),
            word_bytes: Local::new(value_bits(lanes)),
            stored: Reg::bit(),
            stored_words: Reg::new(value_bits(max_frame / lanes)),
            stored_bytes: Reg::new(value_bits(lanes)),
            flagged: Local::new(config.width + 1),
            words: PacketFifo::new(capacity.outbox_words, config.width + 1),
            frames: PacketFifo::new(capacity.outbox_frames, address_bits + value_bits(max_frame)),
            limit_word: Const::new(max_frame / lanes),
            limit_lane: Const::new(max_frame % lanes),
            most_words: Const::new(capacity.outbox_words - Capacity::MARGIN),
            most_frames: Const::new(capacity.outbox_frames - Capacity::MARGIN),
            word_shift: Const::new(lanes.ilog2()),
            width: Const::new(config.width),
            sl_at: Const::new(LID_BITS),
            bytes_at: Const::new(address_bits),
        }
    }
}

impl Logic for Outbox {
    #[hdl_gen]
    fn update(&mut self) {
        self.room.next = !self.clear.val()
            && self.words.used.val() < self.most_words.val()
            && self.frames.used.val() < self.most_frames.val();

        self.packer.clear.next = self.clear.val();
        self.packer.keep.next = self.beat.tkeep.val() * self.beat.tvalid.val();
        self.packer.data.next = self.beat.tdata.val();
        self.packer.last.next = self.beat.tvalid.val() && self.beat.tlast.val();
        if self.clear.val() {
            self.mid_frame.next = false;
        } else if self.beat.tvalid.val() {
            self.mid_frame.next = !self.beat.tlast.val();
        }
        if !self.mid_frame.val() {
            self.address.next = (self.beat.tuser.val() << self.sl_at.val()) | self.dlid.val();
        }
        self.stored_address.early.next = self.address.val();
        self.routable.early.next = (self.address.val() & 0xFFFF).any();

        self.overflows.next = self.overflowed.val()
            || (self.count.val() == self.limit_word.val()
                && self.packer.filled.val().get_bit(self.limit_lane.val()));
        self.accepts.next = !self.overflows.val() && self.routable.late.val();
        if self.packer.ends.val() || self.clear.val() {
            self.count.next = 0.into();
            self.overflowed.next = false;
        } else if self.packer.valid.val() {
            self.count.next = self.count.val() + 1;
            self.overflowed.next = self.overflows.val();
        }
        self.oversized.next = self.packer.ends.val() && self.overflows.val();
        self.unroutable.next =
            self.packer.ends.val() && !self.overflows.val() && !self.routable.late.val();

        self.flagged.next = self.packer.word.val();
        self.words.clear.next = self.clear.val();
        self.words.push.next = self.packer.valid.val() && !self.overflows.val();
        self.words.word.next =
            self.flagged.val().replace_bit(self.width.val(), self.packer.ends.val());
        self.words.commit.next = self.packer.ends.val() && self.accepts.val();
        self.words.abort.next = self.packer.ends.val() && !self.accepts.val();
        self.words.pop.next = self.pop_word.val();
        self.word.next = self.words.head.val();
        self.word_is_last.next = self.words.head.val().get_bit(self.width.val());

        self.top_byte.next = self.packer.filled.val() & !(self.packer.filled.val() >> 1);
        self.word_bytes.next = 0.into();
        for l in 0..self.top_byte.width() {
            self.word_bytes.next =
                self.word_bytes.val() | ((l.to_bits() + 1) * self.top_byte.val().get_bit(l));
        }
        self.stored.next = self.packer.ends.val() && self.accepts.val();
        self.stored_words.next = self.count.val();
        self.stored_bytes.next = self.word_bytes.val();

        self.frames.clear.next = self.clear.val();
        self.frames.push.next = self.stored.val();
        self.frames.word.next = (((self.stored_words.val() << self.word_shift.val())
            + self.stored_bytes.val())
            << self.bytes_at.val())
            | self.stored_address.late.val();
        self.frames.commit.next = self.stored.val();
        self.frames.abort.next = false;
        self.frames.pop.next = self.pop_frame.val();
        self.frame.valid.next = self.frames.valid.val();
        self.frame.dlid.next = self.frames.head.val();
        self.frame.sl.next = self.frames.head.val() >> self.sl_at.val();
        self.frame.bytes.next = self.frames.head.val() >> self.bytes_at.val();
    }
}
