//! Finding the matrix among a sheet's titles, labels and notes.

use itertools::Itertools;

use super::sheet::{Cell, Row, Sheet};
use crate::scenario::error::Refusal;

/// The rows and columns of a sheet that hold the rates.
pub(super) struct Table<'a> {
    pub rows: Vec<&'a Row>,
    columns: Vec<usize>,
    /// The row that names the outputs.
    header: Option<&'a Row>,
    /// The column that names the inputs.
    labels: Option<usize>,
}

impl<'a> Table<'a> {
    /// The sheet's square of rates.
    pub fn find(sheet: &'a Sheet) -> Result<Self, Refusal> {
        let mut table = Self::among_text(&sheet.rows).ok_or_else(|| {
            let fix = "save it as CSV, with commas, semicolons or tabs between the rates";
            sheet.refuse("no cell holds a number", fix)
        })?;
        table.drop_notes();
        table.check_widths(sheet)?;
        table.drop_port_numbers(sheet)?;
        table.check_square(sheet)?;
        table.check_gaps(sheet)?;
        table.check_order(sheet)?;
        Ok(table)
    }

    /// A row's cell in each column.
    pub fn cells_of(&self, row: &'a Row) -> impl Iterator<Item = Option<&'a Cell>> {
        self.columns.iter().map(|&column| row.cell(column))
    }

    /// Every cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = &'a Cell> {
        self.rows.iter().flat_map(|row| self.cells_of(row).flatten())
    }

