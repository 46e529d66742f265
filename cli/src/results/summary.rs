//! A table's main figures, rounded for reading.

use itertools::{Itertools, chain};

use super::{Estimate, Row, Table, last_word};
use crate::output::Summary;

/// Heading, figure and decimals. A table shows those that any of its rows has.
const COLUMNS: &[(&str, &str, usize)] = &[
    ("offered", "offered", 3),
    ("accepted", "accepted", 3),
    ("completion", "completion.cycles", 0),
    ("latency", "latency.mean", 2),
    ("p50", "latency.p50", 0),
    ("p99", "latency.p99", 0),
    ("fairness", "fairness", 3),
    ("longest-wait", "longest_wait", 0),
    ("forced", "forced_share", 4),
    ("overload-throughput", "overload_throughput", 3),
    ("overload-fairness", "overload_fairness", 3),
    ("sustained", "sustained_load", 3),
    ("LUTs", "luts", 0),
    ("flip-flops", "ffs", 0),
    ("block-RAMs", "brams", 0),
    ("MHz", "fmax_mhz", 1),
    ("round", "round_cycles", 0),
];

impl Table {
    pub fn summary(&self) -> Summary {
        let is_measured = |name| self.rows.iter().any(|row| row.estimate(name).is_some());
        let columns = COLUMNS.iter().filter(|(_, name, _)| is_measured(name)).collect_vec();
        let has_status = self.rows.iter().any(|row| status(row).is_some());
        let cells = |row: &Row| {
            let figures = columns.iter().map(|&&(_, name, decimals)| {
                row.estimate(name).map_or("-".into(), |estimate| rounded(estimate, decimals))
            });
            let status = has_status.then(|| status(row).unwrap_or("-").into());
            chain![self.keys.iter().map(|key| row.setting(key)), status, figures].collect()
        };
        let words =
            chain![self.keys.iter().map(|key| last_word(key)), has_status.then_some("status")];
        Summary {
            first_figure: words.clone().count(),
            headings: words.chain(columns.iter().map(|(heading, ..)| *heading)).collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }
}

fn status(row: &Row) -> Option<&str> {
    let remark = |figure, word| row.text(figure).and(Some(word));
    let deadlock = row.deadlock().and(Some("deadlock"));
    row.text("status")
        .or(remark("error", "failed"))
        .or(deadlock)
        .or(remark("no_hardware", "no-hardware"))
}

/// As `0.95±0.01`, which is one word to `awk`. Rounding never makes the interval narrower.
pub fn rounded(Estimate { value, ci95 }: Estimate, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    let interval = ci95.map(|half| format!("±{:.decimals$}", (half * scale).ceil() / scale));
    format!("{value:.decimals$}{}", interval.unwrap_or_default())
}
