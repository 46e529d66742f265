use crosslane_spec::timing::STOCK_DELAY;

use crate::Sizes;
use crate::bundles::{Stock, Sweep};
use crate::hdl::prelude::*;

/// Stretches reset until every memory is written and every lane's credit is advertised.
#[derive(LogicBlock, Documented, DocumentedFieldsOpt)]
pub struct Sweeper {
    title: Title,
    /// The reset pin.
    pub reset: In<bool>,
    /// It, a cycle later.
    pub restart: OutReg<bool>,
    /// The walk through the memories.
    pub sweep: Sweep<kind::OutReg>,
    /// The walk through the blocks.
    pub stock: Stock<kind::OutReg>,
    /// The walk is over.
    pub ready: OutReg<bool>,
    quiet: Const,
    last_block: Const,
    last_entry: Const,
    last: Const,
}

impl Sweeper {
    pub fn new(sizes: &Sizes) -> Self {
        Self {
            title: Title::of::<Self>(),
            reset: In::bit(),
            restart: OutReg::bit(),
            sweep: Sweep::new(sizes),
            stock: Stock::new(sizes),
            ready: OutReg::bit(),
            quiet: Const::new(STOCK_DELAY - 1),
            last_block: Const::new(sizes.config.input_blocks() - 1),
            last_entry: Const::new(sizes.timing.sweep as usize - sizes.lanes - 1),
            last: Const::new(sizes.timing.sweep - 1),
        }
    }
}

impl Logic for Sweeper {
    #[hdl_gen]
    fn update(&mut self) {
        self.restart.next = self.reset.val();
        self.ready.next = !self.sweep.active.val();
        self.stock.block.next = (self.stock.block.val() + 1) * self.stock.valid.val();
        if self.reset.val() {
            self.stock.clear.next = true;
            self.stock.valid.next = false;
        } else if self.sweep.index.val() == self.quiet.val() {
            self.stock.clear.next = false;
            self.stock.valid.next = true;
        } else if self.stock.block.val() == self.last_block.val() {
            self.stock.valid.next = false;
        }

        if self.reset.val() {
            self.sweep.active.next = true;
            self.sweep.advertise.next = false;
            self.sweep.index.next = 0.into();
        } else if self.sweep.index.val() == self.last.val() {
            self.sweep.active.next = false;
            self.sweep.advertise.next = false;
        } else {
            self.sweep.index.next = self.sweep.index.val() + 1;
            if self.sweep.index.val() == self.last_entry.val() {
                self.sweep.advertise.next = true;
            }
        }
    }
}
