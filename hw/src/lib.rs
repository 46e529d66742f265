//! The Crosslane switch in rust-hdl: one block a file, sized at run time.
//!
//! ```text
//! rx ─ ingress ───────────── crossbar ─ egress ─ tx
//!        │ requests   matches │           │ credit
//!        └─────── scheduler ──┴───────────┘
//! ```
//!
//! Inside, ports count from 0. Comments date a packet's steps from one of three cycles: `h`, when
//! its header is on the pins; `m`, when its match leaves the scheduler; and `s`, when its first
//! word is addressed in the buffer.
#![allow(
    clippy::needless_range_loop,
    clippy::collapsible_if,
    clippy::manual_range_contains,
    reason = "kernels have no iterators, and few methods"
)]

mod arbiter;
mod backlog_reports;
mod bundles;
mod cells;
mod crossbar;
mod egress;
mod harness;
pub mod hdl;
mod ingress;
mod management;
mod native;
mod port_timer;
mod scheduler;
pub mod self_test;
mod sizes;
mod switch;
#[cfg(test)]
mod tests;

pub use native::NativeSwitch;
use sizes::Sizes;
use switch::Core;

/// The netlist of a switch. `config` must have passed `SwitchConfig::check_hardware`.
pub fn netlist(config: &crosslane_spec::SwitchConfig) -> Result<hdl::Module, hdl::KernelError> {
    hdl::elaborate(&Core::new(&Sizes::of(config)))
}

/// The netlist of the same switch between chains of registers, for measuring it on an FPGA.
pub fn harness(config: &crosslane_spec::SwitchConfig) -> Result<hdl::Module, hdl::KernelError> {
    hdl::elaborate(&harness::Harness::new(&Sizes::of(config)))
}
