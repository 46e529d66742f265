//! The ways in which one port chooses among several.

mod heaviest;
mod lottery;
mod seniority;
mod turn;

pub use heaviest::Heaviest;
pub use lottery::Lottery;
pub use seniority::Seniority;
pub use turn::Turn;
