//! Switches, hosts and the links between them. Both are known by their index.

use std::fmt;

use crosslane_spec::{Lane, Lid, Port, SettingError};
use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use serde::{Deserialize, Serialize};

/// A port of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct End {
    /// The switch's index.
    pub switch: usize,
    /// Its port.
    pub port: Port,
}

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    /// A switch, which may be the one that it starts from.
    Switch(End),
    /// The host of this index.
    Host(usize),
}

/// A working link, seen from a switch. Its two directions are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// What it leads to.
    pub peer: Peer,
    /// Cycles that a word or a credit spends on it; at least 1.
    pub delay: u64,
    /// Words a cycle. The fabric's fastest links have 1.
    pub rate: f64,
}

/// A switch.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    /// What people call it.
    pub name: String,
    /// Its node GUID.
    pub guid: u64,
    /// The address of its port 0.
    pub lid: Lid,
    /// By port index: its link, unless it has none or that has failed.
    pub links: Vec<Option<Link>>,
}

/// One cabled port of an adapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    /// What people call it.
    pub name: String,
    /// Its port GUID.
    pub guid: u64,
    /// Its adapter's node GUID, if a file gave one.
    pub adapter: Option<u64>,
    /// The first of its addresses.
    pub lid: Lid,
    /// It has 2 to this power of them.
    pub lmc: u8,
    /// Where it is plugged in, even if that link has failed.
    pub end: End,
}

impl Host {
    /// Its addresses.
    pub fn lids(&self) -> impl Iterator<Item = Lid> + use<> {
        (self.lid.0..self.lid.0 + (1 << self.lmc)).map(Lid)
    }
}

/// Switches, hosts and the links between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Topology {
    /// The switches.
    pub switches: Vec<Switch>,
    /// The hosts. Users number them from 1.
    pub hosts: Vec<Host>,
    /// What its file left in doubt, for people to read.
    pub warnings: Vec<String>,
    /// Whether it is from a file that gives no LID, so that all are made up.
    pub lacks_lids: bool,
}

impl Topology {
    /// The link at a port, if it has one that works.
    pub fn link(&self, end: End) -> Option<Link> {
        *self.switches[end.switch].links.get(end.port.index())?
    }

    /// Every working link from each of its switch ends, by switch and port.
    pub fn links(&self) -> impl Iterator<Item = (End, Link)> {
        self.switches.iter().enumerate().flat_map(|(switch, Switch { links, .. })| {
            let end = move |index| End { switch, port: Port::at(index) };
            links.iter().enumerate().filter_map(move |(index, link)| Some((end(index), (*link)?)))
        })
    }

    /// Every working link between switches, once, by its two ends.
    pub fn cables(&self) -> impl Iterator<Item = (End, End)> {
        self.links().filter_map(|(end, link)| match link.peer {
            Peer::Switch(other) if end < other => Some((end, other)),
            _ => None,
        })
    }

    /// The delay from the first host's switch to the farthest, if each link adds `more` to its own.
    pub fn depth(&self, more: u64) -> u64 {
        let delay = |end| self.link(end).map_or(0, |link| link.delay);
        let edge = |(one, other): (End, End)| (one.switch, other.switch, delay(one) + more);
        let mut graph = UnGraph::<(), u64, usize>::default();
        self.switches.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(self.cables().map(edge));
        let first = self.hosts.first().map(|host| NodeIndex::new(host.end.switch));
        let delays = first.map(|first| dijkstra(&graph, first, None, |edge| *edge.weight()));
        delays.and_then(|delays| delays.into_values().max()).unwrap_or(0)
    }

    /// The index of the one switch of this name or GUID, which the setting `key` gave.
    pub fn switch_named(&self, key: &str, name: &str) -> Result<usize, SettingError> {
        let (switches, digits) = (&self.switches, name.to_lowercase());
        let guid =
            digits.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let found = switches.iter().positions(|at| at.name == name || Some(at.guid) == guid);
        let (cause, fix) = match found.collect_vec()[..] {
            [switch] => return Ok(switch),
            [] => {
                let nearest = switches.iter().min_by_key(|at| strsim::levenshtein(&at.name, name));
                let example = nearest.map_or("", |nearest| &nearest.name);
                let fix = format!("use a name such as `{example}`, or a GUID that starts with 0x");
                (format!("no switch is called `{name}`"), fix)
            }
            ref several @ [first, ..] => (
                format!("{} switches are called `{name}`", several.len()),
                format!("use a GUID, such as {:#018x}", switches[first].guid),
            ),
        };
        Err(SettingError::new(key, cause, fix))
    }

    /// The name of what a link leads to.
    pub fn name_of(&self, peer: Peer) -> &str {
        match peer {
            Peer::Switch(end) => &self.switches[end.switch].name,
            Peer::Host(host) => &self.hosts[host].name,
        }
    }

    /// A lane out of a port, as people would name it.
    pub fn channel(&self, end: End, lane: Lane) -> Channel {
        let to = self.link(end).map_or("", |link| self.name_of(link.peer)).into();
        Channel {
            switch: self.switches[end.switch].name.clone(),
            port: end.port.0,
            lane: lane.0,
            to,
        }
    }
}

/// One lane out of one port, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Channel {
    /// The switch that sends.
    pub switch: String,
    /// Its port.
    pub port: u8,
    /// The lane.
    pub lane: u8,
    /// What receives.
    pub to: String,
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} port {} lane {} -> {}", self.switch, self.port, self.lane, self.to)
    }
}
