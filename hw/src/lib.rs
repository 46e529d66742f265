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
mod counters;
mod crossbar;
mod egress;
mod endpoint;
pub mod harness;
pub mod hdl;
mod ingress;
mod link;
mod management;
mod marking;
mod native;
pub mod network;
mod port_timer;
mod port_zero;
mod scheduler;
pub mod self_test;
mod sizes;
mod switch;
mod system;
#[cfg(test)]
mod tests;

use crosslane_spec::SwitchConfig;
use crosslane_spec::scenario::Top;

pub use native::{Native, NativeSwitch};
use sizes::Sizes;
use switch::Core;

/// The block behind a top module, at power-up.
fn block(config: &SwitchConfig, top: Top) -> Box<dyn hdl::Pinned> {
    let sizes = Sizes::of(config);
    match top {
        Top::Switch => Box::new(Core::new(&sizes)),
        Top::Arbiter => Box::new(arbiter::Alone::new(&sizes)),
        Top::Link => Box::new(link::Link::new(&sizes)),
        Top::Endpoint => Box::new(endpoint::Adapter::new(&sizes)),
        Top::System => Box::new(system::Assembly::new(&sizes)),
        Top::Fabric => panic!("a fabric is built from its `network::Plan`"),
    }
}

/// The netlist of any top module but a fabric. `config` must be one that can be built.
pub fn netlist(config: &SwitchConfig, top: Top) -> Result<hdl::Module, hdl::KernelError> {
    hdl::elaborate(&*block(config, top))
}

/// Stands in a netlist for the name of a user's Verilog arbiter, which only its file tells.
pub const OUTSIDE_MODULE: &str = "OUTSIDE_MODULE";
