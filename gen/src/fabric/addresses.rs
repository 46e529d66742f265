//! What hosts must write in their headers, as CSV.

use crosslane_fabric::{Address, Fabric, SharedBy};
use itertools::{Itertools, iproduct};

use super::Blueprint;
use crate::File;

impl Blueprint {
    /// The name of the file of [`Self::addresses`].
    pub(crate) const ADDRESSES: &str = "addresses.csv";

    /// A row for each address that the routing allows. Sources that share them share their rows.
    pub(crate) fn addresses(&self) -> File {
        let Fabric { topology, routes, .. } = &self.fabric;
        let (hosts, addressing) = (0..topology.hosts.len(), &routes.addressing);
        let group = |host: usize| match addressing.shared_by() {
            SharedBy::Fabric => "any".into(),
            SharedBy::Switch => format!("switch {}", topology.hosts[host].end.switch + 1),
            SharedBy::Host => (host + 1).to_string(),
        };
        let groups = hosts.clone().into_group_map_by(|&host| group(host));
        let groups = groups.into_iter().sorted_by_key(|(_, members)| members[0]).collect_vec();
        let rows = iproduct!(&groups, hosts).flat_map(|((name, members), destination)| {
            let source = members.iter().find(|&&host| host != destination);
            let addresses = iproduct!(source, 0..addressing.choices())
                .map(move |(&source, choice)| addressing.address(source, destination, choice));
            addresses.map(move |Address { dlid, sl, lane }| {
                format!("{name},{},{},{sl},{}\n", destination + 1, dlid.0, lane.0)
            })
        });
        let text = format!("source,destination,dlid,sl,lane\n{}", rows.format(""));
        File { name: Self::ADDRESSES.into(), text }
    }
}
