//! Native simulation. The design has one clock, so no block carries it.

use std::cell::Cell;

use rust_hdl_core::block::Block;

thread_local! {
    static EDGE: Cell<bool> = const { Cell::new(false) };
}

/// Whether the pass under way is the clock's rising edge.
#[inline]
pub(crate) fn is_edge() -> bool {
    EDGE.get()
}

/// Runs the kernels until every wire is steady.
///
/// # Panics
/// On a combinational loop that oscillates.
pub fn settle(block: &mut (impl Block + ?Sized)) {
    const PASSES: usize = 100;
    for _ in 0..PASSES {
        block.update_all();
        if !block.has_changed() {
            return;
        }
    }
    panic!("the logic did not settle");
}

/// Gives a settled block a clock edge.
///
/// Registers then show the next cycle's values; wires do so after [`settle`].
pub fn tick(block: &mut (impl Block + ?Sized)) {
    EDGE.set(true);
    block.update_all();
    EDGE.set(false);
}

/// One whole cycle of a block under test, after which its wires show the next cycle's values.
#[cfg(test)]
pub(crate) fn step(block: &mut impl Block) {
    settle(block);
    tick(block);
    settle(block);
}
