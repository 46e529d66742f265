//! The routings that can be computed.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::limits;
use crate::scenario::error::Refusal;
use crate::scenario::parse;

/// How a fabric's tables are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// The best for the topology of those that cannot deadlock there.
    Auto,
    /// Shortest paths, balanced over the links, with no regard for credit loops.
    Minhop,
    /// Up*/down* on this many trees, each in a virtual network of its own.
    Updown(usize),
    /// On a fat tree, up by the destination's number and then down.
    Dmodk,
    /// On a mesh or a torus, one dimension after another.
    Dor,
    /// On a dragonfly, over the one link between the two groups.
    Dragonfly,
    /// Shortest paths, spread over lanes until no credit loop is left.
    Layered,
}

impl Routing {
    const PLAIN: [Self; 7] = [
        Self::Auto,
        Self::Minhop,
        Self::Updown(1),
        Self::Dmodk,
        Self::Dor,
        Self::Dragonfly,
        Self::Layered,
    ];

    /// `NAME`, or `updown:TREES`.
    pub(in crate::scenario) fn parse(text: &str) -> Result<Self, Refusal> {
        let name = text.to_lowercase();
        if let Some(trees) = name.strip_prefix("updown:") {
            let (trees, most) = (parse::whole(trees)?, limits::LANES.end());
            let fix = format!("use 1 to {most}, as each takes a lane");
            let refusal = || Refusal::new(format!("{trees} trees are out of range"), fix);
            return limits::LANES
                .contains(&trees)
                .then_some(Self::Updown(trees))
                .ok_or_else(refusal);
        }
        Self::PLAIN.into_iter().find(|routing| routing.to_string() == name).ok_or_else(|| {
            let names = Self::PLAIN.map(|routing| routing.to_string()).join(", ");
            Refusal::new(format!("`{text}` is unknown"), format!("use {names} or updown:TREES"))
        })
    }
}

impl fmt::Display for Routing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Minhop => f.write_str("minhop"),
            Self::Updown(1) => f.write_str("updown"),
            Self::Updown(trees) => write!(f, "updown:{trees}"),
            Self::Dmodk => f.write_str("dmodk"),
            Self::Dor => f.write_str("dor"),
            Self::Dragonfly => f.write_str("dragonfly"),
            Self::Layered => f.write_str("layered"),
        }
    }
}

impl Serialize for Routing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
