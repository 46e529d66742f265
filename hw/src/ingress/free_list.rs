use crate::Sizes;
use crate::cells::{Ram, Read};
use crate::hdl::prelude::*;

/// Unused blocks of an input's buffer, in a ring. Credits keep it from running dry.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct FreeList {
    title: Title,
    /// Empties it.
    pub clear: In<bool>,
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
    front: Reg,
    back: Reg,
    ring: Ram,
}

impl FreeList {
    /// A ring of 2^`bits` places.
    pub fn new(sizes: &Sizes, bits: usize) -> Self {
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            head: Out::new(sizes.block_bits),
            take: In::bit(),
            give: In::bit(),
            block: In::new(sizes.block_bits),
            count: Out::new(bits),
            front: Reg::new(bits),
            back: Reg::new(bits),
            ring: Ram::new(1 << bits, sizes.block_bits, Read::Settled),
        }
    }
}

impl Logic for FreeList {
    #[hdl_gen]
    fn update(&mut self) {
        self.ring.address[0].next = self.front.val();
        self.head.next = self.ring.data[0].val();
        self.count.next = self.back.val() - self.front.val();
        self.ring.write.next = self.give.val().into();
        self.ring.write_address.next = self.back.val();
        self.ring.write_data.next = self.block.val();
        if self.clear.val() {
            self.front.next = 0.into();
            self.back.next = 0.into();
        } else {
            if self.take.val() {
                self.front.next = self.front.val() + 1;
            }
            if self.give.val() {
                self.back.next = self.back.val() + 1;
            }
        }
    }
}
