//! Why a fabric cannot be built.

use crosslane_spec::SettingError;
use crosslane_spec::scenario::Place;

/// Why a fabric cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A setting cannot be used.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A line that matters cannot be read.
    #[error("{place}: {cause}")]
    Line {
        /// The file and the line.
        place: Place,
        /// What is wrong with it, and what to do.
        cause: String,
    },
}
