//! After Flich, López, Sancho, Robles and Duato, "Improving InfiniBand Routing through Multiple
//! Virtual Networks": how much more a network carries with several up*/down* trees than with one.

use anyhow::Result;
use comfy_table::CellAlignment;
use crosslane_fabric::Fabric;
use crosslane_spec::scenario::{Routing, Scenario};
use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::{Conclusion, Part, Study, scenarios};
use crate::output;
use crate::report::claims::{Chart, Claim, Curve};
use crate::results::{Estimate, Extras, Row, each_seed, interval_of, rounded};

pub const STUDY: Study = Study {
    scenarios: scenarios!("virtual-networks": "one-lane", "two-lanes", "three-lanes"),
    extras: Extras { sustained: true, synth: false },
    conclude,
};

const TOPOLOGY: &str = "fabric.topology";
const ROUTING: &str = "fabric.routing";
const LANES: &str = "switch.lanes";

/// The gains in the paper's abstract, each with its trees. It gives the larger networks no size.
const PAPER: [(usize, Claim); 2] = [
    (2, Claim { name: "paper, 2 lanes", x: [8.0, 32.0], y: [1.18, 2.18] }),
    (3, Claim { name: "paper, 3 lanes", x: [64.0, 64.0], y: [3.0, 3.0] }),
];

/// Each metric's name in JSON, its heading and its decimals.
const METRICS: [(&str, &str, usize); 7] = [
    ("mean_hops", "hops", 2),
    ("link_bound", "link-bound", 3),
    ("sustained_load", "sustained", 3),
    ("overload_throughput", "overload", 3),
    ("link_bound_gain", "bound-gain", 2),
    ("gain", "gain", 2),
    ("gain_over_one_lane", "over-one-lane", 2),
];

/// One routing with some lanes, on the networks of one size. Each list has a value a network.
struct Variant<'a> {
    part: &'a str,
    row: &'a Row,
    /// The swept keys that the study does not know, which only a changed file has.
    others: Vec<String>,
    switches: usize,
    mean_hops: Vec<f64>,
    /// The load of uniform traffic that would fill the busiest link.
    link_bounds: Vec<f64>,
    sustained: Vec<f64>,
}

fn conclude(parts: &[Part]) -> Result<Conclusion> {
    let rows =
        parts.iter().flat_map(|part| part.results.capacity.rows.iter().map(move |row| (part, row)));
    let variants = rows.filter_map(|(part, row)| Variant::new(part, row));
    let variants = variants.sorted_by_key(|variant| variant.switches).collect_vec();
    Ok(Conclusion {
        variants: variants.iter().map(|it| (it.name(), it.json(&variants))).collect(),
        text: table(&variants),
        plot: chart(&variants).draw()?,
    })
}

impl<'a> Variant<'a> {
    /// None if a run failed, which the study reports by itself.
    fn new(Part { name, results }: &'a Part, row: &'a Row) -> Option<Self> {
        let sustained = row.by_seed("sustained_load")?;
        let (mut switches, mut mean_hops, mut link_bounds) = (0, Vec::new(), Vec::new());
        for scenario in each_seed(&row.scenario) {
            let fabric = Fabric::new(&scenario).ok()?;
            let (topology, findings) = (&fabric.topology, fabric.check());
            let pairs = topology
                .links()
                .map(|(end, link)| findings.load[end.switch][end.port.index()] / link.rate);
            link_bounds.push((topology.hosts.len() - 1) as f64 / pairs.fold(0.0, f64::max));
            mean_hops.push(findings.mean_hops()?);
            switches = topology.switches.len();
        }
        let others = results.capacity.keys.iter().filter(|key| ![TOPOLOGY, ROUTING].contains(key));
        let others = others.map(|key| row.labelled(key)).collect();
        Some(Self { part: name, row, others, switches, mean_hops, link_bounds, sustained })
    }

    fn name(&self) -> String {
        let settings = [TOPOLOGY, ROUTING].map(|key| self.row.setting(key));
        chain![[self.part.into()], settings, self.others.clone()].join(" ")
    }

