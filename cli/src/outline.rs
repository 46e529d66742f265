//! A fabric in a few figures.

use std::fmt;

use crosslane_fabric::Fabric;
use itertools::Itertools;

pub struct Outline {
    switches: usize,
    hosts: usize,
    /// Those that work, and join two switches.
    links: usize,
    pub routing: String,
    /// The words a cycle on a host's link, unless hosts differ in that.
    pub host_rate: Option<f64>,
}

impl Outline {
    pub fn of(Fabric { topology, routing, .. }: &Fabric) -> Self {
        let to_hosts = topology.hosts.iter().filter_map(|host| topology.link(host.end));
        Self {
            switches: topology.switches.len(),
            hosts: topology.hosts.len(),
            links: topology.cables().count(),
            routing: routing.map_or("the given tables".into(), |routing| routing.to_string()),
            host_rate: to_hosts.map(|link| link.rate).all_equal_value().ok(),
        }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { switches: 1, hosts, .. } => write!(f, "{hosts} hosts on one switch"),
            Self { switches, hosts, links, .. } => {
                let links = crate::output::counted(links, "link", "links");
                write!(f, "{hosts} hosts, {switches} switches, {links} between switches")
            }
        }
    }
}
