use crosslane_spec::endpoint::{HEADER_BYTES, LID_BITS, PSN_BITS, SendBth};
use crosslane_spec::packet::{LENGTH_UNIT, NextHeader};

use super::bundles::{Frame, LENGTH_BITS, Piece};
use crate::Sizes;
use crate::hdl::prelude::*;

/// Puts an LRH and a BTH before a frame, and zeros where its padding and ICRC go.
///
/// The first word comes two cycles after `start`.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Builder {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// The endpoint's own LID.
    pub lid: In,
    /// A packet starts, with the next three.
    pub start: In<bool>,
    pub frame: Frame<kind::In>,
    pub lane: In,
    pub length: In,
    /// The frame's next word.
    pub word: In<Word>,
    /// It is the frame's last.
    pub word_is_last: In<bool>,
    /// It is taken.
    pub pop_word: OutReg<bool>,
    /// The packet.
    pub piece: Piece<kind::OutReg>,
    psn: Reg,
    pad: Local,
    lrh: Local<Word>,
    bth_front: Local<Word>,
    bth_back: Local<Word>,
    payload: Local<Word>,
    /// The bytes that go before the next word of the frame: at first, the headers.
    ahead: Reg<Word>,
    running: Reg<bool>,
    first: Reg<bool>,
    left: Reg,
    next_header: Const,
    /// The first eight bytes of a BTH with no padding.
    plain_bth: Const,
    header_bits: Const,
    width: Const,
    /// Together these shift a word by its width less the headers', whichever is more.
    down: Const,
    up: Const,
    word_units: Const,
}

impl Builder {
    pub fn new(sizes: &Sizes) -> Self {
        let (width, header_bits) = (sizes.config.width, 8 * HEADER_BYTES);
        let plain_bth = *SendBth::default().to_bytes().first_chunk().expect("a BTH has 12 bytes");
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            lid: In::new(LID_BITS),
            start: In::bit(),
            frame: Frame::new(sizes),
            lane: In::new(sizes.lane_bits),
            length: In::new(LENGTH_BITS),
            word: In::new(width),
            word_is_last: In::bit(),
            pop_word: OutReg::bit(),
            piece: Piece::new(sizes),
            psn: Reg::new(PSN_BITS),
            pad: Local::new(2),
            lrh: Local::new(64),
            bth_front: Local::new(64),
            bth_back: Local::new(32),
            payload: Local::new(width),
            ahead: Reg::new(header_bits),
            running: Reg::bit(),
            first: Reg::bit(),
            left: Reg::new(LENGTH_BITS),
            next_header: Const::new(NextHeader::Local as u8),
            plain_bth: Const::new(u64::from_le_bytes(plain_bth)),
            header_bits: Const::new(header_bits),
            width: Const::new(width),
            down: Const::new(width.saturating_sub(header_bits)),
            up: Const::new(header_bits.saturating_sub(width)),
            word_units: Const::new(sizes.config.word_bytes() / LENGTH_UNIT),
        }
    }
}

impl Logic for Builder {
    #[hdl_gen]
    fn update(&mut self) {
        // Fields are big-endian, and the first byte is the word's lowest.
        self.lrh.next = ((self.lane.val() << 4)
            | (self.next_header.val() << 8)
            | (self.frame.sl.val() << 12)
            | ((self.frame.dlid.val() >> 8) << 16)
            | ((self.frame.dlid.val() & 0xFF) << 24)
            | ((self.length.val() >> 8) << 32)
            | ((self.length.val() & 0xFF) << 40)
            | ((self.lid.val() >> 8) << 48)
            | ((self.lid.val() & 0xFF) << 56))
            .into();
        self.pad.next = !self.frame.bytes.val() + 1;
        self.bth_front.next = (self.plain_bth.val() | (self.pad.val() << 12)).into();
        self.bth_back.next = (((self.psn.val() >> 16) << 8)
            | (((self.psn.val() >> 8) & 0xFF) << 16)
            | ((self.psn.val() & 0xFF) << 24))
            .into();
        self.payload.next = self.word.val() * self.pop_word.val();

        self.first.next = self.start.val();
        if self.start.val() {
            self.ahead.next = self.lrh.val()
                | (self.bth_front.val() << 64.to_bits())
                | (self.bth_back.val() << 128.to_bits());
            self.left.next = self.length.val();
            self.psn.next = self.psn.val() + 1;
        } else {
            self.ahead.next = (self.ahead.val() >> self.width.val())
                | ((self.payload.val() >> self.down.val()) << self.up.val());
            self.left.next = self.left.val() - self.word_units.val();
        }
        self.running.next =
            self.start.val() || (self.running.val() && self.left.val() > self.word_units.val());
        self.pop_word.next = self.start.val() || (self.pop_word.val() && !self.word_is_last.val());
        if self.clear.val() {
            self.psn.next = 0.into();
            self.running.next = false;
            self.pop_word.next = false;
        }

        self.piece.valid.next = self.running.val();
        self.piece.first.next = self.first.val();
        self.piece.left.next = self.left.val();
        self.piece.data.next = self.ahead.val() | (self.payload.val() << self.header_bits.val());
    }
}
