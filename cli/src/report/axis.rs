//! Axes that suit their values, and the frame that two of them make.

use std::ops::Range;

use anyhow::Result;
use itertools::{Itertools, iproduct};
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::coord::{CoordTranslate, cartesian::Cartesian2d};
use plotters::prelude::*;

use super::canvas::{self, Canvas, GRID, INK, LINE, PT, Spot};

/// Room under a frame for its ticks and its title.
pub const FOOT: i32 = 24 * PT;
const TICK: i32 = 2 * PT;
/// The share of an axis that is added at each end, so that no marker lies on the frame.
const PADDING: f64 = 0.035;
const MOST_TICKS: usize = 10;

#[derive(Clone)]
pub struct Axis {
    pub title: String,
    span: Range<f64>,
    ticks: Vec<f64>,
    logarithmic: bool,
    /// The tick that stands for 0, which a logarithmic axis has no other place for.
    zero: Option<f64>,
}

impl Axis {
    /// Round ticks over the span.
    pub fn linear(title: String, span: Range<f64>, most_ticks: usize) -> Self {
        let ticks = RangedCoordf64::from(span.clone()).key_points(most_ticks);
        Self { title, span, ticks, logarithmic: false, zero: None }
    }

    /// Round ticks from just below the least positive value to just above the greatest.
    pub fn logarithmic(title: String, values: &[f64]) -> Self {
        let positive = values.iter().copied().filter(|&value| value > 0.0);
        let (least, most) = positive.minmax().into_option().unwrap_or((1.0, 10.0));
        let round =
            iproduct!(-16..=16, [1.0, 2.0, 5.0]).map(|(power, step)| step * 10f64.powi(power));
        let round = round.collect_vec();
        let has_zero = values.contains(&0.0);
        let first = round.partition_point(|&tick| tick <= least) - 1 - usize::from(has_zero);
        let last = round.partition_point(|&tick| tick < most).max(first + 1);
        let (span, crowded) = (round[first]..round[last], last - first >= MOST_TICKS);
        // Every third is a power of ten.
        let is_named = |&tick: &usize| !crowded || tick % 3 == 0 || (has_zero && tick == first);
        let ticks = (first..=last).filter(is_named).map(|tick| round[tick]).collect();
        Self { title, zero: has_zero.then_some(span.start), span, ticks, logarithmic: true }
    }

    /// Ticks at the values of a setting, which rise; logarithmic if they grow by factors.
    pub fn through(title: String, values: &[f64]) -> Self {
        let (least, most) = (values[0], values[values.len() - 1]);
        let median = (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0;
        let logarithmic =
            least > 0.0 && median - (least * most).sqrt() < (least + most) / 2.0 - median;
        let mut axis = Self { title, span: least..most, ticks: vec![], logarithmic, zero: None };
        let apart = |from, to| axis.share(to) - axis.share(from) > 1.2 / MOST_TICKS as f64;
        let mut ticks = values.to_vec();
        ticks.dedup_by(|next, kept| !apart(*kept, *next));
        axis.ticks = ticks;
        axis
    }

    pub fn padded(self) -> Self {
        self.stretched(PADDING, PADDING)
    }

    /// Adds shares of its length before and after it, and no ticks.
    pub fn stretched(mut self, before: f64, after: f64) -> Self {
        let Range { start, end } = self.span;
        let at = |share: f64| match self.logarithmic {
            true => start * (end / start).powf(share),
            false => start + (end - start) * share,
        };
        self.span = at(-before)..at(1.0 + after);
        self
    }

    /// How far along the axis a value lies. One beyond an end lies at that end.
    fn share(&self, value: f64) -> f64 {
        let value = value.max(self.zero.unwrap_or(self.span.start)).min(self.span.end);
        let [start, value, end] = [self.span.start, value, self.span.end]
            .map(|value| if self.logarithmic { value.ln() } else { value });
        (value - start) / (end - start)
    }

    /// Room beside a frame for this axis's ticks and title.
    pub fn side(&self) -> i32 {
        let widest = self.ticks.iter().map(|tick| canvas::width(&self.format_ext(tick))).max();
        widest.unwrap_or(0) + 2 * TICK + LINE + PT
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.span.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, &value: &f64) -> String {
        // Fewer bits leave out the noise of binary fractions.
        let decimals =
            |&tick: &f64| (tick as f32).to_string().split('.').nth(1).map_or(0, str::len);
        let scale = if self.logarithmic { &[value] } else { &self.ticks[..] };
        match scale.iter().map(decimals).max().unwrap_or(0) {
            _ if value == 0.0 || self.zero == Some(value) => "0".into(),
            decimals @ ..=4 if value < 1e6 => format!("{value:.decimals$}"),
            _ => format!("{:e}", value as f32),
        }
    }
}

/// The part of a sheet in which values are drawn.
pub struct Frame {
    pub top_left: Spot,
    pub bottom_right: Spot,
    coordinates: Cartesian2d<Axis, Axis>,
}

impl Frame {
    /// Draws the grid between the corners, and ticks and titles outside them. Bars have no `y`.
    pub fn draw(canvas: &Canvas, corners: [Spot; 2], x: &Axis, y: Option<&Axis>) -> Result<Self> {
        let [top_left @ (left, top), bottom_right @ (right, bottom)] = corners;
        let side = y.map_or(0, Axis::side);
        let blank = Axis::linear(String::new(), 0.0..1.0, 0);
        let y = y.unwrap_or(&blank);
        let size = (right - left + side, bottom - top + FOOT);
        let area = canvas.0.clone().shrink((left - side, top), size);
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(FOOT)
            .y_label_area_size(side)
            .build_cartesian_2d(x.clone(), y.clone())?;
        chart
            .configure_mesh()
            .x_desc(&x.title)
            .y_desc(&y.title)
            .label_style(canvas::font().color(&INK))
            .set_all_tick_mark_size(TICK)
            .axis_style(INK.stroke_width(5))
            .bold_line_style(GRID.stroke_width(4))
            .draw()?;
        Ok(Self { top_left, bottom_right, coordinates: chart.as_coord_spec().clone() })
    }

    pub fn spot(&self, x: f64, y: f64) -> Spot {
        self.coordinates.translate(&(x, y))
    }
}