    /// The variant among `all` that differs from this one only by having one tree and `lanes`.
    fn baseline<'b>(&self, all: &'b [Self], lanes: usize) -> Option<&'b Self> {
        let mut wanted: Scenario = self.row.scenario.clone();
        (wanted.fabric.routing, wanted.switch.lanes) = (Routing::Updown(1), lanes);
        all.iter().find(|other| other.row.scenario == wanted)
    }

    /// The mean over the networks of its `measure` divided by that of one tree with `lanes`.
    fn gain(
        &self,
        all: &[Self],
        lanes: usize,
        measure: fn(&Self) -> &Vec<f64>,
    ) -> Option<Estimate> {
        let pairs = measure(self).iter().zip(measure(self.baseline(all, lanes)?));
        let ratios = pairs.map(|(ours, base)| (*base > 0.0).then(|| ours / base));
        Some(Estimate::of(&ratios.collect::<Option<Vec<_>>>()?))
    }

    /// In the order of [`METRICS`].
    fn metrics(&self, all: &[Self]) -> [Option<Estimate>; METRICS.len()] {
        let lanes = self.row.scenario.switch.lanes;
        [
            Some(Estimate::of(&self.mean_hops)),
            Some(Estimate::of(&self.link_bounds)),
            Some(Estimate::of(&self.sustained)),
            self.row.estimate("overload_throughput"),
            self.gain(all, lanes, |variant| &variant.link_bounds),
            self.gain(all, lanes, |variant| &variant.sustained),
            self.gain(all, 1, |variant| &variant.sustained),
        ]
    }

    /// The least and the most that the paper gained in this case.
    fn papers_gain(&self) -> Option<[f64; 2]> {
        let applies = |(trees, Claim { x: [least, most], .. }): &&(usize, Claim)| {
            self.row.scenario.fabric.routing == Routing::Updown(*trees)
                && (*least..=*most).contains(&(self.switches as f64))
        };
        PAPER.iter().find(applies).map(|(_, claim)| claim.y)
    }

    fn json(&self, all: &[Self]) -> Value {
        let Scenario { switch, fabric, run, .. } = &self.row.scenario;
        let mut object = json!({
            "switches": self.switches,
            "lanes": switch.lanes,
            "routing": fabric.routing,
            "networks": run.seeds,
            "paper_gain": self.papers_gain(),
        });
        for ((name, ..), estimate) in METRICS.into_iter().zip(self.metrics(all)) {
            object[name] = json!(estimate.map(|estimate| estimate.value));
            object[interval_of(name)] = json!(estimate.and_then(|estimate| estimate.ci95));
        }
        object
    }

    /// Its routing, and whatever else tells it from others of its size and lanes.
    fn label(&self) -> String {
        chain![[self.row.setting(ROUTING)], self.others.clone()].join(", ")
    }
}

fn table(variants: &[Variant]) -> String {
    let mut table = output::columns();
    let headings = METRICS.map(|(_, heading, _)| heading);
    table.set_header(chain![["topology", "lanes", "routing"], headings, ["paper"]]);
    for variant in variants {
        let settings = [variant.row.setting(TOPOLOGY), variant.row.setting(LANES), variant.label()];
        let figures = variant.metrics(variants).into_iter().zip(METRICS);
        let figures = figures.map(|(value, (.., decimals))| value.map(|it| rounded(it, decimals)));
        let paper = variant.papers_gain().map(|ends| ends.iter().dedup().join(".."));
        let cells = figures.chain([paper]).map(|cell| cell.unwrap_or("-".into()));
        table.add_row(chain![settings, cells]);
    }
    table.column_iter_mut().skip(3).for_each(|it| it.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}

fn chart(variants: &[Variant]) -> Chart {
    let several = variants.iter().filter(|it| it.row.scenario.fabric.routing != Routing::Updown(1));
    let points = several.flat_map(|variant| {
        [variant.row.scenario.switch.lanes, 1].into_iter().dedup().filter_map(move |lanes| {
            let against = if lanes == 1 { "one lane".into() } else { format!("{lanes} lanes") };
            let name = format!("{} over one tree, {against}", variant.label());
            let gain = variant.gain(variants, lanes, |variant| &variant.sustained)?;
            Some((name, (variant.switches as f64, gain)))
        })
    });
    let curves = points.into_group_map().into_iter().map(|(name, points)| Curve { name, points });
    Chart {
        heading: "Several up*/down* trees against one",
        x: "switches",
        y: "gain in sustained load (times)",
        curves: curves.sorted_by_key(|curve| curve.name.clone()).collect(),
        claims: PAPER.map(|(_, claim)| claim).into(),
    }
}
