//! Whose each LID is, as the rows of forwarding tables remark. A topology may not know: it can be
//! older, or in a form without LMCs or without any LIDs.

use std::collections::HashSet;

use crosslane_spec::Lid;
use itertools::{Itertools, chain};

use crate::Topology;
use crate::files::lines::{Doubt, pattern};

const MOST_LMC: u8 = 7;
const GUESSED: &str = "neither the topology nor the tables say whose each LID is, so hosts are \
                       numbered from 1, and faults may be false; use ibnetdiscover's whole output";

/// By LID, if it is routed: its port's GUID, if a row gives that.
#[derive(Default)]
pub(super) struct Owners(Vec<Option<Option<u64>>>);

impl Owners {
    /// The first row to name a LID's owner is believed.
    pub fn note(&mut self, lid: usize, row: &str) {
        self.0.resize(self.0.len().max(lid + 1), None);
        let owner = self.0[lid].get_or_insert(None);
        if owner.is_none() {
            let guid = pattern!(r"portguid\s+0x([0-9a-f]{16})").captures(row);
            *owner = guid.and_then(|guid| u64::from_str_radix(&guid[1], 16).ok());
        }
    }

    /// Gives each port the LIDs that the tables have for it.
    pub fn apply(&self, Topology { switches, hosts, warnings, lacks_lids }: &mut Topology) {
        let owned = self.0.iter().zip(0..).filter_map(|(owner, lid)| Some(((*owner)??, Lid(lid))));
        let lids_of = owned.into_group_map();
        if *lacks_lids && lids_of.is_empty() {
            warnings.push(GUESSED.into());
        }
        let mut moved = Doubt::default();
        for host in hosts.iter_mut() {
            let Some(lids) = lids_of.get(&host.guid) else { continue };
            let (first, last) = (lids[0], lids[lids.len() - 1]);
            let is_block = |lmc: &u8| first.0 >> lmc == last.0 >> lmc;
            if let Some(lmc) = (0..=MOST_LMC).find(is_block)
                && !lids.iter().all(|lid| host.lids().contains(lid))
            {
                (host.lid, host.lmc) = (Lid(first.0 >> lmc << lmc), lmc);
                moved.note(|| format!("{} has LID {} and LMC {lmc}", host.name, host.lid));
            }
        }
        for switch in switches.iter_mut() {
            switch.lid = lids_of.get(&switch.guid).map_or(switch.lid, |lids| lids[0]);
        }

        let known = chain!(
            hosts.iter().flat_map(|host| host.lids()),
            switches.iter().map(|switch| switch.lid)
        );
        let (known, mut unowned): (HashSet<_>, _) = (known.collect(), Doubt::default());
        for lid in self.0.iter().positions(|&owner| owner == Some(None)) {
            if !known.contains(&Lid(lid as u16)) {
                unowned.note(|| lid.to_string());
            }
        }
        warnings.extend(chain!(
            moved.warning("hosts whose LIDs are the tables', since the topology's differ"),
            unowned.warning("LIDs that are routed, but are no host's and so go unchecked"),
        ));
    }
}
