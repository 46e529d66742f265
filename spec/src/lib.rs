//! What a Crosslane switch is: its configuration and limits, wire formats, register map and
//! timing. The hardware and the golden model share these facts and no logic.

mod arbiter;
pub mod arbiter_pins;
pub mod axi;
pub mod captured;
mod config;
pub mod congestion;
pub mod counters;
pub mod endpoint;
mod error;
pub mod fabric_pins;
mod fitness;
mod input_file;
pub mod lanes;
pub mod levels;
pub mod link;
pub mod matching;
pub mod packet;
pub mod pin;
pub mod pins;
pub mod registers;
pub mod scenario;
pub mod tables;
pub mod timing;
mod top;
mod units;
pub mod wire;

pub use arbiter::{ArbiterChoice, ArbiterKind, Sight};
pub use config::{Queues, SwitchConfig, limits};
pub use congestion::{Congestion, Marking};
pub use error::SettingError;
pub use input_file::InputFile;
pub use units::{Blocks, Cycle, Lane, Lid, Port};
