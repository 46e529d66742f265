//! Plots of a sweep at one load: a bar for each series.

use anyhow::Result;
use crosslane_sim::{Report, Status};
use plotters::prelude::*;

use super::series::{Measure, Series};
use super::style::{self, AXIS, GRID};

/// Pixels for a bar and the caption above it.
const ROW: u32 = 42;
/// Pixels for the axis and the margins.
const FRAME: u32 = 68;

pub fn draw(series: &[Series], measure: Measure) -> Result<String> {
    let reports = series.iter().map(|series| &series.points[0].report);
    let longest = reports.filter_map(|report| measure.of(report)).fold(1.0, f64::max);
    style::svg(FRAME + ROW * series.len() as u32, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(44)
            .build_cartesian_2d(0.0..longest * 1.04, series.len() as f64..0.0)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .x_desc(measure.axis())
            .x_labels(7)
            .x_label_formatter(&style::tick)
            .label_style(style::text())
            .axis_style(AXIS)
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .max_light_lines(0)
            .draw()?;
        for (index, series) in series.iter().enumerate() {
            let (top, report) = (index as f64, &series.points[0].report);
            let caption = format!("{}: {}", series.name, reading(report, measure));
            let caption = EmptyElement::at((0.0, top)) + Text::new(caption, (4, 4), style::text());
            chart.draw_series([caption])?;
            let colour = style::colour(index);
            let fill =
                if report.status == Status::Steady { colour.filled() } else { colour.into() };
            let corners = |length| [(0.0, top + 0.5), (length, top + 0.85)];
            chart.draw_series(
                measure.of(report).map(|value| Rectangle::new(corners(value), fill)),
            )?;
        }
        Ok(())
    })
}

fn reading(report: &Report, measure: Measure) -> String {
    let digits = match measure {
        Measure::Latency { .. } => 2,
        Measure::Throughput => 3,
    };
    match (measure.of(report), report.status) {
        (Some(value), Status::Steady) => format!("{value:.digits$}"),
        (Some(value), status) => format!("{value:.digits$}, {status}"),
        (None, Status::Saturated) => "saturated".into(),
        (None, _) => "nothing delivered".into(),
    }
}
