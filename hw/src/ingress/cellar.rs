use crate::Sizes;
use crate::hdl::prelude::*;
use crate::sizes::value_bits;

/// Blocks in the free list's ring when it has a cellar: the depth of a LUT RAM.
pub const RING: usize = 16;

/// Keeps most free blocks in a stack through their own links, so that the free list can be short.
///
/// It uses the link memory in cycles that packets leave free. Those are enough if a block lasts
/// eight cycles: two blocks at most come or go in nine, and it moves one in three.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Cellar {
    title: Title,
    /// Empties it.
    pub clear: In<bool>,
    /// The blocks in the free list.
    pub stocked: In,
    /// The oldest of them.
    pub oldest: In,
    /// Neither that block nor the link memory's write port is wanted.
    pub may_store: In<bool>,
    /// Take it from the list, and link it to `top`.
    pub store: Out<bool>,
    /// No block comes back to the list, and the link memory's read port is not wanted.
    pub may_fetch: In<bool>,
    /// Give `top` to the list, and look up its link.
    pub fetch: Out<bool>,
    /// The top of the stack.
    pub top: OutReg,
    /// A cycle after `fetch`: that link.
    pub link: In,
    low: Reg<bool>,
    high: Reg<bool>,
    looking: Reg<bool>,
    found: Reg<bool>,
    below: Reg,
    enough: Const,
    surplus: Const,
    none: Const,
}

impl Cellar {
    pub fn new(sizes: &Sizes) -> Self {
        let blocks = sizes.config.input_blocks();
        Self {
            title: Title::of::<Self>(),
            clear: In::bit(),
            stocked: In::new(value_bits(RING - 1)),
            oldest: In::new(sizes.block_bits),
            may_store: In::bit(),
            store: Out::bit(),
            may_fetch: In::bit(),
            fetch: Out::bit(),
            top: OutReg::new(value_bits(blocks)),
            link: In::new(value_bits(blocks)),
            low: Reg::bit(),
            high: Reg::bit(),
            looking: Reg::bit(),
            found: Reg::bit(),
            below: Reg::new(value_bits(blocks)),
            enough: Const::new(RING / 2),
            surplus: Const::new(RING * 3 / 4),
            none: Const::new(blocks),
        }
    }
}

impl Logic for Cellar {
    #[hdl_gen]
    fn update(&mut self) {
        self.store.next = self.high.val() && self.may_store.val();
        self.fetch.next =
            self.low.val() && self.may_fetch.val() && self.top.val() != self.none.val();
        self.looking.next = self.fetch.val();
        self.found.next = self.looking.val();
        self.below.next = self.link.val();
        self.high.next = !self.clear.val() && self.stocked.val() >= self.surplus.val();
        self.low.next = !self.clear.val()
            && self.stocked.val() < self.enough.val()
            && !self.fetch.val()
            && !self.looking.val();
        if self.clear.val() {
            self.top.next = self.none.val();
        } else if self.found.val() {
            self.top.next = self.below.val();
        } else if self.store.val() {
            self.top.next = self.oldest.val();
        }
    }
}
