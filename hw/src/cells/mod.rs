//! Small blocks that know nothing of InfiniBand.

mod delay;
mod lookup;
mod ram;
mod round_robin;
#[cfg(test)]
mod tests;

pub use delay::Delay;
pub use lookup::Lookup;
pub use ram::{Ram, Read};
pub use round_robin::RoundRobin;
