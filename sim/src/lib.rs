//! The cycle-exact golden model of the Crosslane switch, fabrics of it, and the slot model.

pub mod arbiter;
pub mod calendar;
pub mod capture;
pub mod endpoint;
pub mod link;
mod lists;
mod memory;
mod network;
pub mod observe;
pub mod pins;
mod port_map;
pub mod port_set;
pub mod random;
mod report;
mod run;
mod slots;
mod stats;
pub mod survey;
mod sustained;
pub mod switch;
pub mod system;
pub mod traffic;

pub use memory::memory_bound;
pub use report::{Counts, Deadlock, LaneReport, Latency, Report, Status, SwitchLatency};
pub use run::{Error, Options, run, run_with};
pub use sustained::{Sustained, sustained_load};
pub use traffic::{Completion, FlowReport, MessageReport, Outcome, Timeline};
