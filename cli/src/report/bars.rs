//! A measure for each series, as bars. Several panels share a sheet, two abreast.

use anyhow::Result;
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Frame};
use super::canvas::{self, Canvas, HEAD, INK, LINE, MARGIN, PT, WIDTH};
use super::layout::Panel;
use super::legend::Legend;
use super::measure::{Measure, Scale, is_steady};
use super::pen::{self, Pen};
use crate::results::{Estimate, Row};

/// The most panels on a sheet.
pub const MOST_PANELS: usize = 6;

const GAP: i32 = 3 * PT;
const HALF_BAR: i32 = 33 * PT / 10;
/// Room under a panel for its ticks.
const TICKS: i32 = 15 * PT;

/// The panels have the same series, with one row each.
pub fn draw(panels: &[Panel], measure: Measure) -> Result<String> {
    let rows = || panels.iter().flat_map(Panel::rows);
    let names = panels[0].series.iter().map(|series| canvas::fit(&series.name, WIDTH * 2 / 5));
    let names = names.collect_vec();
    let left = MARGIN + names.iter().map(|name| canvas::width(name)).max().unwrap_or(0) + GAP;
    let readings = rows().map(|row| canvas::width(&reading(row, measure))).max().unwrap_or(0);
    let abreast = if left + 2 * readings > WIDTH / 2 { 1 } else { panels.len().min(2) };
    let pitch = (WIDTH - left) / abreast as i32;
    let length = pitch - readings - 3 * GAP;

    let longest = rows().filter_map(|row| measure.top(row)).fold(1.0, f64::max);
    let x = Axis::linear(String::new(), 0.0..longest, (length / (20 * PT)).max(3) as usize);
    let bars = LINE * names.len() as i32;
    let storey = HEAD + bars + TICKS;
    let foot = storey * panels.len().div_ceil(abreast) as i32 + LINE;
    let legend = Legend::new([], measure.remarks(rows()));
    canvas::svg(foot + legend.height(), |canvas| {
        for (index, panel) in panels.iter().enumerate() {
            let (down, across) = ((index / abreast) as i32, (index % abreast) as i32);
            let (left, top) = (left + across * pitch, down * storey + HEAD);
            canvas.heading(&panel.name, (left, top), pitch)?;
            let frame = Frame::draw(canvas, [(left, top), (left + length, top + bars)], &x, None)?;
            for (place, (row, name)) in panel.rows().zip(&names).enumerate() {
                let y = top + place as i32 * LINE + LINE / 2;
                if across == 0 {
                    canvas.text(name, (left - GAP, y), HPos::Right, INK)?;
                }
                if let Some(estimate) = measure.of(row) {
                    bar(canvas, &frame, y, Pen(place), estimate, is_steady(row))?;
                }
                let end = left + length + GAP + readings;
                canvas.text(&reading(row, measure), (end, y), HPos::Right, INK)?;
            }
        }
        canvas.text(&measure.title(rows()), (WIDTH / 2, foot - LINE / 2), HPos::Center, INK)?;
        legend.draw(canvas, foot)
    })
}

fn bar(
    canvas: &Canvas,
    frame: &Frame,
    y: i32,
    pen: Pen,
    Estimate { value, ci95 }: Estimate,
    solid: bool,
) -> Result<()> {
    let x = |value| frame.spot(value, 0.0).0;
    let (left, right, top, bottom) = (x(0.0), x(value), y - HALF_BAR, y + HALF_BAR);
    if solid {
        canvas.fill([(left, top), (right, bottom)], pen.colour().mix(0.8))?;
    } else {
        canvas.line([(left, top), (right, top), (right, bottom), (left, bottom)], pen.thin())?;
    }
    let ends = ci95.map(|half| [value - half, value + half].map(|end| (x(end), y)));
    ends.map_or(Ok(()), |ends| pen::whisker(canvas, ends, INK.stroke_width(5)))
}

/// The number beside a bar, or why there is none.
fn reading(row: &Row, measure: Measure) -> String {
    match (measure.of(row), measure.scale) {
        (Some(Estimate { value, .. }), Scale::Rate | Scale::Index) => format!("{value:.3}"),
        (Some(Estimate { value, .. }), _) if value.fract() == 0.0 => value.to_string(),
        (Some(Estimate { value: value @ ..10.0, .. }), _) => format!("{value:.2}"),
        (Some(Estimate { value, .. }), _) => format!("{value:.1}"),
        (None, _) if row.text("error").is_some() => "failed".into(),
        (None, _) => measure.off_scale(row).map_or("none".into(), |why| why.to_string()),
    }
}
