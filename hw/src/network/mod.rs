//! Switches wired into a fabric, each with its tables.
//!
//! ```text
//!  tables ─ loader ─ core ─ cable ─ core ─ loader ─ tables
//!             │       │              │       │
//!             │   outer ports   outer ports  │
//!             └────────── starter ───────────┘
//! ```
//!
//! A kernel cannot hold blocks of different sizes, so a [`Plan`] lists the wires between them.

mod cable;
mod loader;
mod netlist;
mod plan;
mod simulated;
mod starter;
mod station;

pub use self::loader::Write;
pub use self::plan::{Plan, Site, Socket, Span};
pub(crate) use self::simulated::Network;