    /// What the labels and the header call a port, in lower case.
    pub fn names(&self, port: usize) -> impl Iterator<Item = String> {
        let input = self.labels.and_then(|labels| self.rows[port].cell(labels));
        let output = self.header.and_then(|header| header.cell(self.columns[port]));
        input.into_iter().chain(output).map(Cell::name)
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = Option<&'a Cell>> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// What lies below the rows of text, and right of the columns of text.
    fn among_text(rows: &'a [Row]) -> Option<Self> {
        let first = rows.iter().position(Row::has_numbers)?;
        let numeric = columns_of(rows.iter().flat_map(Row::numbers));
        let spans = |row: &Row| numeric.iter().all(|&column| row.cell(column).is_some());
        let header = rows[..first].iter().rposition(spans);
        let body = &rows[header.map_or(first, |header| header + 1)..];
        let header = header.map(|header| &rows[header]);

        let numbered = || body.iter().filter(|row| row.has_numbers());
        let filled = columns_of(numbered().flat_map(|row| &row.cells));
        let labels = filled.into_iter().rfind(|&column| column < numeric[0]);
        let mut columns = columns_of(numbered().chain(header).flat_map(|row| &row.cells));
        columns.retain(|&column| Some(column) > labels);
        Some(Self { rows: body.iter().collect(), columns, header, labels })
    }

    /// Rows of text below the matrix. A label alone may be an idle input, unless a header counts.
    fn drop_notes(&mut self) {
        let ports = self.header.map_or(&[][..], |header| &header.cells);
        let names_a_port = |row: &Row| ports.iter().any(|port| port.text == row.cells[0].text);
        while (self.header.is_some() || self.labels.is_none())
            && self.rows.len() > self.columns.len()
            && self.rows.pop_if(|row| !row.has_numbers() && !names_a_port(row)).is_some()
        {}
    }

    fn check_widths(&self, sheet: &Sheet) -> Result<(), Refusal> {
        let needed = self.columns[self.columns.len() - 1] + 1;
        let (short, full): (Vec<&Row>, Vec<&Row>) =
            self.rows.iter().partition(|row| row.width < needed);
        let (odd, usual) = if short.len() > full.len() { (full, short) } else { (short, full) };
        let (Some(odd), Some(usual)) = (odd.first(), usual.first()) else { return Ok(()) };
        let cause = format!("it has {} cells, and other rows have {}", odd.width, usual.width);
        Err(sheet.refuse_row(odd, cause, "give every row a cell for each output"))
    }

    /// A header or labels that are numbers: they count from 0 or 1, and leave a square.
    fn drop_port_numbers(&mut self, sheet: &Sheet) -> Result<(), Refusal> {
        // What is named alike at both edges is a port, however its rates happen to count.
        if self.names(0).collect_tuple().is_some_and(|(input, output)| input == output) {
            return Ok(());
        }
        let (height, width) = (self.rows.len(), self.columns.len());
        let top = self.cells_of(self.rows[0]).map(whole_number).collect_vec();
        let left = self.cells_in(self.columns[0]).map(whole_number).collect_vec();
        let corner = self.rows[0].cell(self.columns[0]);
        let framed = height == width
            && self.header.is_none()
            && self.labels.is_none()
            && !corner.is_some_and(Cell::is_number);
        let both = framed && counts_ports(&top[1..]) && counts_ports(&left[1..]);
        if framed && !both && could_be_labels(&top[1..]) && could_be_labels(&left[1..]) {
            // Rates may leave their corner empty, but then their whole diagonal too.
            let diagonal = |(row, &column): (&&Row, &usize)| row.cell(column).is_some();
            if top.is_sorted() || self.rows.iter().zip(&self.columns).any(diagonal) {
                let cause = "this row and the first column could hold labels or rates";
                let fix = "number both 1, 2, 3 and so on, or write 0 in the first cell";
                return Err(sheet.refuse_row(self.rows[0], cause, fix));
            }
        }
        if both || height == width + 1 && counts_ports(&top) {
            self.header = Some(self.rows.remove(0));
        }
        if both || width == height + 1 && counts_ports(&left) {
            self.labels = Some(self.columns.remove(0));
        }
        Ok(())
    }

    fn check_square(&self, sheet: &Sheet) -> Result<(), Refusal> {
        let (height, width) = (self.rows.len(), self.columns.len());
        if height == width && height > 1 {
            return Ok(());
        }
        let cause = format!("the matrix that starts here has {height} rows and {width} columns");
        let fix = "give it one of each for every port, and write a 0 in any that is empty";
        Err(sheet.refuse_row(self.rows[0], cause, fix))
    }

    /// In a sheet that writes 0 as nothing, an empty row and column may be idle ports.
    fn check_gaps(&self, sheet: &Sheet) -> Result<(), Refusal> {
        let ports = self.columns.len();
        let split = self.columns[ports - 1] - self.columns[0] >= ports;
        let sparse = self.cells().count() < ports * ports;
        let bare = self.header.is_none() && self.labels.is_none();
        if bare && sheet.skipped_a_row && (split || sparse && self.rows[0].width > ports) {
            let cause = "empty rows and columns could be idle ports or mere spacing";
            return Err(sheet.refuse_row(self.rows[0], cause, "write a 0 in each, or delete them"));
        }
        Ok(())
    }

    /// Rows and columns that bear the same names must be in the same order.
    fn check_order(&self, sheet: &Sheet) -> Result<(), Refusal> {
        let (Some(header), Some(labels)) = (self.header, self.labels) else { return Ok(()) };
        let inputs = self.cells_in(labels).flatten().collect_vec();
        let outputs = self.cells_of(header).flatten().collect_vec();
        let names =
            |cells: &[&'a Cell]| cells.iter().map(|cell| cell.name()).sorted().collect_vec();
        match inputs.iter().zip(&outputs).find(|(input, output)| input.name() != output.name()) {
            Some((input, _)) if names(&inputs) == names(&outputs) => {
                let fix = "put the rows in the order of the columns";
                Err(sheet.refuse_cell(input, "has another place in the header", fix))
            }
            _ => Ok(()),
        }
    }
}

fn columns_of<'a>(cells: impl Iterator<Item = &'a Cell>) -> Vec<usize> {
    cells.map(|cell| cell.column).sorted().dedup().collect()
}

fn whole_number(cell: Option<&Cell>) -> Option<usize> {
    cell?.text.parse().ok()
}

fn could_be_labels(numbers: &[Option<usize>]) -> bool {
    numbers.len() > 1 && numbers.iter().all(Option::is_some) && numbers.iter().all_unique()
}

fn counts_ports(numbers: &[Option<usize>]) -> bool {
    let counts_from = |first| numbers.iter().zip(first..).all(|(&found, due)| found == Some(due));
    numbers.len() > 1 && (counts_from(0) || counts_from(1))
}
