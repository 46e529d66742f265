use crosslane_spec::endpoint::{Capacity, LID_BITS, SL_BITS, Timing};

use super::bundles::{Beat, Claim, Payload, VL_BITS};
use crate::Sizes;
use crate::bundles::claimed_credit_bits;
use crate::cells::{Delay, PacketFifo};
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Keeps frames until their verdict, and delivers the good ones in the order that they came.
///
/// All lanes share it. It cannot overflow, as it has room for every lane's credit.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Inbox {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// What the inspector has read of a packet.
    pub claim: Claim<kind::In>,
    pub slid: In,
    pub sl: In,
    /// Three cycles later: a word of its frame.
    pub payload: Payload<kind::In>,
    /// Later still: what the judge says.
    pub stores: In<bool>,
    pub accepts: In<bool>,
    pub rejects: In<bool>,
    /// The credit of a packet that is rejected.
    pub dropped: Claim<kind::Out>,
    /// The credit of a frame whose last beat is taken.
    pub freed: Claim<kind::Out>,
    /// The stream.
    pub beat: Beat<kind::Out>,
    pub tid: Out,
    pub tready: In<bool>,
    /// From the lowest: the SLID, the SL, the lane and the blocks.
    label: Delay,
    /// Above a word: its count of bytes, and above that whether it is the last.
    trailer: Local<Word>,
    valids: Delay<bool>,
    entries: Delay<Word>,
    head_trailer: Local,
    head_bytes: Local,
    words: PacketFifo<Word>,
    labels: PacketFifo,
    width: Const,
    count_bits: Const,
    sl_at: Const,
    lane_at: Const,
    blocks_at: Const,
}

impl Inbox {
    pub fn new(sizes: &Sizes) -> Self {
        let config = &sizes.config;
        let (capacity, summing) = (Capacity::of(config), Timing::of(config).summing as usize);
        let count_bits = value_bits(config.word_bytes());
        let (lane_at, entry_bits) = (LID_BITS + SL_BITS, config.width + count_bits + 1);
        let blocks_at = lane_at + VL_BITS;
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            claim: Claim::new(sizes),
            slid: In::new(LID_BITS),
            sl: In::new(SL_BITS),
            payload: Payload::new(sizes),
            stores: In::bit(),
            accepts: In::bit(),
            rejects: In::bit(),
            dropped: Claim::new(sizes),
            freed: Claim::new(sizes),
            beat: Beat::new(sizes),
            tid: Out::new(LID_BITS),
            tready: In::bit(),
            label: Delay::new(blocks_at + claimed_credit_bits(), summing + 1),
            trailer: Local::new(count_bits + 1),
            valids: Delay::new(1, summing - 2),
            entries: Delay::new(entry_bits, summing - 2),
            head_trailer: Local::new(count_bits + 1),
            head_bytes: Local::new(count_bits),
            words: PacketFifo::new(capacity.inbox_words, entry_bits),
            labels: PacketFifo::new(capacity.inbox_frames, blocks_at + sizes.credit_bits),
            width: Const::new(config.width),
            count_bits: Const::new(count_bits),
            sl_at: Const::new(LID_BITS),
            lane_at: Const::new(lane_at),
            blocks_at: Const::new(blocks_at),
        }
    }
}

impl Logic for Inbox {
    #[hdl_gen]
    fn update(&mut self) {
        self.trailer.next = ((self.payload.last.val().to_bits() << self.count_bits.val())
            | self.payload.bytes.val())
        .into();
        self.valids.early.next = self.payload.valid.val();
        self.entries.early.next =
            self.payload.data.val() | (self.trailer.val() << self.width.val());
        self.words.clear.next = self.clear.val();
        self.words.push.next = self.valids.late.val() && self.stores.val();
        self.words.word.next = self.entries.late.val();
        self.words.commit.next = self.accepts.val();
        self.words.abort.next = self.rejects.val();
        self.words.pop.next = self.tready.val();

        self.label.early.next = self.slid.val()
            | (self.sl.val() << self.sl_at.val())
            | (self.claim.lane.val() << self.lane_at.val())
            | (self.claim.blocks.val() << self.blocks_at.val());
        self.labels.clear.next = self.clear.val();
        self.labels.push.next = self.accepts.val();
        self.labels.word.next = self.label.late.val();
        self.labels.commit.next = self.accepts.val();
        self.labels.abort.next = false;
        self.dropped.valid.next = self.rejects.val();
        self.dropped.lane.next = self.label.late.val() >> self.lane_at.val();
        self.dropped.blocks.next = self.label.late.val() >> self.blocks_at.val();

        self.head_trailer.next = (self.words.head.val() >> self.width.val()).into();
        self.head_bytes.next = self.head_trailer.val();
        self.beat.tvalid.next = self.words.valid.val();
        self.beat.tlast.next = self.head_trailer.val().get_bit(self.count_bits.val());
        self.beat.tkeep.next = !(!0.to_bits() << self.head_bytes.val());
        self.beat.tdata.next = self.words.head.val();
        self.beat.tuser.next = self.labels.head.val() >> self.sl_at.val();
        self.tid.next = self.labels.head.val();

        self.freed.valid.next =
            self.beat.tvalid.val() && self.beat.tlast.val() && self.tready.val();
        self.freed.lane.next = self.labels.head.val() >> self.lane_at.val();
        self.freed.blocks.next = self.labels.head.val() >> self.blocks_at.val();
        self.labels.pop.next = self.freed.valid.val();
    }
}
