//! What a plot shows: which figure, on what scale, and what becomes of rows that are not steady.

use crosslane_spec::scenario::Model;
use itertools::{Itertools, chain};

use super::axis::Axis;
use crate::results::{Estimate, Row};

#[derive(Clone, Copy)]
pub struct Measure {
    /// The figure's name in a row.
    pub figure: &'static str,
    /// Its name on an axis.
    pub name: &'static str,
    pub scale: Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// Cycles or slots. In a saturated run they only say how long the run was.
    Time,
    /// A share of line rate.
    Rate,
    /// A number that is 1 at best, and often near it.
    Index,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum OffScale {
    Saturated,
    Deadlock,
}

impl Measure {
    pub const fn new(figure: &'static str, name: &'static str, scale: Scale) -> Self {
        Self { figure, name, scale }
    }

    pub fn of(self, row: &Row) -> Option<Estimate> {
        row.estimate(self.figure).filter(|_| self.off_scale(row).is_none())
    }

    /// Why a row has no place on this measure's scale, if it has none.
    pub fn off_scale(self, row: &Row) -> Option<OffScale> {
        let is_unbounded = self.scale == Scale::Time && row.text("status") == Some("saturated");
        row.deadlock().map(|_| OffScale::Deadlock).or(is_unbounded.then_some(OffScale::Saturated))
    }

    /// The name with its unit.
    pub fn title<'a>(self, rows: impl Iterator<Item = &'a Row>) -> String {
        let unit = match (self.scale, rows.map(|row| row.scenario.run.model).all_equal_value()) {
            (Scale::Time, Ok(Model::Switch)) => "cycles",
            (Scale::Time, Ok(Model::Slots)) => "slots",
            (Scale::Time, Err(_)) => "cycles or slots",
            (Scale::Rate, _) => "share of line rate",
            (Scale::Index, _) => "1 is fair",
        };
        format!("{} ({unit})", self.name)
    }

    /// The most that an axis must show of a row. A share's interval may run off it, past 1.
    pub fn top(self, row: &Row) -> Option<f64> {
        let Estimate { value, ci95 } = self.of(row)?;
        Some(value + ci95.filter(|_| self.scale == Scale::Time).unwrap_or(0.0))
    }

    /// An axis for the values of these rows.
    pub fn axis<'a>(self, rows: impl Iterator<Item = &'a Row> + Clone) -> Axis {
        let values = rows.clone().filter_map(|row| Some([self.of(row)?.value, self.top(row)?]));
        let values = values.flatten().collect_vec();
        let title = self.title(rows);
        let axis = match self.scale {
            Scale::Time => Axis::logarithmic(title, &values),
            Scale::Rate | Scale::Index => {
                // However close the values are, the axis does not magnify their noise.
                let least = (values.iter().copied().fold(0.9, f64::min) * 10.0).floor() / 10.0;
                Axis::linear(title, least..values.iter().copied().fold(1.0, f64::max), 8)
            }
        };
        axis.padded()
    }

    /// What a reader must be told about the way that these rows are drawn.
    pub fn remarks<'a>(self, rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<String> {
        let drawn = rows.clone().filter(|row| self.of(row).is_some());
        let with_interval =
            drawn.clone().filter(|row| self.of(row).and_then(|it| it.ci95).is_some());
        let seeds = with_interval.map(|row| row.scenario.run.seeds).sorted().dedup().join(" or ");
        let is_empty =
            rows.clone().all(|row| self.of(row).is_none() && self.off_scale(row).is_none());
        let unsteady = drawn.filter(|row| !is_steady(row)).filter_map(|row| row.text("status"));
        let unsteady = unsteady.sorted().dedup().join(" or ");
        let failed =
            rows.filter(|row| row.text("error").is_some() && self.of(row).is_none()).count();
        chain![
            is_empty.then(|| "no point has this figure".into()),
            (!seeds.is_empty()).then(|| format!("whiskers: 95% over {seeds} seeds")),
            (!unsteady.is_empty()).then(|| format!("hollow: {unsteady}")),
            (failed > 0).then(|| format!("failed, not drawn: {failed}")),
        ]
        .collect()
    }
}

/// A row of capacities has no status to fall short in.
pub fn is_steady(row: &Row) -> bool {
    row.text("status").is_none_or(|status| matches!(status, "steady" | "complete"))
}
