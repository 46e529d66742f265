//! The files of InfiniBand's tools, and topologies written by hand.

mod lines;
mod routes;
mod speed;
mod topology;
mod write;

pub use routes::{Dump, read_routes};
pub use topology::read_topology;
pub use write::write;
