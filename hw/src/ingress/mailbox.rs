use crosslane_spec::packet::LARGEST_VL15;

use super::descriptor::Layout;
use crate::Sizes;
use crate::cells::Delay;
use crate::hdl::prelude::*;
use crate::sizes::index_bits;

/// An input's queue for VL15, which holds one packet until it has left.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Mailbox {
    title: Title,
    /// Reset.
    pub clear: In<bool>,
    /// At h+3: a packet comes.
    pub post: In<bool>,
    /// At h+3: its output.
    pub port: In,
    /// At h+4: its descriptor.
    pub posted: In,
    /// At m: it is matched.
    pub collect: In<bool>,
    /// Two cycles before its last word is on the pins.
    pub ending: In<bool>,
    /// From h+4, until it is matched.
    pub waiting: OutReg<bool>,
    /// Its output.
    pub target: OutReg,
    /// As much of its descriptor as it needs: its first block and its length.
    pub packet: OutReg,
    /// At h+2: a header finds no room.
    pub full: OutReg<bool>,
    arriving: Reg<bool>,
    /// Like credit, the room is there for a header in the cycle of the last word.
    left: Delay<bool>,
}

impl Mailbox {
    pub fn new(sizes: &Sizes) -> Self {
        let bits = Layout::of(sizes).last_word + index_bits(sizes.config.words(LARGEST_VL15));
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            post: In::bit(),
            port: In::new(sizes.port_bits),
            posted: In::new(bits),
            collect: In::bit(),
            ending: In::bit(),
            waiting: OutReg::bit(),
            target: OutReg::new(sizes.port_bits),
            packet: OutReg::new(bits),
            full: OutReg::bit(),
            arriving: Reg::bit(),
            left: Delay::new(1, 3),
        }
    }
}

impl Logic for Mailbox {
    #[hdl_gen]
    fn update(&mut self) {
        self.arriving.next = self.post.val();
        if self.post.val() {
            self.target.next = self.port.val();
        }
        if self.arriving.val() {
            self.packet.next = self.posted.val();
        }
        self.left.early.next = self.ending.val();
        self.waiting.next =
            !self.clear.val() && (self.post.val() || (self.waiting.val() && !self.collect.val()));
        self.full.next =
            !self.clear.val() && (self.post.val() || (self.full.val() && !self.left.late.val()));
    }
}
