//! The hardware, simulated in Rust. It cannot hold a user's Verilog.

mod arbiter;
mod switch;

pub use self::arbiter::NativeArbiter;
pub use self::switch::NativeSwitch;
