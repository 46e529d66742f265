//! The Crosslane switch in rust-hdl.
