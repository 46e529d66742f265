//! Plots of a measure against load.

use std::ops::Range;

use anyhow::Result;
use crosslane_sim::Status;
use itertools::{Itertools, iproduct};
use plotters::coord::ranged1d::ValueFormatter;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::series::{Measure, Series};
use super::style::{self, AXIS, GRID};
use crate::results::Point;

const HEIGHT: u32 = 380;
const MARK: i32 = 4;
/// The height of the band for saturated points, as a share of the scale's.
const BAND: f64 = 0.2;
/// A logarithmic axis has no place for a wait of 0, so the shortest waits are drawn at this one.
const LEAST_LATENCY: f64 = 0.01;

/// Where a point goes on a plot.
#[derive(Clone, Copy)]
struct Mark {
    at: (f64, f64),
    status: Status,
    /// False for a saturated point's latency, which has no place on the scale.
    measured: bool,
}

pub fn draw(series: &[Series], measure: Measure) -> Result<String> {
    match measure {
        Measure::Throughput => plot(series, measure, RangedCoordf64::from(0.0..1.02), None),
        Measure::Latency { .. } => {
            let ticks = latency_ticks(series, measure);
            let (bottom, top) = (ticks[0], ticks[ticks.len() - 1]);
            let band = points(series)
                .any(|point| point.report.status == Status::Saturated)
                .then(|| top..top * (top / bottom).powf(BAND));
            let span = bottom..band.as_ref().map_or(top, |band| band.end);
            plot(series, measure, LogCoord::from(span.log_scale()).with_key_points(ticks), band)
        }
    }
}

/// Saturated points have no latency. They go in the `band` above the scale, a row for each series.
fn plot<Y>(
    series: &[Series],
    measure: Measure,
    y_axis: Y,
    band: Option<Range<f64>>,
) -> Result<String>
where
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    let (loads, bottom, rows) = (load_span(series), y_axis.range().start, series.len() as f64);
    style::svg(HEIGHT, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(loads.clone(), y_axis)?;
        chart
            .configure_mesh()
            .x_desc("load (share of line rate)")
            .y_desc(measure.axis())
            .x_label_formatter(&style::tick)
            .y_label_formatter(&style::tick)
            .label_style(style::text())
            .axis_style(AXIS)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .max_light_lines(0)
            .draw()?;
        if let Some(band) = &band {
            let corners = [(loads.start, band.end), (loads.end, band.start)];
            chart.draw_series([Rectangle::new(corners, GRID.mix(0.5).filled())])?;
            let caption = Text::new("saturated", (6, 6), style::text());
            chart.draw_series([EmptyElement::at(corners[0]) + caption])?;
        }
        for (index, series) in series.iter().enumerate() {
            let colour = style::colour(index);
            let down = (index as f64 + 0.5) / rows;
            let row = band.as_ref().map(|band| band.end * (band.start / band.end).powf(down));
            let marks = series.points.iter().filter_map(|point| mark(point, measure, bottom, row));
            let marks = marks.collect_vec();
            let lines = marks.iter().tuple_windows().filter_map(|(a, b)| line(a, b, colour));
            chart.draw_series(lines)?;
            chart.draw_series(marks.iter().map(|mark| symbol(mark, colour)))?;
        }
        Ok(())
    })
}

fn mark(point: &Point, measure: Measure, bottom: f64, saturated: Option<f64>) -> Option<Mark> {
    let status = point.report.status;
    let value = measure.of(&point.report);
    let height = value.or(saturated.filter(|_| status == Status::Saturated))?;
    let at = (point.scenario.traffic.load, height.max(bottom));
    Some(Mark { at, status, measured: value.is_some() })
}

/// Only steady points are joined by a full line.
fn line(from: &Mark, to: &Mark, colour: RGBColor) -> Option<PathElement<(f64, f64)>> {
    let steady = from.status == Status::Steady && to.status == Status::Steady;
    let style = if steady { colour.stroke_width(2) } else { colour.mix(0.35).stroke_width(1) };
    (from.measured && to.measured).then(|| PathElement::new([from.at, to.at], style))
}

fn symbol<'a>(mark: &Mark, colour: RGBColor) -> DynElement<'static, SVGBackend<'a>, (f64, f64)> {
    match mark.status {
        Status::Steady => Circle::new(mark.at, MARK - 1, colour.filled()).into_dyn(),
        Status::Inconclusive => Circle::new(mark.at, MARK, colour.stroke_width(1)).into_dyn(),
        Status::Saturated => Cross::new(mark.at, MARK, colour.stroke_width(2)).into_dyn(),
    }
}

fn points<'a>(series: &'a [Series]) -> impl Iterator<Item = &'a Point> {
    series.iter().flat_map(|series| series.points.iter().copied())
}

fn load_span(series: &[Series]) -> Range<f64> {
    let loads = points(series).map(|point| point.scenario.traffic.load);
    let (least, most) = loads.minmax().into_option().unwrap_or((0.0, 1.0));
    let margin = ((most - least) * 0.04).max(0.001);
    least - margin..most + margin
}

/// Round values from just below the least latency to just above the greatest.
fn latency_ticks(series: &[Series], measure: Measure) -> Vec<f64> {
    let latencies = points(series).filter_map(|point| measure.of(&point.report));
    let latencies = latencies.map(|latency| latency.max(LEAST_LATENCY));
    let (least, most) = latencies.minmax().into_option().unwrap_or((1.0, 100.0));
    let steps: &[f64] = if most / least > 1000.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    let round = iproduct!(-3..=14, steps).map(|(power, step)| step * 10f64.powi(power));
    let round = round.collect_vec();
    let first = round.partition_point(|&tick| tick <= least) - 1;
    let last = round.partition_point(|&tick| tick < most * 1.05);
    round[first..=last].to_vec()
}
