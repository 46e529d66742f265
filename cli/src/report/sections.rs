//! Which plots a sweep gets. That follows from its settings, before any point has run.

use anyhow::Result;
use itertools::Itertools;

use super::layout::{self, Panel};
use super::measure::{Measure, Scale};
use super::scatter::Cost;
use super::{bars, curves, scatter};
use crate::results::{Results, Table};

/// The most plots in a section. The tables hold the rest.
const MOST_PLOTS: usize = 24;
const LONGEST_NAME: usize = 80;

const COMPLETION: Measure = Measure::new("completion.cycles", "completion time", Scale::Time);
const LATENCY: Measure = Measure::new("latency.mean", "mean latency", Scale::Time);
const TAIL: Measure = Measure::new("latency.p99", "99th percentile latency", Scale::Time);
const ACCEPTED: Measure = Measure::new("accepted", "accepted", Scale::Rate);
const FAIRNESS: Measure = Measure::new("fairness", "Jain's index", Scale::Index);
const LONGEST_WAIT: Measure = Measure::new("longest_wait", "longest wait", Scale::Time);
const OVERLOAD: Measure = Measure::new("overload_throughput", "throughput at load 1", Scale::Rate);
const OVERLOAD_FAIRNESS: Measure =
    Measure::new("overload_fairness", "Jain's index at load 1", Scale::Index);
const SUSTAINED: Measure = Measure::new("sustained_load", "sustained load", Scale::Rate);

const LUTS: Cost = Cost { figure: "luts", title: "area (LUTs)" };
const FMAX: Cost = Cost { figure: "fmax_mhz", title: "Fmax (MHz)" };

pub struct Section<'a> {
    /// Starts its files' names, and picks its words in the template.
    pub name: &'static str,
    pub plots: Vec<Plot<'a>>,
    /// Plots past the limit.
    pub left_out: usize,
}

pub struct Plot<'a> {
    /// Its path in the output folder.
    pub file: String,
    measure: Measure,
    form: Form<'a>,
}

enum Form<'a> {
    Curves(Panel<'a>, &'static str),
    Bars(Vec<Panel<'a>>),
    Scatter(Panel<'a>, Cost),
}

pub fn sections(results: &Results) -> Vec<Section<'_>> {
    let Results { points, capacity, extras, .. } = results;
    let mut sections = Vec::new();
    if points.rows.iter().any(|row| row.scenario.traffic.is_finite()) {
        sections.push(Section::new("completion", COMPLETION, by_setting(points)));
    }
    sections.extend([
        Section::new("latency", LATENCY, by_setting(points)),
        Section::new("throughput", OVERLOAD, by_setting(capacity)),
    ]);
    if extras.sustained {
        sections.push(Section::new("sustained", SUSTAINED, by_setting(capacity)));
    }
    sections.push(Section::new("overload-fairness", OVERLOAD_FAIRNESS, by_setting(capacity)));
    if extras.synth {
        let measure = if extras.sustained { SUSTAINED } else { OVERLOAD };
        sections.push(Section::new("luts", measure, by_cost(capacity, LUTS)));
        sections.push(Section::new("fmax", measure, by_cost(capacity, FMAX)));
    }
    sections.extend([
        Section::new("fairness", FAIRNESS, by_setting(points)),
        Section::new("longest-wait", LONGEST_WAIT, by_setting(points)),
        Section::new("p99", TAIL, by_setting(points)),
        Section::new("accepted", ACCEPTED, by_setting(points)),
    ]);
    sections
}

fn by_setting(table: &Table) -> Vec<Form<'_>> {
    let along = layout::along(table);
    let mut panels = layout::panels(table, along);
    if let Some(key) = along {
        return panels.into_iter().map(|panel| Form::Curves(panel, key)).collect();
    }
    panels.sort_by_key(|panel| panel.part);
    let alike = panels.chunk_by(|a, b| a.part == b.part);
    let sheets = alike.flat_map(|panels| panels.chunks(bars::MOST_PANELS));
    sheets.map(|sheet| Form::Bars(sheet.into())).collect()
}

fn by_cost(table: &Table, cost: Cost) -> Vec<Form<'_>> {
    layout::panels(table, None).into_iter().map(|panel| Form::Scatter(panel, cost)).collect()
}

impl<'a> Section<'a> {
    fn new(name: &'static str, measure: Measure, forms: Vec<Form<'a>>) -> Self {
        let left_out = forms.len().saturating_sub(MOST_PLOTS);
        let mut plots: Vec<Plot> = Vec::new();
        for form in forms.into_iter().take(MOST_PLOTS) {
            let stem = match &form {
                Form::Curves(panel, _) | Form::Scatter(panel, _) => stem(name, &panel.name),
                Form::Bars(_) => name.into(),
            };
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let stems = [stem.clone()].into_iter().chain(numbered);
            let mut files = stems.map(|stem| format!("{}/{stem}.svg", super::PLOTS));
            let file = files.find(|file| plots.iter().all(|plot| plot.file != *file));
            plots.push(Plot { file: file.expect("numbers never run out"), measure, form });
        }
        Self { name, plots, left_out }
    }
}

/// A name that is safe in any file system, whatever the settings hold.
fn stem(section: &str, panel: &str) -> String {
    let text = format!("{section} {panel}").to_ascii_lowercase();
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).join("-").chars().take(LONGEST_NAME).collect()
}

impl Plot<'_> {
    pub fn svg(&self) -> Result<String> {
        match &self.form {
            Form::Curves(panel, along) => curves::draw(panel, self.measure, along),
            Form::Bars(panels) => bars::draw(panels, self.measure),
            Form::Scatter(panel, cost) => scatter::draw(panel, self.measure, *cost),
        }
    }
}
