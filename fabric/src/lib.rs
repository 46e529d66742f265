//! Networks of switches: their topologies, their routes, and what can be proved of the two.

mod addressing;
pub mod check;
mod error;
mod fabric;
mod failures;
pub mod files;
mod lids;
mod roster;
mod routes;
mod routing;
mod shapes;
mod topology;

pub use addressing::{Address, Addressing, AnyLane, SharedBy};
pub use error::Error;
pub use fabric::Fabric;
pub use roster::Roster;
pub use routes::Routes;
pub use topology::{Channel, End, Host, Link, Peer, Switch, Topology};
