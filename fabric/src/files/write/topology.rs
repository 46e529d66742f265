//! A topology in `ibnetdiscover`'s block form, which ibsim loads too.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::files::speed::speeds;
use crate::{Host, Link, Peer, Switch, Topology};

/// On an adapter with up to so many ports, a port's GUID is often the adapter's plus its number.
const MOST_ADAPTER_PORTS: u64 = 8;
/// Among speeds that fit equally well, this much misfit favours the usual width.
const ODD_WIDTH: f64 = 1e-6;

pub(super) struct Blocks<'a> {
    topology: &'a Topology,
    /// By GUID: each adapter's hosts, of those with a link.
    adapters: BTreeMap<u64, Vec<usize>>,
    /// By host: its port of its adapter.
    ports: Vec<u64>,
    /// By the bits of a rate.
    speeds: BTreeMap<u64, String>,
}

impl<'a> Blocks<'a> {
    pub fn new(topology: &'a Topology) -> Self {
        let (mut adapters, mut ports) =
            (BTreeMap::<_, Vec<_>>::new(), vec![0; topology.hosts.len()]);
        let hosts = topology.hosts.iter().enumerate().sorted_by_key(|(_, host)| host.guid);
        for (index, host) in hosts.filter(|(_, host)| topology.link(host.end).is_some()) {
            let siblings = adapters.entry(adapter(host)).or_default();
            let next = siblings.last().map_or(1, |&sibling: &usize| ports[sibling] + 1);
            let offset = host.guid.wrapping_sub(adapter(host));
            ports[index] = if offset <= MOST_ADAPTER_PORTS { next.max(offset) } else { next };
            siblings.push(index);
        }
        Self { topology, adapters, ports, speeds: nearest_speeds(topology) }
    }

    fn switch(&self, f: &mut fmt::Formatter<'_>, switch: &Switch) -> fmt::Result {
        let Switch { name, guid, lid, links } = switch;
        writeln!(f, "\nswitchguid={guid:#x}({guid:x})")?;
        writeln!(
            f,
            "Switch\t{} \"S-{guid:016x}\"\t\t# \"{name}\" base port 0 lid {lid} lmc 0",
            links.len()
        )?;
        for (port, link) in (1..).zip(links).filter_map(|(port, link)| Some((port, (*link)?))) {
            let (id, remark) = self.far_end(link);
            writeln!(f, "[{port}]\t{id}\t\t# {remark}")?;
        }
        Ok(())
    }

    fn adapter(&self, f: &mut fmt::Formatter<'_>, guid: u64, hosts: &[usize]) -> fmt::Result {
        let (name, ports) =
            (&self.topology.hosts[hosts[0]].name, self.ports[hosts[hosts.len() - 1]]);
        writeln!(f, "\ncaguid={guid:#x}\nCa\t{ports} \"H-{guid:016x}\"\t\t# \"{name}\"")?;
        for &host in hosts {
            let (Host { guid, lid, lmc, end, .. }, port) =
                (&self.topology.hosts[host], self.ports[host]);
            let link = self.topology.link(*end).expect("only hosts with a link are listed");
            let (id, remark) = self.far_end(Link { peer: Peer::Switch(*end), ..link });
            writeln!(f, "[{port}]({guid:x}) \t{id}\t\t# lid {lid} lmc {lmc} {remark}")?;
        }
        Ok(())
    }

    /// The id and the port that a link leads to, and the remark on it.
    fn far_end(&self, link: Link) -> (String, String) {
        let (id, lid) = match link.peer {
            Peer::Switch(end) => {
                let Switch { guid, lid, .. } = self.topology.switches[end.switch];
                (format!("\"S-{guid:016x}\"[{}]", end.port), lid)
            }
            Peer::Host(index) => {
                let (host, port) = (&self.topology.hosts[index], self.ports[index]);
                (format!("\"H-{:016x}\"[{port}]({:x}) ", adapter(host), host.guid), host.lid)
            }
        };
        let (name, speed) = (self.topology.name_of(link.peer), &self.speeds[&link.rate.to_bits()]);
        (id, format!("\"{name}\" lid {lid} {speed}"))
    }
}

impl fmt::Display for Blocks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Topology file: written by Crosslane. Speeds give only the links' ratios.")?;
        self.topology.switches.iter().try_for_each(|switch| self.switch(f, switch))?;
        self.adapters.iter().try_for_each(|(&guid, hosts)| self.adapter(f, guid, hosts))
    }
}

fn adapter(host: &Host) -> u64 {
    host.adapter.unwrap_or(host.guid)
}

/// A speed for each rate, with the fastest chosen so that their ratios fit best.
fn nearest_speeds(topology: &Topology) -> BTreeMap<u64, String> {
    let rates = topology.links().map(|(_, link)| link.rate.to_bits()).unique().collect_vec();
    let nearest = |fastest: f64, rate: u64| {
        let misfit = |speed: f64| (speed / fastest / f64::from_bits(rate)).ln().abs();
        let oddity = |name: &str| if name.starts_with("4x") { 0.0 } else { ODD_WIDTH };
        least(speeds().map(|(name, speed)| (misfit(speed) + oddity(&name), name)))
    };
    let misfit = |fastest| rates.iter().map(|&rate| nearest(fastest, rate).0).sum();
    let (_, fastest) = least(speeds().map(|(_, speed)| (misfit(speed), speed)));
    rates.iter().map(|&rate| (rate, nearest(fastest, rate).1)).collect()
}

fn least<T>(scored: impl Iterator<Item = (f64, T)>) -> (f64, T) {
    scored.min_by(|one, other| one.0.total_cmp(&other.0)).expect("there are speeds")
}
