//! Lists and ranges of values, and the scenarios that they span.

use std::iter;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::error::Refusal;
use super::keys::Shape;
use super::{Scenario, parse};

/// The most points in a sweep.
pub const MOST_POINTS: usize = 10_000;
/// The most runs in a sweep: its points times their seeds.
pub(super) const MOST_RUNS: u64 = 100_000;

/// Every combination of the settings that were given several values.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// The swept keys, from the one that changes least often to the one that changes most.
    pub keys: Vec<&'static str>,
    /// The checked scenarios, no two alike; there is at least one.
    pub points: Vec<Scenario>,
}

/// The text of each value that `text` stands for.
pub(super) fn values(text: &str, shape: Shape) -> Result<Vec<String>, Refusal> {
    match shape {
        Shape::List => return Ok(vec![text.into()]),
        Shape::Name => return Ok(parse::items(text).map(String::from).collect()),
        Shape::Topology => return Ok(topologies(text)),
        Shape::Number | Shape::Count | Shape::Mix => refuse_grouped_digits(text, shape)?,
    }
    let mut values = Vec::new();
    for item in parse::items(text) {
        if item.contains("..") && (shape != Shape::Mix || item.contains(':')) {
            values.extend(range(item)?);
        } else {
            values.push(item.into());
        }
    }
    Ok(values)
}

/// The items of a list, with bare numbers joined to the topology before them.
fn topologies(text: &str) -> Vec<String> {
    let is_numbers = |item: &str| item.chars().all(|next| matches!(next, '0'..='9' | '/'));
    let join = |first: String, next: String| {
        let goes_on = first.contains(':') && is_numbers(&next);
        if goes_on { Ok(format!("{first},{next}")) } else { Err((first, next)) }
    };
    parse::items(text).map(String::from).coalesce(join).collect()
}

pub(super) fn too_many_points() -> Refusal {
    let cause = format!("the sweep has more than {MOST_POINTS} points");
    Refusal::new(cause, "use fewer values or larger steps")
}

pub(super) fn too_many_runs(runs: u64) -> Refusal {
    let cause = format!("points × seeds make {runs} runs, and a sweep has at most {MOST_RUNS}");
    Refusal::new(cause, "use fewer seeds or fewer points")
}

/// `100,000` is one number to the person who wrote it, and must not run as 100 and 0.
fn refuse_grouped_digits(text: &str, shape: Shape) -> Result<(), Refusal> {
    let Some((head, rest)) = text.split_once(',') else { return Ok(()) };
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = digits(head)
        && (1..=3).contains(&head.len())
        && !head.starts_with('0')
        && rest.split(',').all(|group| digits(group) && group.len() == 3);
    let padded = rest.split(',').any(|group| {
        group.starts_with('0') && group[1..].starts_with(|next: char| next.is_ascii_digit())
    });
    if padded || (grouped && shape == Shape::Count) {
        return Err(Refusal::new(
            format!("the commas in `{text}` could group digits or separate values"),
            "write one number as 100_000 or 0.05, and a list as [100,500]",
        ));
    }
    Ok(())
}

/// `FIRST..LAST:STEP`, both ends included. Decimal sums never drift as binary ones would.
fn range(text: &str) -> Result<Vec<String>, Refusal> {
    let refuse = |cause, fix| Refusal::new(format!("the range `{text}` {cause}"), fix);
    let form = "write FIRST..LAST:STEP, such as 0.1..0.9:0.1";
    let (ends, step) = text.split_once(':').ok_or_else(|| refuse("has no step", form))?;
    let (first, last) = ends.split_once("..").unwrap_or_default();
    let [Some(first), Some(last), Some(step)] = [first, last, step].map(parse::decimal) else {
        return Err(refuse("is not made of three numbers", form));
    };
    if step <= Decimal::ZERO {
        return Err(refuse("never advances", "use a step above 0"));
    }
    if first > last {
        return Err(refuse("runs backwards", "put the smaller end first"));
    }
    let values: Vec<_> = iter::successors(Some(first), |value| value.checked_add(step))
        .take_while(|value| *value <= last)
        .take(MOST_POINTS + 1)
        .map(|value| value.normalize().to_string())
        .collect();
    if values.len() > MOST_POINTS { Err(too_many_points()) } else { Ok(values) }
}
