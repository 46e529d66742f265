//! Capacity against what the hardware costs: a labelled point for each design.

use anyhow::Result;
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, FOOT, Frame};
use super::canvas::{self, Canvas, HEAD, MARGIN, PT, WIDTH};
use super::labels::{self, Label, Patch};
use super::layout::{Panel, Series};
use super::legend::Legend;
use super::measure::Measure;
use super::pen::{self, Pen, REACH};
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
    cost: f64,
    capacity: Estimate,
}

/// Each series has one row. Those that have no hardware are lines across the frame.
pub fn draw(panel: &Panel, measure: Measure, cost: Cost) -> Result<String> {
    let pens = || (0..).map(Pen).zip(&panel.series);
    let design = |(pen, series): (Pen, &Series)| {
        let (label, row) = (canvas::fit(&series.name, WIDTH / 3), series.rows[0]);
        Some(Design {
            pen,
            label,
            cost: row.estimate(cost.figure)?.value,
            capacity: measure.of(row)?,
        })
    };
    let designs = pens().filter_map(design).collect_vec();
    let yardsticks = pens().filter(|(_, series)| series.rows[0].text("no_hardware").is_some());

    let mut remarks = measure.remarks(panel.rows());
    remarks.extend(yardsticks.clone().next().map(|_| "lines: no hardware".into()));
    let unbuilt =
        panel.rows().filter(|row| row.text("error").is_some() && measure.of(row).is_some());
    let unbuilt = unbuilt.filter(|row| row.estimate(cost.figure).is_none()).count();
    remarks.extend((unbuilt > 0).then(|| format!("synthesis failed: {unbuilt}")));
    let names = yardsticks.clone().map(|(pen, series)| (pen, series.name.as_str()));
    let legend = Legend::new(names, remarks);

    let title = format!("{}, {} on ECP5", cost.title, super::built(panel.series[0].rows[0]));
    let (x, y) = (cost_axis(title, &designs), measure.axis(panel.rows()).stretched(0.0, HEADROOM));
    let (left, right) = (MARGIN + y.side(), WIDTH - 3 * MARGIN);
    let foot = HEAD + HEIGHT + FOOT;
    canvas::svg(foot + legend.height(), |canvas| {
        canvas.heading(&panel.name, (left, HEAD), right - left)?;
        let frame = Frame::draw(canvas, [(left, HEAD), (right, HEAD + HEIGHT)], &x, Some(&y))?;
        let mut rules = Vec::new();
        let places = (1..).map(|place| right - place * 4 * REACH);
        for ((pen, series), place) in yardsticks.zip(places) {
            let Some(capacity) = measure.of(series.rows[0]) else { continue };
            let (_, level) = frame.spot(0.0, capacity.value);
            pen.curve(canvas, vec![(left, level), (right, level)])?;
            pen.marker(canvas, (place, level), true)?;
            rules.push(Patch::between((left, level - PT), (right, level + PT)));
        }
        draw_designs(canvas, &frame, &designs, rules)?;
        legend.draw(canvas, foot)
    })
}

fn cost_axis(title: String, designs: &[Design]) -> Axis {
    let costs = designs.iter().map(|design| design.cost).collect_vec();
    let (least, most) = costs.iter().copied().minmax().into_option().unwrap_or((1.0, 1.0));
    if most > least * WIDE {
        Axis::logarithmic(title, &costs).padded()
    } else {
        Axis::linear(title, 0.0..most.max(1.0) * 1.15, 7)
    }
}

/// Labels keep off the `lines` that are drawn already.
fn draw_designs(
    canvas: &Canvas,
    frame: &Frame,
    designs: &[Design],
    mut lines: Vec<Patch>,
) -> Result<()> {
    for &Design { pen, cost, capacity: Estimate { value, ci95 }, .. } in designs {
        let Some(half) = ci95 else { continue };
        let [high, low] = [value + half, value - half].map(|end| frame.spot(cost, end));
        pen::whisker(canvas, [high, low], pen.thin())?;
        lines.push(Patch::between((high.0 - PT, high.1), (low.0 + PT, low.1)));
    }
    let spot = |design: &Design| frame.spot(design.cost, design.capacity.value);
    let points = designs.iter().map(|design| (spot(design), canvas::width(&design.label)));
    let room = Patch::between(frame.top_left, frame.bottom_right);
    for (design, label) in designs.iter().zip(labels::place(&points.collect_vec(), room, lines)) {
        let (Label { patch, leader }, ink) = (label, design.pen.ink());
        if let Some(end) = leader {
            canvas.line([spot(design), end], ink.stroke_width(3))?;
        }
        canvas.text(&design.label, patch.middle, HPos::Center, ink)?;
    }
    designs.iter().try_for_each(|design| design.pen.marker(canvas, spot(design), true))
}
