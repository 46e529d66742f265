use crate::Sizes;
use crate::bundles::Sweep;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// Unused blocks of an input's buffer, in a ring. Credits keep it from running dry.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct FreeList {
    title: Title,
    /// Reset, which puts the lowest blocks in.
    pub sweep: Sweep<kind::In>,
    /// The block that has been free longest.
    pub head: Out,
    /// Takes `head` out.
    pub take: In<bool>,
    /// Puts `block` in.
    pub give: In<bool>,
    /// The block given back.
    pub block: In,
    /// The blocks in it, unless it is full.
    pub count: Out,
    swept: Local,
    front: Reg,
    back: Reg,
    ring: Ram,
    blocks: Const,
}

impl FreeList {
    /// A ring of 2^`bits` places, of which reset fills `blocks`.
    pub fn new(sizes: &Sizes, bits: usize, blocks: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            sweep: Sweep::new(sizes),
            head: Out::new(sizes.block_bits),
            take: In::bit(),
            give: In::bit(),
            block: In::new(sizes.block_bits),
            count: Out::new(bits),
            swept: Local::new(bits),
            front: Reg::new(bits),
            back: Reg::new(bits),
            ring: Ram::new(1 << bits, sizes.block_bits, Read::Settled),
            blocks: Const::new(blocks),
        }
    }
}

impl Logic for FreeList {
    #[hdl_gen]
    fn update(&mut self) {
        self.ring.address[0].next = self.front.val();
        self.head.next = self.ring.data[0].val();
        self.count.next = self.back.val() - self.front.val();
        self.swept.next = self.sweep.index.val();
        self.ring.write.next = (self.give.val() || self.sweep.active.val()).into();
        if self.sweep.active.val() {
            self.ring.write_address.next = self.swept.val();
            self.ring.write_data.next = self.swept.val();
            self.front.next = 0.into();
            self.back.next = self.blocks.val();
        } else {
            self.ring.write_address.next = self.back.val();
            self.ring.write_data.next = self.block.val();
            if self.take.val() {
                self.front.next = self.front.val() + 1;
            }
            if self.give.val() {
                self.back.next = self.back.val() + 1;
            }
        }
    }
}
