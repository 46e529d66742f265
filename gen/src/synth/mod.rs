//! From a scenario to area, clock and bitstream, through Yosys and nextpnr.
//!
//! A [`Flow`] gives the files to put in a folder, and then runs the tools there.

mod area;
mod boards;
mod fit;
mod flow;
mod gates;
mod options;
mod owners;
mod part;
mod report;
mod script;
mod timing;
mod tools;

use std::io;
use std::path::PathBuf;

use crosslane_spec::SettingError;

pub use area::{Area, BlockArea};
pub use fit::Shortage;
pub use flow::{Flow, Outcome};
pub use gates::GateMapper;
pub use part::{Family, Part, Target};
pub use script::Stage;
pub use timing::{Leg, Timing};
pub use tools::versions;

/// Why a flow gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A setting cannot be used.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The design cannot be exported.
    #[error(transparent)]
    Export(#[from] crate::Error),
    /// The part is too small.
    #[error(transparent)]
    DoesNotFit(#[from] Shortage),
    /// Programs are missing.
    #[error(
        "not on PATH: {}; install them from your package manager, or their `yowasp-` builds with pip",
        .0.join(", ")
    )]
    MissingTools(Vec<&'static str>),
    /// A program failed.
    #[error("{tool} failed: {cause}\nits log is {}", log.display())]
    Tool {
        /// Its name.
        tool: &'static str,
        /// What it said, or how it ended.
        cause: String,
        /// All that it said.
        log: PathBuf,
    },
    /// A file or program cannot be used.
    #[error("cannot {action} {}: {cause}", path.display())]
    File {
        /// What was tried.
        action: &'static str,
        /// On what.
        path: PathBuf,
        /// What happened.
        cause: io::Error,
    },
}

impl Error {
    fn file(action: &'static str, path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }
}
