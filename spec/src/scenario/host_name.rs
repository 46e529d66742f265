//! How people name a host.

use std::fmt;

/// A host by its number, or by what the topology calls it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostName {
    /// Counting from 1.
    Number(usize),
    /// The whole name, or its first word.
    Name(String),
}

impl From<&str> for HostName {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number)
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
