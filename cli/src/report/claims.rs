//! A study's plot: our curves, over grey boxes for what its paper found.

use anyhow::Result;
use itertools::{Itertools, chain};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, FOOT, Frame};
use super::canvas::{self, Canvas, FAINT_INK, HEAD, LINE, MARGIN, PT, WIDTH};
use super::legend::Legend;
use super::pen::{self, PENS, Pen};
use crate::results::Estimate;

const HEIGHT: i32 = 160 * PT;
/// How far a box reaches past its values, so that one of a single value shows.
const BRIM: (i32, i32) = (5 * PT, PT);

pub struct Chart {
    pub heading: &'static str,
    /// The axes' titles.
    pub x: &'static str,
    pub y: &'static str,
    pub curves: Vec<Curve>,
    /// Together they span more than one `x`.
    pub claims: Vec<Claim>,
}

pub struct Curve {
    pub name: String,
    /// From left to right.
    pub points: Vec<(f64, Estimate)>,
}

/// Between these values of `x`, the paper's results lay between these of `y`.
pub struct Claim {
    pub name: &'static str,
    pub x: [f64; 2],
    pub y: [f64; 2],
}

impl Chart {
    pub fn draw(&self) -> Result<String> {
        let curves = || (0..PENS).map(Pen).zip(&self.curves);
        let points = || curves().flat_map(|(_, curve)| &curve.points);
        let xs = chain![points().map(|&(x, _)| x), self.claims.iter().flat_map(|claim| claim.x)];
        let xs = xs.sorted_by(f64::total_cmp).dedup().collect_vec();
        let ys = points().map(|(_, y)| y.value + y.ci95.unwrap_or(0.0));
        let highest = ys.chain(self.claims.iter().flat_map(|claim| claim.y)).fold(0.0, f64::max);
        let x = Axis::through(self.x.into(), &xs).padded();
        let y = Axis::linear(self.y.into(), 0.0..highest, 8).stretched(0.0, 0.1);

        let left_out = self.curves.len().saturating_sub(PENS);
        let remarks = chain![
            points().any(|(_, y)| y.ci95.is_some()).then(|| "whiskers: 95% over the seeds".into()),
            (left_out > 0).then(|| format!("curves not drawn: {left_out}")),
        ];
        let legend = Legend::new(curves().map(|(pen, it)| (pen, &*it.name)), remarks.collect());
        let (left, right, bottom) = (MARGIN + y.side(), WIDTH - 3 * MARGIN, HEAD + HEIGHT);
        canvas::svg(bottom + FOOT + legend.height(), |canvas| {
            canvas.heading(self.heading, (left, HEAD), right - left)?;
            let frame = Frame::draw(canvas, [(left, HEAD), (right, bottom)], &x, Some(&y))?;
            self.claims.iter().try_for_each(|claim| claim.draw(canvas, &frame))?;
            curves().try_for_each(|(pen, curve)| curve.draw(canvas, &frame, pen))?;
            legend.draw(canvas, bottom + FOOT)
        })
    }
}

impl Claim {
    fn draw(&self, canvas: &Canvas, frame: &Frame) -> Result<()> {
        let (left, top) = frame.spot(self.x[0], self.y[1]);
        let (right, bottom) = frame.spot(self.x[1], self.y[0]);
        let (left, right, top) = (left - BRIM.0, right + BRIM.0, top - BRIM.1);
        let shade = if self.y[0] == self.y[1] { 0.8 } else { 0.15 };
        canvas.fill([(left, top), (right, bottom + BRIM.1)], FAINT_INK.mix(shade))?;
        let fits = canvas::width(self.name) < right - left;
        let (at, side) = match fits {
            true => ((left + PT, top - LINE / 2), HPos::Left),
            false => ((left - 2 * PT, top), HPos::Right),
        };
        canvas.text(self.name, at, side, FAINT_INK)
    }
}

impl Curve {
    fn draw(&self, canvas: &Canvas, frame: &Frame, pen: Pen) -> Result<()> {
        pen.curve(canvas, self.points.iter().map(|(x, y)| frame.spot(*x, y.value)).collect())?;
        for &(x, Estimate { value, ci95 }) in &self.points {
            let half = ci95.unwrap_or(0.0);
            pen::whisker(
                canvas,
                [value - half, value + half].map(|y| frame.spot(x, y)),
                pen.thin(),
            )?;
            pen.marker(canvas, frame.spot(x, value), true)?;
        }
        Ok(())
    }
}
