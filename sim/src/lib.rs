//! The cycle-exact golden model of the Crosslane switch, and the slot model.

pub mod arbiter;
pub mod calendar;
mod lists;
pub mod pins;
pub mod port_set;
pub mod random;
pub mod switch;
