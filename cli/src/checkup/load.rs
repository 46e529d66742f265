//! How evenly the pairs of hosts share the links between switches.

use std::fmt;

use crosslane_fabric::check::Findings;
use crosslane_fabric::{Peer, Topology};
use itertools::Itertools;
use serde::Serialize;

/// In ordered pairs, over each direction of each link.
#[derive(Serialize)]
pub struct LinkLoad {
    links: usize,
    unused: usize,
    min: f64,
    mean: f64,
    max: f64,
    /// The link with the most pairs for its rate.
    busiest: Busiest,
}

#[derive(Serialize)]
struct Busiest {
    switch: String,
    port: u8,
    to: String,
    pairs: f64,
    rate: f64,
}

impl LinkLoad {
    /// None, if no link joins two switches.
    pub fn of(topology: &Topology, found: &Findings) -> Option<Self> {
        let links = topology.links().filter(|(_, link)| matches!(link.peer, Peer::Switch(_)));
        let links = links.map(|(end, link)| (found.load[end.switch][end.port.index()], end, link));
        let links = links.collect_vec();
        let loads = || links.iter().map(|&(pairs, ..)| pairs);
        let (min, max) = loads().minmax().into_option()?;
        let &(pairs, end, link) = links
            .iter()
            .rev()
            .max_by(|one, other| (one.0 / one.2.rate).total_cmp(&(other.0 / other.2.rate)))?;
        let (switch, to) =
            (topology.switches[end.switch].name.clone(), topology.name_of(link.peer).into());
        Some(Self {
            links: links.len(),
            unused: loads().filter(|&pairs| pairs == 0.0).count(),
            min,
            mean: loads().sum::<f64>() / links.len() as f64,
            max,
            busiest: Busiest { switch, port: end.port.0, to, pairs, rate: link.rate },
        })
    }
}

impl fmt::Display for LinkLoad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { links, unused, min, mean, max, busiest } = self;
        let Busiest { switch, port, to, pairs, rate } = busiest;
        write!(f, "{min:.1} to {max:.1} pairs, mean {mean:.1}, ")?;
        writeln!(f, "on {links} one-way links between switches; {unused} unused")?;
        write!(f, "  busiest: {switch} port {port} -> {to}")?;
        if *rate < 1.0 || pairs < max {
            write!(f, ", with {pairs:.1} pairs at {rate:.3} of the top speed")?;
        }
        Ok(())
    }
}
