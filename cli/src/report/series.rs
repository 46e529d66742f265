//! The points of a sweep, grouped for plotting.

use crosslane_sim::Report;
use itertools::Itertools;

use crate::results::{Point, Results, last_word};

pub const LOAD: &str = "traffic.load";
const PATTERN: &str = "traffic.pattern";

/// The plots of one traffic pattern. Every panel has the same series in the same order.
pub struct Panel<'a> {
    pub pattern: String,
    pub series: Vec<Series<'a>>,
}

/// Points that differ only in their load, from the lightest up.
pub struct Series<'a> {
    pub name: String,
    pub points: Vec<&'a Point>,
}

/// What a plot shows.
#[derive(Clone, Copy)]
pub enum Measure {
    Latency { unit: &'static str },
    Throughput,
}

impl Measure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Latency { .. } => "Latency",
            Self::Throughput => "Throughput",
        }
    }

    pub fn axis(self) -> String {
        match self {
            Self::Latency { unit } => format!("mean latency ({unit})"),
            Self::Throughput => "accepted (share of line rate)".into(),
        }
    }

    pub fn of(self, report: &Report) -> Option<f64> {
        match self {
            Self::Latency { .. } => report.latency.map(|latency| latency.mean),
            Self::Throughput => Some(report.accepted),
        }
    }
}

pub fn panels(results: &Results) -> Vec<Panel<'_>> {
    let mut naming = results.swept.clone();
    naming.retain(|&key| key != LOAD && key != PATTERN);
    if naming.is_empty() {
        naming.push("switch.arbiter");
    }
    let name = |point: &Point| naming.iter().map(|key| labelled(point, key)).join(", ");
    let by_load =
        |a: &&Point, b: &&Point| a.scenario.traffic.load.total_cmp(&b.scenario.traffic.load);
    // A sweep lists the points of a pattern together, and within it those of a series.
    let patterns = results.points.chunk_by(|a, b| a.setting(PATTERN) == b.setting(PATTERN));
    patterns
        .map(|points| Panel {
            pattern: points[0].setting(PATTERN),
            series: points
                .chunk_by(|a, b| name(a) == name(b))
                .map(|run| Series {
                    name: name(&run[0]),
                    points: run.iter().sorted_by(by_load).collect(),
                })
                .collect(),
        })
        .collect()
}

/// A setting with its name, such as `lanes 4`.
pub fn labelled(point: &Point, key: &str) -> String {
    format!("{} {}", last_word(key), point.setting(key))
}
