//! Verilog as a model in this process: the switch, any other top module, or a user's arbiter.

mod build;
mod listed;
mod model;
mod outside;
mod switch;

pub use build::{Design, version};
pub use listed::Verilated;
pub use model::Library;
pub use outside::VerilatedOutside;
pub use switch::VerilatedSwitch;
