//! The names of links.

use std::str::FromStr;

/// What a link ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Node {
    /// A host.
    #[strum(serialize = "host", serialize = "hosts")]
    Host,
    /// Its switch.
    Switch,
}

/// One direction of a host's link, named by the end that receives: `host:3` or `switch:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// What receives.
    pub node: Node,
    /// The host's number, which on one switch is its port's. None stands for all of them.
    pub host: Option<usize>,
}

impl Link {
    pub(super) fn ends_at(self, node: Node, index: usize) -> bool {
        self.node == node && self.host.is_none_or(|number| number == index + 1)
    }
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "name the end that receives: hosts, host:N, switch or switch:N";
        let (node, host) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let host = host.map(|number| number.trim().parse()).transpose();
        Ok(Self { node: node.trim().parse().or(Err(FORM))?, host: host.or(Err(FORM))? })
    }
}
