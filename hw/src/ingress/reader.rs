use crosslane_spec::packet::NextHeader;

use super::descriptor::Descriptor;
use crate::Sizes;
use crate::bundles::{Flit, Release};
use crate::cells::Delay;
use crate::hdl::prelude::*;

/// Reads a matched packet out of the buffer without gaps, and frees its blocks.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Reader {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At m: a packet is matched.
    pub pop: In<bool>,
    /// At m: s is this many cycles after m+1.
    pub delay: In,
    /// From m+1: the packet.
    pub packet: Descriptor<kind::In>,
    /// From m+1: it is on VL15.
    pub urgent: In<bool>,
    /// The block to read.
    pub block: Out,
    /// What follows that block must be looked up.
    pub look: Out<bool>,
    /// The word to read.
    pub address: Out,
    /// A cycle after `address`: the word, below the flag for damage.
    pub stored: In<Word>,
    /// A cycle after `block`: the block that follows it.
    pub link: In,
    /// s+1.
    pub started: OutReg<bool>,
    /// The packet's words, from s+2. `bad` flags a damaged word, and all after that is noise.
    pub word: Flit<kind::OutReg>,
    /// Frees a block. Credit comes later, so no one takes it while it is still being read.
    pub free: OutReg<bool>,
    /// That block.
    pub freed_block: OutReg,
    /// A cycle after the last word's address: the packet's credit.
    pub credit: Release<kind::OutReg>,
    /// The same for a VL15 packet, which has none.
    pub urgent_ending: OutReg<bool>,
    ending: Reg<bool>,
    /// The packet being read is on VL15, or has another copy to come.
    is_urgent: Reg<bool>,
    is_kept: Reg<bool>,
    urgent_now: Local<bool>,
    kept_now: Local<bool>,
    /// The block of the cycle before.
    previous: Reg,
    countdown: Reg,
    /// s.
    start: Reg<bool>,
    continuing: Reg<bool>,
    /// Words not yet addressed.
    left: Reg,
    /// Only one is.
    due: Reg<bool>,
    offset: Reg,
    reading: Local<bool>,
    ends: Local<bool>,
    fetching: Reg<bool>,
    opened: Reg<bool>,
    /// The word being fetched was never stored.
    run_out: Local<bool>,
    padding: Reg<bool>,
    /// Takes the link memory out of the address path, unless each word is a block.
    next_block: Delay,
    offset_bits: Const,
    offset_mask: Const,
    /// The word of a block at which its link is looked up.
    link_offset: Const,
    flag: Const,
    /// 1 if a packet can be a single word.
    single: Const,
}

impl Reader {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            pop: In::bit(),
            delay: In::new(sizes.wait_bits),
            packet: Descriptor::new(sizes),
            urgent: In::bit(),
            block: Out::new(sizes.block_bits),
            look: Out::bit(),
            address: Out::new(sizes.block_bits + sizes.offset_bits),
            stored: In::new(sizes.config.width + 1),
            link: In::new(sizes.block_bits),
            started: OutReg::bit(),
            word: Flit::new(sizes),
            free: OutReg::bit(),
            freed_block: OutReg::new(sizes.block_bits),
            credit: Release::new(sizes),
            urgent_ending: OutReg::bit(),
            ending: Reg::bit(),
            is_urgent: Reg::bit(),
            is_kept: Reg::bit(),
            urgent_now: Local::bit(),
            kept_now: Local::bit(),
            previous: Reg::new(sizes.block_bits),
            countdown: Reg::new(sizes.wait_bits),
            start: Reg::bit(),
            continuing: Reg::bit(),
            left: Reg::new(sizes.word_bits),
            due: Reg::bit(),
            offset: Reg::new(sizes.offset_bits),
            reading: Local::bit(),
            ends: Local::bit(),
            fetching: Reg::bit(),
            opened: Reg::bit(),
            run_out: Local::bit(),
            padding: Reg::bit(),
            next_block: Delay::new(sizes.block_bits, sizes.offset_bits.min(1)),
            offset_bits: Const::new(sizes.offset_bits),
            offset_mask: Const::new((1 << sizes.offset_bits) - 1),
            link_offset: Const::new((1usize << sizes.offset_bits).saturating_sub(2)),
            flag: Const::new(sizes.config.width),
            single: Const::new(sizes.config.words(NextHeader::Raw.smallest_packet()) == 1),
        }
    }
}

impl Logic for Reader {
    #[hdl_gen]
    fn update(&mut self) {
        if self.clear.val() {
            self.countdown.next = 0.into();
        } else if self.pop.val() {
            self.countdown.next = self.delay.val();
        } else if self.countdown.val().any() {
            self.countdown.next = self.countdown.val() - 1;
        }
        self.start.next = (self.pop.val() && !self.delay.val().any()) || self.countdown.val() == 1;
        self.started.next = self.start.val();

        // Addressing.
        self.next_block.early.next = self.link.val();
        self.reading.next = self.start.val() || self.continuing.val();
        self.look.next = self.start.val() || self.offset.val() == self.link_offset.val();
        if self.start.val() {
            self.urgent_now.next = self.urgent.val();
            self.kept_now.next = self.packet.more.val();
            self.block.next = self.packet.block.val();
            self.ends.next = self.single.val().any() && !self.packet.last_word.val().any();
            self.left.next = self.packet.last_word.val();
            self.due.next = self.packet.last_word.val() == 1;
            self.credit.lane.next = self.packet.input_lane.val();
            self.credit.blocks.next = self.packet.blocks.val();
        } else {
            self.urgent_now.next = self.is_urgent.val();
            self.kept_now.next = self.is_kept.val();
            if self.offset.val().any() {
                self.block.next = self.previous.val();
            } else {
                self.block.next = self.next_block.late.val();
            }
            self.ends.next = self.due.val();
            self.due.next = self.left.val() == 2;
            self.left.next = self.left.val() - 1;
        }
        self.address.next = (self.block.val() << self.offset_bits.val()) | self.offset.val();
        self.continuing.next = self.reading.val() && !self.ends.val() && !self.clear.val();
        self.offset.next = ((self.offset.val() + 1) & self.offset_mask.val())
            * (self.reading.val() && !self.ends.val());
        self.previous.next = self.block.val();
        self.fetching.next = self.reading.val();
        self.is_urgent.next = self.urgent_now.val();
        self.is_kept.next = self.kept_now.val();
        self.opened.next = self.reading.val() && !self.offset.val().any() && !self.kept_now.val();
        self.ending.next = self.reading.val() && self.ends.val();
        self.urgent_ending.next = self.reading.val() && self.ends.val() && self.urgent_now.val();
        self.credit.valid.next =
            self.reading.val() && self.ends.val() && !self.urgent_now.val() && !self.kept_now.val();

        // The memory answers. With no logic or control pins, these registers can sit beside it.
        self.word.data.next = self.stored.val();
        self.word.bad.next = self.stored.val().get_bit(self.flag.val());
        self.word.valid.next = self.fetching.val();
        self.word.last.next = self.ending.val();

        self.run_out.next = self.word.valid.val()
            && !self.word.last.val()
            && (self.word.bad.val() || self.padding.val());
        self.padding.next = self.run_out.val();
        self.free.next = self.opened.val() && !self.run_out.val();
        self.freed_block.next = self.previous.val();
    }
}
