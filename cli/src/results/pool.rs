//! The figures of each table, and how the seeds of a row give one value for each.

use itertools::Itertools;
use serde_json::{Value, json};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::row::{field, length, place};

/// A figure's dotted name, and how it is pooled.
pub(super) type Field = (&'static str, Pool);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pool {
    /// The mean, with its interval beside it.
    Interval,
    Mean,
    Least,
    Greatest,
    /// The first of `STATUSES` that any seed has.
    Worst,
    /// What does not depend on the seed.
    Same,
    /// An object, from the first seed that has one. Only this part of it suits a table.
    Any(&'static str),
    /// A list, each of whose entries has these fields.
    Each(&'static [Field]),
}

const STATUSES: [&str; 7] =
    ["failed", "deadlock", "incomplete", "saturated", "inconclusive", "steady", "complete"];

/// What a point and each of its lanes have.
const PASSAGE: &[Field] = &[
    ("offered", Pool::Mean),
    ("accepted", Pool::Interval),
    ("latency.mean", Pool::Interval),
    ("latency.p50", Pool::Interval),
    ("latency.p90", Pool::Interval),
    ("latency.p99", Pool::Interval),
    ("latency.p999", Pool::Interval),
    ("latency.max", Pool::Greatest),
];

pub(super) const FLOWS: &[Field] =
    &[("flows", Pool::Each(&[("accepted", Pool::Interval), ("completion", Pool::Interval)]))];

const DEADLOCK: Field = ("deadlock", Pool::Any("cycle"));

const SWITCH: &[Field] = &[
    ("switch_latency.min", Pool::Least),
    ("switch_latency.mean", Pool::Mean),
    ("fairness", Pool::Interval),
    ("longest_wait", Pool::Greatest),
    ("forced_share", Pool::Interval),
    ("completion.cycles", Pool::Interval),
    ("cycles", Pool::Greatest),
    ("injected", Pool::Mean),
    ("delivered", Pool::Mean),
    ("in_flight", Pool::Mean),
    ("dropped", Pool::Mean),
    ("marked", Pool::Mean),
    ("reordered", Pool::Mean),
    ("word_hops", Pool::Mean),
    ("forced", Pool::Mean),
    ("lanes", Pool::Each(PASSAGE)),
    DEADLOCK,
];

pub(super) fn point() -> Vec<Field> {
    [&[("status", Pool::Worst)], PASSAGE, SWITCH].concat()
}

pub(super) const OVERLOAD: &[Field] =
    &[("overload_throughput", Pool::Interval), ("overload_fairness", Pool::Interval), DEADLOCK];

pub(super) const SUSTAINED: &[Field] = &[
    ("sustained_load", Pool::Interval),
    ("unsteady_load", Pool::Mean),
    ("saturated_load", Pool::Mean),
];

pub(super) const COST: &[Field] = &[
    ("luts", Pool::Same),
    ("ffs", Pool::Same),
    ("brams", Pool::Same),
    ("fmax_mhz", Pool::Same),
    ("round_cycles", Pool::Same),
    ("no_hardware", Pool::Same),
];

/// A figure and, if it is a mean over several seeds, half the width of its 95% interval.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub ci95: Option<f64>,
}

impl Estimate {
    /// The mean of one sample or more.
    pub fn of(samples: &[f64]) -> Self {
        Self { value: samples.mean(), ci95: (samples.len() > 1).then(|| half_width(samples)) }
    }
}

/// The name of a figure's interval.
pub fn interval_of(name: &str) -> String {
    format!("{name}_ci95")
}

/// One value for each field, from each seed's own figures. A figure that any seed lacks is null,
/// since the seeds that have it are the lucky ones.
pub(super) fn pool(fields: &[Field], seeds: &[Value]) -> Value {
    let mut pooled = json!({});
    for &(name, rule) in fields {
        let values = seeds.iter().map(|seed| field(seed, name)).collect_vec();
        if !matches!(rule, Pool::Any(_)) && values.iter().any(|value| value.is_null()) {
            let group = name.split_once('.').map_or(name, |(group, _)| group);
            pooled[group] = Value::Null;
            continue;
        }
        *place(&mut pooled, name) = rule.apply(&values);
        if rule == Pool::Interval && seeds.len() > 1 {
            *place(&mut pooled, &interval_of(name)) = json!(half_width(&numbers(&values)));
        }
    }
    pooled
}

impl Pool {
    fn apply(self, values: &[&Value]) -> Value {
        let counts = values.iter().filter_map(|value| value.as_u64());
        let is_met = |status: &&str| values.iter().any(|value| value.as_str() == Some(status));
        match (self, values) {
            (Self::Same, _) | (_, [_]) => values[0].clone(),
            (Self::Interval | Self::Mean, _) => json!(numbers(values).mean()),
            (Self::Least, _) => json!(counts.min()),
            (Self::Greatest, _) => json!(counts.max()),
            (Self::Worst, _) => json!(STATUSES.into_iter().find(is_met)),
            (Self::Any(_), _) => json!(values.iter().find(|value| !value.is_null())),
            (Self::Each(fields), _) => (0..length(values[0]))
                .map(|at| pool(fields, &values.iter().map(|list| list[at].clone()).collect_vec()))
                .collect(),
        }
    }
}

fn numbers(values: &[&Value]) -> Vec<f64> {
    values.iter().filter_map(|value| value.as_f64()).collect()
}

/// Of Student's 95% interval for the mean of two samples or more.
fn half_width(samples: &[f64]) -> f64 {
    let count = samples.len() as f64;
    let student = StudentsT::new(0.0, 1.0, count - 1.0).expect("there are two samples or more");
    student.inverse_cdf(0.975) * samples.std_dev() / count.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seed(status: &str, latency: Option<u64>, longest_wait: u64) -> Value {
        let latency = latency.map(|mean| json!({ "mean": mean }));
        json!({ "status": status, "latency": latency, "longest_wait": longest_wait })
    }

    fn pooled(seeds: &[Value]) -> Value {
        let names = ["status", "latency.mean", "longest_wait"];
        let fields = point().into_iter().filter(|(name, _)| names.contains(name));
        pool(&fields.collect_vec(), seeds)
    }

    #[test]
    fn intervals_follow_the_table_of_students_t() {
        for (count, t) in [(2, 12.706), (5, 2.776), (31, 2.042), (1000, 1.962)] {
            let samples = (0..count).map(f64::from).collect_vec();
            let standard_error = (f64::from(count + 1) / 12.0).sqrt();
            assert!((half_width(&samples) / standard_error - t).abs() < 0.001, "{count}");
        }
    }

    #[test]
    fn one_seed_has_no_interval() {
        let only = [seed("steady", Some(3), 9)];
        assert_eq!(pooled(&only), only[0]);
    }

    #[test]
    fn one_unsteady_seed_decides_the_point() {
        let steady = || seed("steady", Some(2), 9);
        let open = pooled(&[steady(), seed("inconclusive", Some(8), 30), steady()]);
        assert_eq!(open["status"], "inconclusive");
        assert_eq!(open["latency"]["mean"], 4.0);
        assert_eq!(open["longest_wait"], 30);
        let saturated = seed("saturated", None, 500);
        assert_eq!(pooled(&[steady(), saturated.clone(), steady()]), saturated);
    }
}
