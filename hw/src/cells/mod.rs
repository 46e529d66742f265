//! Small blocks that know nothing of InfiniBand.

mod delay;
mod ram;
mod round_robin;
mod selector;
#[cfg(test)]
mod tests;

pub use delay::Delay;
pub use ram::{Ram, Read};
pub use round_robin::RoundRobin;
pub use selector::Selector;
