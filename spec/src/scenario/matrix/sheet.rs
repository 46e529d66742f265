//! From the bytes of a CSV file to its cells.

use std::fmt::Display;

use crate::InputFile;
use crate::scenario::error::Refusal;
use crate::scenario::sheets::{Mark, Records, excerpt, separators};

/// The largest matrix, with room for labels and notes.
const MOST_CELLS: usize = 300 * 300;

/// A cell that is not empty.
pub(super) struct Cell {
    line: usize,
    pub column: usize,
    pub text: String,
}

impl Cell {
    /// Its text as a label, in which case does not count.
    pub fn name(&self) -> String {
        self.text.to_lowercase()
    }

    pub fn is_number(&self) -> bool {
        [Mark::Point, Mark::Comma].iter().any(|mark| mark.read(&self.text).is_some())
    }
}

/// A row that is not blank.
pub(super) struct Row {
    /// How many cells it has, empty ones included.
    pub width: usize,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let place = self.cells.binary_search_by_key(&column, |cell| cell.column);
        place.ok().map(|place| &self.cells[place])
    }

    pub fn numbers(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_number())
    }

    pub fn has_numbers(&self) -> bool {
        self.numbers().next().is_some()
    }
}

pub(super) struct Sheet<'a> {
    file: &'a InputFile,
    pub separator: u8,
    pub rows: Vec<Row>,
    /// Some row was nothing but empty cells.
    pub skipped_a_row: bool,
}

impl<'a> Sheet<'a> {
    /// Splits the file at the separator that its `sep=` line names, or that finds most numbers.
    pub fn read(file: &'a InputFile) -> Result<Self, Refusal> {
        let text = file.text();
        let sheets = separators(&text).iter().map(|&separator| Self::split(file, &text, separator));
        let sheets = sheets.collect::<Result<Vec<_>, _>>()?;
        let numbers = |sheet: &Self| sheet.rows.iter().flat_map(Row::numbers).count();
        Ok(sheets.into_iter().max_by_key(numbers).expect("there is a separator"))
    }

    fn split(file: &'a InputFile, text: &str, separator: u8) -> Result<Self, Refusal> {
        let mut sheet = Self { file, separator, rows: Vec::new(), skipped_a_row: false };
        let (mut records, mut room) = (Records::new(text, separator), MOST_CELLS);
        while let Some((line, record)) =
            records.read().map_err(|error| sheet.refuse(error, "save it as CSV"))?
        {
            let filled = record.iter().map(str::trim).enumerate().filter(|(_, t)| !t.is_empty());
            let cells = filled.map(|(column, text)| Cell { line, column, text: text.into() });
            let cells: Vec<_> = cells.take(room + 1).collect();
            room = room.checked_sub(cells.len()).ok_or_else(|| {
                let fix = "save only the matrix, with a row and a column for each port";
                sheet.refuse(format!("it has more than {MOST_CELLS} cells"), fix)
            })?;
            if cells.is_empty() {
                sheet.skipped_a_row |= record.len() > 1;
            } else {
                sheet.rows.push(Row { width: record.len(), cells });
            }
        }
        Ok(sheet)
    }

    pub fn refuse(&self, cause: impl Display, fix: &str) -> Refusal {
        Refusal::new(format!("{}: {cause}", self.file), fix)
    }

    pub fn refuse_row(&self, row: &Row, cause: impl Display, fix: &str) -> Refusal {
        Refusal::new(format!("{}, line {}: {cause}", self.file, row.cells[0].line), fix)
    }

    pub fn refuse_cell(&self, cell: &Cell, cause: impl Display, fix: &str) -> Refusal {
        let place = format!("{}, line {}, cell {}", self.file, cell.line, cell.column + 1);
        Refusal::new(format!("{place}: `{}` {cause}", excerpt(&cell.text)), fix)
    }
}
