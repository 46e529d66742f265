//! A strip above a frame for the points that have no place on its scale.

use anyhow::Result;
use itertools::Itertools;
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::axis::Frame;
use super::canvas::{self, Canvas, FAINT_INK, GRID, PT};
use super::pen::{Pen, REACH};

/// Markers that would overlap are stacked so far apart.
const STOREY: i32 = 2 * REACH + PT / 2;
const EDGE: i32 = 2 * PT;

pub struct Band {
    caption: String,
    /// Each marker's pen, its place across the sheet, and its storey.
    markers: Vec<(Pen, i32, i32)>,
}

impl Band {
    /// For a frame that starts at `left`.
    pub fn new(caption: String, left: i32, places: impl Iterator<Item = (Pen, i32)>) -> Self {
        let mut markers: Vec<(Pen, i32, i32)> = Vec::new();
        for (pen, x) in places {
            let near = markers.iter().filter(|(_, other, _)| (x - other).abs() < STOREY);
            let taken = near.map(|&(.., storey)| storey).collect_vec();
            let lowest = i32::from(x < left + EDGE + canvas::width(&caption) + REACH);
            let free = (lowest..).find(|storey| !taken.contains(storey));
            markers.extend(free.map(|storey| (pen, x, storey)));
        }
        Self { caption, markers }
    }

    pub fn height(&self) -> i32 {
        let highest = self.markers.iter().map(|&(.., storey)| storey).max();
        highest.map_or(0, |storey| (storey + 1) * STOREY + 3 * EDGE)
    }

    /// Draws it so far above the frame.
    pub fn draw(&self, canvas: &Canvas, frame: &Frame, lift: i32) -> Result<()> {
        if self.markers.is_empty() {
            return Ok(());
        }
        let ((left, top), (right, _)) = (frame.top_left, frame.bottom_right);
        let top = top - lift;
        let level = |storey| top - 2 * EDGE - STOREY / 2 - storey * STOREY;
        canvas.fill([(left, top - self.height()), (right, top - EDGE)], GRID.mix(0.6))?;
        canvas.text(&self.caption, (left + EDGE, level(0)), HPos::Left, FAINT_INK)?;
        self.markers
            .iter()
            .try_for_each(|&(pen, x, storey)| pen.marker(canvas, (x, level(storey)), false))
    }
}
