//! Capacity against what the hardware costs: a labelled point for each design.

use anyhow::Result;
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, FOOT, Frame};
use super::canvas::{self, Canvas, HEAD, MARGIN, PT, Spot, WIDTH};
use super::labels::{self, Label, Patch};
use super::layout::{Panel, Series};
use super::legend::Legend;
use super::measure::Measure;
use super::pen::{self, Pen};
use crate::results::Estimate;

const HEIGHT: i32 = 160 * PT;
/// The best designs crowd at the top, and need room for labels above them.
const HEADROOM: f64 = 0.12;
/// Costs that differ by more than this factor get a logarithmic axis.
const WIDE: f64 = 8.0;

/// A figure of synthesis, and its name on an axis.
#[derive(Clone, Copy)]
pub struct Cost {
    pub figure: &'static str,
    pub title: &'static str,
}

struct Design {
    pen: Pen,
    label: String,
    /// None for an arbiter with no hardware, which is a line across the frame.
    cost: Option<f64>,
    capacity: Estimate,
}

/// Each series has one row.
pub fn draw(panel: &Panel, measure: Measure, cost: Cost) -> Result<String> {
    let design = |(pen, series): (Pen, &Series)| {
        let (label, row) = (canvas::fit(&series.name, WIDTH / 3), series.rows[0]);
        let cost = match row.text("no_hardware") {
            Some(_) => None,
            None => Some(row.estimate(cost.figure)?.value),
        };
        Some(Design { pen, label, cost, capacity: measure.of(row)? })
    };
    let designs = (0..).map(Pen).zip(&panel.series).filter_map(design).collect_vec();

    let mut remarks = measure.remarks(panel.rows());
    let has_lines = designs.iter().any(|design| design.cost.is_none());
    remarks.extend(has_lines.then(|| "lines: no hardware".into()));
    let unbuilt = panel.rows().filter_map(|row| measure.of(row)).count() - designs.len();
    remarks.extend((unbuilt > 0).then(|| format!("synthesis failed: {unbuilt}")));
    let legend = Legend::new([], remarks);

    let title = format!("{}, {} on ECP5", cost.title, super::built(panel.series[0].rows[0]));
    let (x, y) = (cost_axis(title, &designs), measure.axis(panel.rows()).stretched(0.0, HEADROOM));
    let (left, right) = (MARGIN + y.side(), WIDTH - 3 * MARGIN);
    let foot = HEAD + HEIGHT + FOOT;
    canvas::svg(foot + legend.height(), |canvas| {
        canvas.heading(&panel.name, (left, HEAD), right - left)?;
        let frame = Frame::draw(canvas, [(left, HEAD), (right, HEAD + HEIGHT)], &x, Some(&y))?;
        draw_designs(canvas, &frame, &designs)?;
        legend.draw(canvas, foot)
    })
}

fn cost_axis(title: String, designs: &[Design]) -> Axis {
    let costs = designs.iter().filter_map(|design| design.cost).collect_vec();
    let (least, most) = costs.iter().copied().minmax().into_option().unwrap_or((1.0, 1.0));
    if most > least * WIDE {
        Axis::logarithmic(title, &costs).padded()
    } else {
        Axis::linear(title, 0.0..most.max(1.0) * 1.15, 7)
    }
}

fn draw_designs(canvas: &Canvas, frame: &Frame, designs: &[Design]) -> Result<()> {
    let lines = designs.iter().map(|design| design.draw_line(canvas, frame)).flatten_ok();
    let lines = lines.try_collect()?;
    let points = designs.iter().map(|design| (design.spot(frame), canvas::width(&design.label)));
    let room = Patch::between(frame.top_left, frame.bottom_right);
    for (design, label) in designs.iter().zip(labels::place(&points.collect_vec(), room, lines)) {
        let (Label { patch, leader }, ink) = (label, design.pen.ink());
        if let Some(end) = leader {
            canvas.line([design.spot(frame), end], ink.stroke_width(3))?;
        }
        canvas.text(&design.label, patch.middle, HPos::Center, ink)?;
    }
    let mut built = designs.iter().filter(|design| design.cost.is_some());
    built.try_for_each(|design| design.pen.marker(canvas, design.spot(frame), true))
}

impl Design {
    /// What its label points at: its marker, or the right end of its line.
    fn spot(&self, frame: &Frame) -> Spot {
        frame.spot(self.cost.unwrap_or(f64::INFINITY), self.capacity.value)
    }

    /// Draws its level line or its whisker, and gives the room that labels should leave for it.
    fn draw_line(&self, canvas: &Canvas, frame: &Frame) -> Result<Option<Patch>> {
        let Estimate { value, ci95 } = self.capacity;
        let [from, to] = match (self.cost, ci95) {
            (None, _) => {
                let ends = [frame.spot(0.0, value), self.spot(frame)];
                self.pen.curve(canvas, ends.into())?;
                ends
            }
            (Some(cost), Some(half)) => {
                let ends = [value + half, value - half].map(|end| frame.spot(cost, end));
                pen::whisker(canvas, ends, self.pen.thin())?;
                ends
            }
            (Some(_), None) => return Ok(None),
        };
        Ok(Some(Patch::between((from.0 - PT, from.1 - PT), (to.0 + PT, to.1 + PT))))
    }
}
