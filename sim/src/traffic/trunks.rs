//! What a pattern offers to the links between switches.

use crosslane_fabric::Fabric;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;

use super::Arrivals;
use super::destinations::ROUNDING;
use super::rates::{ANYONE, rates};

/// Whether random traffic offers some link more than it carries. It follows every pair of hosts.
pub(crate) fn overloads_a_link(
    Scenario { traffic, run, .. }: &Scenario,
    fabric: &Fabric,
    arrivals: &Arrivals,
) -> bool {
    let (topology, addressing) = (&fabric.topology, &fabric.routes.addressing);
    let (hosts, choices) = (topology.hosts.len(), addressing.choices());
    let ports = topology.switches.iter().map(|switch| vec![0.0; switch.links.len()]);
    let mut offered = ports.collect_vec();
    for (source, row) in rates(traffic, hosts, false, run.seed).into_iter().enumerate() {
        let link = arrivals.link(source);
        let mut offer = |destination: usize, rate: f64| {
            let each = traffic.load * link * rate / choices as f64;
            let lids = (0..choices).map(|at| addressing.address(source, destination, at).dlid);
            for (count, dlid) in lids.dedup_with_count() {
                for end in fabric.path(source, dlid) {
                    offered[end.switch][end.port.index()] += each * count as f64;
                }
            }
        };
        for (to, rate) in row.into_iter().filter(|&(_, rate)| rate > 0.0) {
            if to == ANYONE {
                let others = (0..hosts).filter(|&other| other != source);
                others.for_each(|other| offer(other, rate / (hosts - 1) as f64));
            } else {
                offer(to.into(), rate);
            }
        }
    }
    topology.links().any(|(end, link)| offered[end.switch][end.port.index()] > link.rate + ROUNDING)
}
