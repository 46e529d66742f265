//! Why a scenario cannot be used.

use std::fmt;

use crate::SettingError;

/// A line of a scenario file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file, as the user named it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Why a scenario cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A setting from a flag, a preset or the defaults.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A setting from a file.
    #[error("{0}: {1}")]
    InFile(Place, SettingError),
    /// A file that is not TOML.
    #[error("{place}: not valid TOML: {cause}; correct `{excerpt}`")]
    Syntax {
        /// Where parsing stopped.
        place: Place,
        /// What the parser expected.
        cause: String,
        /// The start of that line.
        excerpt: String,
    },
}

impl Error {
    pub(super) fn at(place: Option<&Place>, error: SettingError) -> Self {
        match place {
            Some(place) => Self::InFile(place.clone(), error),
            None => Self::Setting(error),
        }
    }
}

/// What is wrong with a value, before it is known whose value it is.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Refusal {
    cause: String,
    fix: String,
}

impl Refusal {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into() }
    }

    pub fn of(self, key: &str) -> SettingError {
        SettingError::new(key, self.cause, self.fix)
    }
}
