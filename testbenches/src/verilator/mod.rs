//! The exported Verilog as a model in this process.

mod build;
mod model;

pub use build::{build, version};
