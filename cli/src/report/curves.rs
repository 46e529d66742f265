//! A measure against load or another setting: a curve for each series.

use anyhow::Result;
use itertools::Itertools;
use plotters::prelude::*;

use super::axis::{Axis, FOOT, Frame};
use super::band::Band;
use super::canvas::{self, Canvas, HEAD, MARGIN, PT, WIDTH};
use super::layout::{Panel, Series, position};
use super::legend::Legend;
use super::measure::{Measure, OffScale, is_steady};
use super::pen::{self, Pen};
use crate::results::{Estimate, LOAD, Row, last_word};

/// Of the frame and its band together, unless the band needs more than a quarter.
const HEIGHT: i32 = 160 * PT;
/// A longer curve has markers on only some of its points.
const MOST_MARKERS: usize = 25;

pub fn draw(panel: &Panel, measure: Measure, along: &str) -> Result<String> {
    let (x, y) = (setting_axis(panel, along), measure.axis(panel.rows()));
    let pens = || (0..).map(Pen).zip(&panel.series);
    let names = pens().map(|(pen, series)| (pen, series.name.as_str()));
    let legend = Legend::new(names, measure.remarks(panel.rows()));
    let (left, right) = (MARGIN + y.side(), WIDTH - 3 * MARGIN);

    let [saturated, deadlocked] = [OffScale::Saturated, OffScale::Deadlock].map(|why| {
        let places = pens().flat_map(|(pen, series)| {
            off_scale(series, measure, along, why).into_iter().map(move |at| (pen, at))
        });
        Band::new(why.to_string(), left, places.map(|(pen, at)| (pen, x.map(&at, (left, right)))))
    });
    let top = HEAD + saturated.height() + deadlocked.height();
    let bottom = (HEAD + HEIGHT).max(top + HEIGHT * 3 / 4);
    let foot = bottom + FOOT;
    canvas::svg(foot + legend.height(), |canvas| {
        canvas.heading(&panel.name, (left, HEAD), right - left)?;
        let frame = Frame::draw(canvas, [(left, top), (right, bottom)], &x, Some(&y))?;
        saturated.draw(canvas, &frame, 0)?;
        deadlocked.draw(canvas, &frame, saturated.height())?;
        let curves =
            pens().map(|(pen, series)| Curve { series, pen, measure, along, frame: &frame });
        curves.clone().try_for_each(|curve| curve.draw_lines(canvas))?;
        curves.clone().try_for_each(|curve| curve.draw_markers(canvas))?;
        legend.draw(canvas, foot)
    })
}

fn setting_axis(panel: &Panel, key: &str) -> Axis {
    let values = panel.series[0].rows.iter().map(|row| position(row, key)).collect_vec();
    let word = last_word(key).replace('_', " ");
    let title = match last_word(key) {
        "load" => "offered load (share of line rate)".into(),
        "packet" | "buffer" | "mtu" | "size" => format!("{word} (bytes)"),
        "burst" => format!("mean {word} (packets)"),
        "clock_mhz" => "clock (MHz)".into(),
        "width" => format!("{word} (bits)"),
        "link_delay" | "warmup" => format!("{word} (cycles)"),
        _ => word,
    };
    let span = values[0]..values[values.len() - 1];
    if key == LOAD { Axis::linear(title, span, 11) } else { Axis::through(title, &values) }.padded()
}

struct Curve<'a> {
    series: &'a Series<'a>,
    pen: Pen,
    measure: Measure,
    along: &'a str,
    frame: &'a Frame,
}

impl Curve<'_> {
    /// Only steady neighbours are joined by the pen's own line.
    fn draw_lines(&self, canvas: &Canvas) -> Result<()> {
        let spot = |row: &Row| {
            Some(self.frame.spot(position(row, self.along), self.measure.of(row)?.value))
        };
        let legs = self.series.rows.iter().tuple_windows().filter_map(|(from, to)| {
            Some((is_steady(from) && is_steady(to), vec![spot(from)?, spot(to)?]))
        });
        let stretches = legs.coalesce(|(steady, mut stretch), leg| {
            if steady != leg.0 || stretch.last() != leg.1.first() {
                return Err(((steady, stretch), leg));
            }
            stretch.push(leg.1[1]);
            Ok((steady, stretch))
        });
        for (steady, spots) in stretches {
            if steady { self.pen.curve(canvas, spots)? } else { self.pen.trace(canvas, spots)? }
        }
        Ok(())
    }

    fn draw_markers(&self, canvas: &Canvas) -> Result<()> {
        for row in marked(self.series) {
            let Some(Estimate { value, ci95 }) = self.measure.of(row) else { continue };
            let spot = |value| self.frame.spot(position(row, self.along), value);
            if let Some(half) = ci95 {
                pen::whisker(canvas, [value - half, value + half].map(spot), self.pen.thin())?;
            }
            self.pen.marker(canvas, spot(value), is_steady(row))?;
        }
        Ok(())
    }
}

fn marked<'a>(series: &Series<'a>) -> impl Iterator<Item = &'a Row> {
    series.rows.iter().copied().step_by(series.rows.len().div_ceil(MOST_MARKERS))
}

/// Where to show that a series is off the scale. Against load, its first saturation says it all.
fn off_scale(series: &Series, measure: Measure, along: &str, why: OffScale) -> Vec<f64> {
    let place = |row: &Row| (measure.off_scale(row) == Some(why)).then(|| position(row, along));
    if along == LOAD && why == OffScale::Saturated {
        series.rows.iter().copied().filter_map(place).take(1).collect()
    } else {
        marked(series).filter_map(place).collect()
    }
}
