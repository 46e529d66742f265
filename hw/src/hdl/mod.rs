//! Our dialect of rust-hdl, and all contact with its internals.
//!
//! Blocks are `#[derive(LogicBlock)]` structs with `#[hdl_gen]` kernels. Their signals are our
//! own, so that widths can be run-time values:
//!
//! - [`In`], [`Out`] and [`Local`] are wires. The last assignment in a kernel wins, and a kernel
//!   may build a wire up from its own earlier value.
//! - [`Reg`] and [`OutReg`] take `next` at the one clock's edge, and hold when not assigned.
//! - [`Const`] is fixed when the block is built. A `Vec` of zero or one blocks makes one optional.
//! - Arithmetic is exact, and assignment keeps the low bits. `value * condition` gates a value,
//!   and a signal as an index makes a multiplexer.

mod bundle;
mod clock;
mod elaborate;
mod expr;
mod kernel;
mod netlist;
mod pinned;
mod signal;
#[cfg(test)]
mod tests;
mod title;
mod value;

pub(crate) use bundle::{bundle, join_statements};
pub(crate) use clock::is_edge;
#[cfg(test)]
pub(crate) use clock::step;
pub use clock::{settle, tick};
pub use elaborate::elaborate;
pub use expr::{Expr, Op, Slice};
pub use netlist::{Direction, Instance, KernelError, Module, Net};
pub(crate) use pinned::{PinField, Pinned, Visitor};
pub use signal::{Const, In, Local, Out, OutReg, Reg, Signal, kind};
pub use title::Title;
pub use value::{Num, ToBits, Value, Word};

/// What every block's file needs.
pub(crate) mod prelude {
    pub use documented::{Documented, DocumentedFieldsOpt};
    pub use rust_hdl_core::logic::Logic;
    pub use rust_hdl_core::prelude::{LogicBlock, hdl_gen};
    pub use rust_hdl_core::{ast, block, logic, probe};

    pub(crate) use super::pinned::pinned;
    pub use super::{Const, In, Local, Num, Out, OutReg, Reg, Title, ToBits, Value, Word, kind};

    /// `count` of something.
    pub fn many<T>(count: usize, make: impl Fn() -> T) -> Vec<T> {
        std::iter::repeat_with(make).take(count).collect()
    }
}
