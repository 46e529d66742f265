//! Links that have failed: by name, or at random.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Port;
use crate::scenario::error::Refusal;
use crate::scenario::parse;

/// A port of a switch, written `SWITCH:PORT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedPort {
    /// The switch's name, or its GUID.
    pub switch: String,
    /// The port.
    pub port: Port,
}

impl NamedPort {
    pub(in crate::scenario) fn parse_list(text: &str) -> Result<Vec<Self>, Refusal> {
        let named_port = |item: &str| {
            let (switch, port) = item.rsplit_once(':')?;
            let port = port.trim().parse().ok().filter(|&port| port > 0)?;
            Some(Self { switch: switch.trim().into(), port: Port(port) })
        };
        let refuse = |item| {
            let fix = "write SWITCH:PORT, with a name or a GUID, and a port from 1";
            Refusal::new(format!("`{item}` is not a port of a switch"), fix)
        };
        parse::items(text).map(|item| named_port(item).ok_or_else(|| refuse(item))).collect()
    }
}

impl fmt::Display for NamedPort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.switch, self.port)
    }
}

impl Serialize for NamedPort {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How many of the links between switches fail at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failures {
    /// So many.
    Count(usize),
    /// So many in a hundred, to the nearest link.
    Percent(f64),
}

impl Failures {
    /// How many of `links` fail.
    pub fn among(self, links: usize) -> usize {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (links as f64 * percent / 100.0).round() as usize,
        }
    }

    pub(in crate::scenario) fn parse(text: &str) -> Result<Self, Refusal> {
        let failures = match text.strip_suffix('%') {
            Some(percent) => (parse::real(percent.trim()).ok())
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(Self::Percent),
            None => parse::whole::<u32>(text).ok().map(|count| Self::Count(count as usize)),
        };
        let fix = "write a count such as 3, or a share up to 100%, such as 2.5%";
        failures.ok_or_else(|| Refusal::new(format!("`{text}` is no number of links"), fix))
    }
}

impl Serialize for Failures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => count.serialize(serializer),
            Self::Percent(percent) => serializer.collect_str(&format_args!("{percent}%")),
        }
    }
}
