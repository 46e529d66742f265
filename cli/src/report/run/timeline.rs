//! A measure against time.

use anyhow::Result;
use crosslane_sim::survey::Interval;
use itertools::Itertools;
use plotters::style::Color;

use super::super::axis::{Axis, FOOT, Frame};
use super::super::canvas::{self, GRID, MARGIN, PT, WIDTH};
use super::super::legend::Legend;
use super::super::pen::Pen;

const HEIGHT: i32 = 110 * PT;

/// `measure` is a share, and its axis reaches at least as far as `least_top`.
pub fn draw(
    timeline: &[Interval],
    warmup: u64,
    (title, measure): (&str, fn(&Interval) -> f64),
    least_top: f64,
    pen: Pen,
) -> Result<String> {
    let end = timeline.last().map_or(1, |interval| interval.end);
    let top = 1.08 * timeline.iter().map(measure).fold(least_top, f64::max);
    let x = Axis::linear("cycle".into(), 0.0..end as f64, 6);
    let y = Axis::linear(title.into(), 0.0..top, 6).stretched(0.02, 0.0);
    let legend = Legend::new([], Vec::from_iter((warmup > 0).then(|| "grey: warm-up".into())));
    let corners = [(MARGIN + y.side(), 2 * MARGIN), (WIDTH - 5 * MARGIN, 2 * MARGIN + HEIGHT)];
    let foot = corners[1].1 + FOOT;
    canvas::svg(foot + legend.height(), |canvas| {
        let frame = Frame::draw(canvas, corners, &x, Some(&y))?;
        canvas.fill([frame.top_left, frame.spot(warmup as f64, -top)], GRID.mix(0.6))?;
        let starts = [0].into_iter().chain(timeline.iter().map(|interval| interval.end));
        let steps = starts.zip(timeline).flat_map(|(start, interval)| {
            [start, interval.end].map(|cycle| frame.spot(cycle as f64, measure(interval)))
        });
        canvas.line(steps.collect_vec(), pen.thin())?;
        legend.draw(canvas, foot)
    })
}
