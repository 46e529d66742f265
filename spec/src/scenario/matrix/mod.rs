//! A rate matrix, from a CSV file as a spreadsheet saves it.

mod layout;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use self::layout::Table;
use self::sheet::{Cell, Sheet};
use super::error::Refusal;
use super::sheets::Mark;
use crate::InputFile;

/// A row and column that are this close to the sums of the others are rounded totals.
const TOTALS_TOLERANCE: f64 = 0.02;
/// How a word in a label of totals begins.
const TOTALS_WORDS: [&str; 2] = ["total", "sum"];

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
        for (port, end) in [(rows.len() - 1, "last"), (0, "first")] {
            if holds_totals(&table, &rows, port) {
                let cause = format!("the {end} row and the {end} column are totals of the others");
                return Err(sheet.refuse_row(table.rows[port], cause, "delete both"));
            }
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

/// Totals leave a table square, and would pass for one more port.
fn holds_totals(table: &Table, rows: &[Vec<f64>], port: usize) -> bool {
    let is_total = |rates: &[f64]| {
        let others = rates.iter().sum::<f64>() - rates[port];
        (others - rates[port]).abs() <= TOTALS_TOLERANCE * rates[port]
    };
    let column = |output: usize| rows.iter().map(|row| row[output]).collect_vec();
    let adds_up = |line: usize| is_total(&rows[line]) && is_total(&column(line));
    // An uplink that takes half of all traffic looks the same, but for a grand total or a name.
    let has_grand_total = rows[port][port] > 0.0 && adds_up(port);
    let says_total = |word: &str| TOTALS_WORDS.iter().any(|start| word.starts_with(start));
    let is_named = table.names(port).any(|name| name.split(' ').any(says_total));
    rows.len() > 2
        && (has_grand_total || is_named)
        && (0..rows.len()).filter(|&line| line != port).all(adds_up)
}
