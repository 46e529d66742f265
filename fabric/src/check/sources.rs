//! The hosts that send, in groups whose packets fare alike.

use crosslane_spec::Lid;
use itertools::Itertools;

use crate::{Address, Addressing, Routes, SharedBy, Topology};

/// The packets that a group sends to one address.
pub(super) struct Departure {
    pub address: Address,
    pub group: usize,
    /// One host of the group.
    pub source: usize,
    /// How many it has, without the destination.
    pub hosts: u64,
    /// None of the pair's earlier addresses has this LID.
    pub is_new_lid: bool,
}

impl Departure {
    /// What switches look at.
    pub fn header(&self) -> (Lid, u8) {
        (self.address.dlid, self.address.sl)
    }
}

pub(super) struct Sources<'a> {
    addressing: &'a dyn Addressing,
    /// Hosts on one switch, with the same addresses and the same SL-to-lane tables.
    pub groups: Vec<Vec<usize>>,
    /// By host.
    group_of: Vec<usize>,
}

impl<'a> Sources<'a> {
    pub fn new(topology: &Topology, routes: &'a Routes) -> Self {
        let addressing = &*routes.addressing;
        let likeness = |&host: &usize| {
            let end = topology.hosts[host].end;
            let ports = topology.switches[end.switch].links.len();
            let lanes = routes.tables[end.switch].lanes.as_ref();
            let own = (addressing.shared_by() == SharedBy::Host).then_some(host);
            let lanes = lanes.map(|lanes| &lanes[end.port.index() * ports..][..ports]);
            (end.switch, own, topology.link(end).is_some(), lanes)
        };
        let hosts = (0..topology.hosts.len()).sorted_by_key(likeness).collect_vec();
        let groups = hosts.chunk_by(|one, next| likeness(one) == likeness(next));
        let groups = groups.map(<[usize]>::to_vec).collect_vec();
        let mut group_of = vec![0; hosts.len()];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&host| group_of[host] = index);
        }
        Self { addressing, groups, group_of }
    }

    /// Replaces `departures` by all that are for `destination`, in the order of their headers.
    pub fn list(&self, destination: usize, departures: &mut Vec<Departure>) {
        departures.clear();
        let senders = self.groups.iter().enumerate().filter_map(|(group, hosts)| {
            let source = *hosts.iter().find(|&&host| host != destination)?;
            let others = hosts.len() - usize::from(self.group_of[destination] == group);
            Some((group, source, others as u64))
        });
        let senders = senders.collect_vec();
        for choice in 0..self.addressing.choices() {
            for (place, &(group, source, hosts)) in senders.iter().enumerate() {
                let address = self.addressing.address(source, destination, choice);
                let earlier =
                    |choice: usize| departures[choice * senders.len() + place].address.dlid;
                let is_new_lid = (0..choice).map(earlier).all(|dlid| dlid != address.dlid);
                departures.push(Departure { address, group, source, hosts, is_new_lid });
            }
        }
        departures.sort_by_key(Departure::header);
    }
}
