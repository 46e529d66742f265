//! A rate matrix, from a CSV file as a spreadsheet saves it.

mod layout;
mod number;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use self::layout::Table;
use self::number::Mark;
use self::sheet::{Cell, Sheet};
use super::error::Refusal;
use crate::InputFile;

/// A last row and column that are this close to the sums of the others are rounded totals.
const TOTALS_TOLERANCE: f64 = 0.02;

/// How much each input sends to each output, in any unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// Where it came from.
    pub file: InputFile,
    rows: Arc<[Vec<f64>]>,
}

impl Matrix {
    pub(super) fn parse(file: InputFile) -> Result<Self, Refusal> {
        let sheet = Sheet::read(&file)?;
        let table = Table::find(&sheet)?;
        let mark = decimal_mark(&sheet, &table)?;
        check_rates(&sheet, &table, mark)?;
        let rate = |cell: Option<&Cell>| cell.and_then(|cell| mark.read(&cell.text)).unwrap_or(0.0);
        let rows = table.rows.iter().map(|row| table.cells_of(row).map(rate).collect());
        let rows: Arc<[Vec<f64>]> = rows.collect();
        if ends_in_totals(&rows) {
            let cause = "the last row and the last column are the totals of the others";
            return Err(sheet.refuse_row(table.rows[rows.len() - 1], cause, "delete both"));
        }
        Ok(Self { file, rows })
    }

    /// How many rows there are, and as many columns.
    pub fn ports(&self) -> usize {
        self.rows.len()
    }

    /// The rate from `input` to `output`, which count from 0.
    pub fn rate(&self, input: usize, output: usize) -> f64 {
        self.rows[input][output]
    }
}

impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.file.serialize(serializer)
    }
}

/// The one mark under which every cell is a number, unless both give the same numbers.
fn decimal_mark(sheet: &Sheet, table: &Table) -> Result<Mark, Refusal> {
    if let Some(cell) = table.cells().find(|cell| !cell.is_number()) {
        let fix = "write a rate such as 0.25 or 25%, or leave the cell empty for 0";
        return Err(sheet.refuse_cell(cell, "is not a number", fix));
    }
    let misfit = |mark: Mark| table.cells().find(|cell| mark.read(&cell.text).is_none());
    match (misfit(Mark::Point), misfit(Mark::Comma)) {
        (None, Some(_)) => Ok(Mark::Point),
        (Some(_), None) => Ok(Mark::Comma),
        (Some(cell), Some(_)) => {
            let cause = "has a decimal comma, and other cells have a decimal point";
            Err(sheet.refuse_cell(cell, cause, "use one of the two throughout"))
        }
        (None, None) => {
            // Where commas separate cells, no point groups thousands.
            let doubtful: &[char] = if sheet.separator == b',' { &[','] } else { &[',', '.'] };
            table.cells().find(|cell| cell.text.contains(doubtful)).map_or(
                Ok(Mark::Point),
                |cell| {
                    let fix =
                        "save it without thousands separators, or with other than three decimals";
                    Err(sheet.refuse_cell(cell, "could hold decimals or thousands", fix))
                },
            )
        }
    }
}

fn check_rates(sheet: &Sheet, table: &Table, mark: Mark) -> Result<(), Refusal> {
    let is_percentage = |cell: &Cell| cell.text.ends_with('%');
    let percentages = table.cells().any(is_percentage);
    for cell in table.cells() {
        let rate = mark.read(&cell.text).unwrap_or_default();
        if rate < 0.0 {
            return Err(sheet.refuse_cell(cell, "is negative", "use a rate of 0 or more"));
        }
        if percentages && !is_percentage(cell) && rate > 1.0 {
            let fix = "give it a % too, or none of them";
            return Err(sheet.refuse_cell(cell, "stands among percentages", fix));
        }
    }
    Ok(())
}

/// A pivot table's totals leave it square, and would pass for one more port.
fn ends_in_totals(rows: &[Vec<f64>]) -> bool {
    let last = rows.len() - 1;
    let is_total = |rates: Vec<f64>| {
        (rates[..last].iter().sum::<f64>() - rates[last]).abs() <= TOTALS_TOLERANCE * rates[last]
    };
    let column = |output: usize| rows.iter().map(|row| row[output]).collect_vec();
    last >= 2
        && rows[last][last] > 0.0
        && (0..=last).all(|port| is_total(rows[port].clone()) && is_total(column(port)))
}
