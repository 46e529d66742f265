//! What `check` and `route` say of a fabric.

mod basis;
mod load;

use std::collections::BTreeMap;
use std::fmt;

use crosslane_fabric::{Channel, Fabric};
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;
use serde::Serialize;

use crate::commands::Verdict;
use crate::output;
use crate::output::counted;
use basis::Basis;
use load::LinkLoad;

/// How many faults the text lists. JSON has them all.
const FAULTS_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Checkup {
    switches: usize,
    hosts: usize,
    assumed: Basis,
    unreachable: u64,
    faults: Vec<Fault>,
    max_hops: Option<usize>,
    mean_hops: Option<f64>,
    hop_histogram: BTreeMap<usize, u64>,
    link_load: Option<LinkLoad>,
    credit_loop: Option<Vec<Channel>>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    topology: String,
}

/// The pairs that one switch loses for one cause.
#[derive(Serialize)]
struct Fault {
    switch: String,
    pairs: u64,
    example: String,
}

impl Checkup {
    pub fn of(fabric: &Fabric, scenario: &Scenario) -> Self {
        let (topology, found) = (&fabric.topology, fabric.check());
        let faults = found.faults.iter().map(|fault| Fault {
            switch: topology.switches[fault.switch].name.clone(),
            pairs: fault.pairs,
            example: fault.describe(topology),
        });
        let channel = |(end, lane)| topology.channel(end, lane);
        Self {
            switches: topology.switches.len(),
            hosts: topology.hosts.len(),
            assumed: Basis::of(fabric, scenario),
            unreachable: found.unreachable,
            faults: faults.collect(),
            max_hops: found.max_hops(),
            mean_hops: found.mean_hops(),
            link_load: LinkLoad::of(topology, &found),
            credit_loop: found.credit_loop.map(|lanes| lanes.into_iter().map(channel).collect()),
            hop_histogram: found.hops,
            warnings: topology.warnings.clone(),
            topology: scenario.fabric.topology.to_string(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        let is_sound = self.unreachable == 0 && self.credit_loop.is_none();
        if is_sound { Verdict::Sound } else { Verdict::Faulty }
    }

    fn losses(&self) -> String {
        let pairs = self.hosts * self.hosts.saturating_sub(1);
        let mut lines = vec![format!("{} of {pairs} ordered pairs", self.unreachable)];
        let (shown, rest) = self.faults.split_at(self.faults.len().min(FAULTS_SHOWN));
        lines.extend(shown.iter().map(|fault| format!("  {} like {}", fault.pairs, fault.example)));
        if let more @ 1.. = rest.iter().map(|fault| fault.pairs).sum::<u64>() {
            lines.push(format!("  {more} more, which --json lists"));
        }
        lines.join("\n")
    }

    fn hops(&self) -> Option<String> {
        let counts = self.hop_histogram.iter().map(|(hops, paths)| format!("{hops}: {paths}"));
        let rows = counts.collect_vec().chunks(8).map(|row| row.join(", ")).join("\n  ");
        Some(format!(
            "mean {:.3}, max {}; paths by length\n  {rows}",
            self.mean_hops?, self.max_hops?
        ))
    }

    fn waits(&self) -> String {
        let Some(lanes) = &self.credit_loop else { return "none".into() };
        let hint = match self.assumed.lacks_levels() {
            true => {
                "\nIf the paths have their own SLs, as with DFSSSP or LASH, give --path-sl and --sl2vl."
            }
            false => "",
        };
        format!(
            "these lanes can each wait for the next, for ever\n  {}{hint}",
            lanes.iter().format("\n  ")
        )
    }
}

impl fmt::Display for Checkup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { switches, hosts, topology, .. } = self;
        let (switches, hosts) =
            (counted(*switches, "switch", "switches"), counted(*hosts, "host", "hosts"));
        let mut rows = vec![("topology", format!("{topology}: {switches}, {hosts}"))];
        rows.extend(self.assumed.rows());
        rows.extend(self.warnings.iter().map(|warning| ("warning", warning.clone())));
        rows.push(("unreachable", self.losses()));
        rows.extend(self.hops().map(|hops| ("hops", hops)));
        rows.extend(self.link_load.iter().map(|load| ("link load", load.to_string())));
        rows.push(("credit loop", self.waits()));
        let mut table = output::columns();
        table.add_rows(rows.iter().map(|(name, text)| [*name, text]));
        f.write_str(&table.trim_fmt())
    }
}
