//! What the hosts send: when, how much, and to whom. None of it depends on the switch's choices.

mod alias;
mod arrivals;
mod destinations;
mod lengths;
mod rates;
mod trunks;
mod workload;

pub use arrivals::{Arrival, Arrivals, Source};
pub use destinations::{Burst, Destinations};
pub use lengths::Lengths;
pub(crate) use trunks::overloads_a_link;
pub use workload::{Completion, FlowReport, MessageReport, Outcome, Timeline};
pub(crate) use workload::{Worker, Workload};
