//! The names of links.

use std::str::FromStr;

use crosslane_spec::Port;

/// What a link ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Node {
    /// A host, which has the number of the port that it is on.
    #[strum(serialize = "host", serialize = "hosts")]
    Host,
    /// The switch.
    Switch,
}

/// One direction of a link, named by the end that receives: `host:3` or `switch:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// What receives.
    pub node: Node,
    /// On which port. None stands for all of them.
    pub port: Option<Port>,
}

impl Link {
    pub(super) fn ends_at(self, node: Node, port: Port) -> bool {
        self.node == node && self.port.is_none_or(|chosen| chosen == port)
    }
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "name the end that receives: hosts, host:PORT, switch or switch:PORT";
        let (node, port) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let port = port.map(|port| port.trim().parse().map(Port)).transpose();
        Ok(Self { node: node.trim().parse().or(Err(FORM))?, port: port.or(Err(FORM))? })
    }
}
