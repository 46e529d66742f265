//! The results of a sweep, as JSON, as CSV and as a table for people.

use anyhow::Result;
use crosslane_sim::Report;
use crosslane_spec::scenario::Scenario;
use itertools::{Itertools, chain};
use serde::Serialize;
use serde_json::{Value, json};

/// The version of the layout of `results.json`.
const FORMAT: u32 = 1;

/// A report's fields in the CSV. They are listed so that a null latency keeps its columns.
const MEASURES: &[&str] = &[
    "status",
    "offered",
    "accepted",
    "latency.mean",
    "latency.p50",
    "latency.p99",
    "latency.max",
    "switch_latency.min",
    "switch_latency.mean",
    "cycles",
    "injected",
    "delivered",
    "in_flight",
    "dropped",
    "marked",
    "reordered",
    "word_hops",
    "forced",
];

/// One run of a sweep.
#[derive(Serialize)]
pub struct Point {
    #[serde(flatten)]
    pub report: Report,
    pub scenario: Scenario,
    /// The scenario again, for look-up by key.
    #[serde(skip)]
    settings: Value,
}

impl Point {
    pub fn new(scenario: Scenario, report: Report) -> Result<Self> {
        Ok(Self { settings: serde_json::to_value(&scenario)?, report, scenario })
    }

    /// A setting's value, as a flag would give it.
    pub fn setting(&self, key: &str) -> String {
        plain(field(&self.settings, key))
    }
}

#[derive(Serialize)]
pub struct Results {
    format: u32,
    /// The keys that were given several values.
    pub swept: Vec<&'static str>,
    /// There is at least one.
    pub points: Vec<Point>,
}

/// The main figures of each point, rounded for reading.
#[derive(Serialize)]
pub struct Summary {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    /// The columns before this one hold settings and the status.
    pub first_figure: usize,
}

impl Results {
    pub fn new(swept: Vec<&'static str>, points: Vec<Point>) -> Self {
        Self { format: FORMAT, swept, points }
    }

    /// The scenario of the whole sweep, with a list for each swept key. A key that only follows a
    /// swept one, as the buffer follows the MTU, is left to follow it again.
    pub fn scenario(&self) -> Value {
        let mut scenario = json!({ "format": crosslane_spec::scenario::FORMAT });
        for key in self.keys() {
            let values = self.points.iter().map(|point| field(&point.settings, &key));
            let values = values.unique().collect_vec();
            let (section, word) = key.split_once('.').expect("a key has a section");
            if self.swept.contains(&key.as_str()) {
                scenario[section][word] = json!(values);
            } else if let [only] = values[..] {
                scenario[section][word] = only.clone();
            }
        }
        scenario
    }

    /// A row a point: the swept settings, the measures, and then the other settings.
    pub fn csv(&self) -> Result<String> {
        let fixed = self.keys().filter(|key| !self.swept.contains(&key.as_str())).collect_vec();
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(chain![
            self.swept.iter().map(|key| key.to_string()),
            MEASURES.iter().map(|measure| measure.replace('.', "_")),
            fixed.clone(),
        ])?;
        for point in &self.points {
            let report = serde_json::to_value(&point.report)?;
            csv.write_record(chain![
                self.swept.iter().map(|key| point.setting(key)),
                MEASURES.iter().map(|measure| plain(field(&report, measure))),
                fixed.iter().map(|key| point.setting(key)),
            ])?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }

    pub fn summary(&self) -> Summary {
        let row = |point: &Point| {
            let Report { status, offered, accepted, latency, .. } = point.report;
            let latency = latency.map_or(["-"; 3].map(String::from), |latency| {
                [format!("{:.2}", latency.mean), latency.p50.to_string(), latency.p99.to_string()]
            });
            let settings = self.swept.iter().map(|key| point.setting(key));
            let rates = [offered, accepted].map(|share| format!("{share:.3}"));
            chain![settings, [status.to_string()], rates, latency].collect()
        };
        let measures = ["status", "offered", "accepted", "latency", "p50", "p99"];
        Summary {
            headings: self.swept.iter().map(|key| last_word(key)).chain(measures).collect(),
            rows: self.points.iter().map(row).collect(),
            first_figure: self.swept.len() + 1,
        }
    }

    /// Every scenario key.
    fn keys(&self) -> impl Iterator<Item = String> {
        members(&self.points[0].settings).flat_map(|(section, keys)| {
            members(keys).map(move |(word, _)| format!("{section}.{word}"))
        })
    }
}

/// A key without its section.
pub fn last_word(key: &str) -> &str {
    key.rsplit_once('.').map_or(key, |(_, word)| word)
}

/// The fields of an object; other values have none.
fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The value at a dotted path, or null.
fn field<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, word| &value[word])
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).join(","),
        number => number.to_string(),
    }
}
