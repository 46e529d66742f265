//! Verilog as a model in this process: the switch, the arbiter alone, or a user's arbiter.

mod alone;
mod build;
mod model;
mod outside;
mod switch;

pub use alone::VerilatedAlone;
pub use build::{Design, version};
pub use model::Library;
pub use outside::VerilatedOutside;
pub use switch::VerilatedSwitch;
