//! The hardware, simulated in Rust. It cannot hold a user's Verilog.

mod listed;
mod switch;

pub use self::listed::Native;
pub use self::switch::NativeSwitch;
