//! Small blocks that know nothing of InfiniBand.

mod delay;
mod port_timer;
mod ram;
mod round_robin;

pub use delay::Delay;
pub use port_timer::PortTimer;
pub use ram::{Ram, Read};
pub use round_robin::RoundRobin;
