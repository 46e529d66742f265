//! Registers around a design, so that its area and clock can be measured on three pins.

pub mod arbiter;
mod chains;
pub mod switch;
