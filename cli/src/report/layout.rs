//! The rows of a table, grouped into panels and series.

use indexmap::IndexMap;
use itertools::{Itertools, chain};

use super::pen::PENS;
use crate::results::{LOAD, Row, Table};

const ARBITER: &str = "switch.arbiter";
const PATTERN: &str = "traffic.pattern";
const TOPOLOGY: &str = "fabric.topology";
const ROUTING: &str = "fabric.routing";
const MODEL: &str = "run.model";
const SEED: &str = "run.seed";

/// Fewer values of a setting other than load are compared side by side, and not along an axis.
const FEWEST_ALONG: usize = 3;

/// What is drawn in one frame.
#[derive(Clone)]
pub struct Panel<'a> {
    pub name: String,
    /// Which share of the series it has, if there are more than pens.
    pub part: usize,
    pub series: Vec<Series<'a>>,
}

/// Rows that differ only in the setting along the axis, from its least value up.
#[derive(Clone)]
pub struct Series<'a> {
    pub name: String,
    pub rows: Vec<&'a Row>,
}

impl<'a> Panel<'a> {
    pub fn rows(&self) -> impl Iterator<Item = &'a Row> + Clone {
        self.series.iter().flat_map(|series| series.rows.iter().copied())
    }
}

/// The setting to plot against: the load, or else the number that has the most values.
pub fn along(table: &Table) -> Option<&'static str> {
    let suits = |key: &&str| {
        let is_number = table.rows.iter().all(|row| row.setting(key).parse::<f64>().is_ok());
        is_number
            && *key != SEED
            && choices(table, key) >= if *key == LOAD { 2 } else { FEWEST_ALONG }
    };
    table.keys.iter().copied().filter(suits).max_by_key(|&key| (key == LOAD, choices(table, key)))
}

/// A row's place on the axis of the setting that `along` chose.
pub fn position(row: &Row, key: &str) -> f64 {
    row.setting(key).parse().expect("the setting is a number")
}

pub fn panels<'a>(table: &'a Table, along: Option<&str>) -> Vec<Panel<'a>> {
    let keys = table.keys.iter().copied().filter(|&key| Some(key) != along).collect_vec();
    let series_keys = series_keys(table, &keys);
    let panel_keys = chain![[PATTERN], keys].unique().filter(|key| !series_keys.contains(key));
    let panel_keys = panel_keys.collect_vec();

    let mut groups: IndexMap<String, IndexMap<String, Vec<&Row>>> = IndexMap::new();
    for row in &table.rows {
        let panel = groups.entry(name(row, &panel_keys)).or_default();
        panel.entry(name(row, &series_keys)).or_default().push(row);
    }
    let series = |(name, mut rows): (String, Vec<&'a Row>)| {
        if let Some(key) = along {
            rows.sort_by(|a, b| position(a, key).total_cmp(&position(b, key)));
        }
        Series { name, rows }
    };
    let mut panels = Vec::new();
    for (name, group) in groups {
        let all = group.into_iter().map(series).collect_vec();
        let panel =
            |(part, some): (_, &[_])| Panel { name: name.clone(), part, series: some.into() };
        panels.extend(all.chunks(PENS).enumerate().map(panel));
    }
    panels
}

/// The arbiter, the routing, and as many other keys as there are pens for. Patterns share a frame only if
/// nothing else is compared, and models never do, since their units differ.
fn series_keys(table: &Table, keys: &[&'static str]) -> Vec<&'static str> {
    let candidates = keys.iter().copied().filter(|key| ![PATTERN, MODEL].contains(key));
    let (mut chosen, mut series) = (Vec::new(), 1);
    for key in candidates.sorted_by_key(|&key| (key != ARBITER, key != ROUTING)) {
        if chosen.is_empty() || series * choices(table, key) <= PENS {
            series *= choices(table, key);
            chosen.push(key);
        }
    }
    if chosen.is_empty() {
        chosen.push(if keys.contains(&PATTERN) { PATTERN } else { ARBITER });
    }
    chosen
}

fn choices(table: &Table, key: &str) -> usize {
    table.rows.iter().map(|row| row.setting(key)).unique().count()
}

fn name(row: &Row, keys: &[&str]) -> String {
    let word = |&key: &&str| match key {
        ARBITER | PATTERN | TOPOLOGY | ROUTING => row.setting(key),
        _ => row.labelled(key),
    };
    keys.iter().map(word).join(", ")
}
