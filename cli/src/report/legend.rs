//! What stands under a plot: the names of its pens, and remarks.

use anyhow::Result;
use itertools::Itertools;
use plotters::style::text_anchor::HPos;

use super::canvas::{self, Canvas, FAINT_INK, INK, LINE, MARGIN, PT, WIDTH};
use super::pen::Pen;

const ROOM: i32 = WIDTH - 2 * MARGIN;
/// The length of a pen's sample.
const SAMPLE: i32 = 20 * PT;
const GAP: i32 = 3 * PT;

pub struct Legend {
    entries: Vec<(Pen, String)>,
    column_width: i32,
    rows: usize,
    remarks: Vec<String>,
}

impl Legend {
    pub fn new<'a>(
        entries: impl IntoIterator<Item = (Pen, &'a str)>,
        remarks: Vec<String>,
    ) -> Self {
        let fit = |(pen, name)| (pen, canvas::fit(name, ROOM - SAMPLE - 2 * GAP));
        let entries = entries.into_iter().map(fit).collect_vec();
        let widest = entries.iter().map(|(_, name)| canvas::width(name)).max().unwrap_or(0);
        let column_width = SAMPLE + widest + 2 * GAP;
        let rows = entries.len().div_ceil((ROOM / column_width) as usize);
        let share_line = |first, second| {
            let both = format!("{first}; {second}");
            if canvas::width(&both) <= ROOM { Ok(both) } else { Err((first, second)) }
        };
        let remarks = remarks.iter().map(|remark| canvas::fit(remark, ROOM));
        Self { entries, column_width, rows, remarks: remarks.coalesce(share_line).collect() }
    }

    /// A line is kept for remarks, so that plots which stand together are of one size.
    pub fn height(&self) -> i32 {
        (self.rows + self.remarks.len().max(1)) as i32 * LINE + 2 * MARGIN
    }

    pub fn draw(&self, canvas: &Canvas, top: i32) -> Result<()> {
        let middle = |row: usize| top + MARGIN + row as i32 * LINE + LINE / 2;
        let columns = self.entries.chunks(self.rows.max(1));
        let pitch = (ROOM / columns.len().max(1) as i32).min(self.column_width + 3 * GAP);
        let first = (WIDTH - pitch * columns.len() as i32) / 2 + GAP / 2;
        for (left, column) in (first..).step_by(pitch as usize).zip(columns) {
            for (row, (pen, name)) in column.iter().enumerate() {
                let y = middle(row);
                pen.curve(canvas, vec![(left, y), (left + SAMPLE, y)])?;
                pen.marker(canvas, (left + SAMPLE / 2, y), true)?;
                canvas.text(name, (left + SAMPLE + GAP, y), HPos::Left, INK)?;
            }
        }
        for (row, remark) in (self.rows..).zip(&self.remarks) {
            canvas.text(remark, (WIDTH / 2, middle(row) + PT), HPos::Center, FAINT_INK)?;
        }
        Ok(())
    }
}
