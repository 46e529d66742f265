//! From the rows of a trace to its messages. A row that cannot be read is an error, never skipped.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Display;

use csv::StringRecord;
use itertools::Itertools;

use super::columns::{Column, Role};
use super::{Message, Trace};
use crate::InputFile;
use crate::scenario::error::Refusal;
use crate::scenario::sheets::{Mark, Records, excerpt, separators};
use crate::scenario::{HostName, amounts};

/// The most rows of titles above the header.
const MOST_TITLES: usize = 200;
const HEADER: &str = "start it with the line `time,source,destination,bytes`";

pub(super) fn read(file: InputFile) -> Result<Trace, Refusal> {
    let text = file.text();
    let table = Table::find(&file, &text)?;
    let (mut messages, mut hosts, mut rows) = (Vec::new(), Hosts::default(), table.records());
    while let Some((line, cells)) = rows.read().map_err(|error| refuse(&file, error, HEADER))? {
        if table.is_message(line, cells) {
            messages.push(Row { table: &table, line, cells }.message(&mut hosts)?);
        }
    }
    if messages.is_empty() {
        return Err(refuse(&file, "it has no message", "add a row for each below the header"));
    }
    let unit = table.column(Role::Time).unit;
    Ok(Trace { file, messages: messages.into(), hosts: hosts.named.into(), unit })
}

fn refuse(file: &InputFile, cause: impl Display, fix: &str) -> Refusal {
    Refusal::new(format!("{file}: {cause}"), fix)
}

fn refuse_line(file: &InputFile, line: usize, cause: impl Display, fix: &str) -> Refusal {
    Refusal::new(format!("{file}, line {line}: {cause}"), fix)
}

struct Table<'a> {
    file: &'a InputFile,
    text: &'a str,
    separator: u8,
    header: StringRecord,
    header_line: usize,
    /// By role.
    columns: Vec<Column>,
    /// The decimal mark, if some number shows it. Only a doubtful one asks.
    mark: OnceCell<Option<Mark>>,
}

impl<'a> Table<'a> {
    /// Takes for the header the first row that names most columns, under any separator.
    fn find(file: &'a InputFile, text: &'a str) -> Result<Self, Refusal> {
        let (mut best, mut most) = (None, 1);
        for &separator in separators(text) {
            let mut rows = Records::new(text, separator);
            for _ in 0..=MOST_TITLES {
                let Ok(Some((line, cells))) = rows.read() else { break };
                let found = Role::ALL.map(|role| role.columns(cells));
                let named = found.iter().filter(|columns| !columns.is_empty()).count();
                if named > most {
                    (best, most) = (Some((separator, line, cells.clone(), found)), named);
                }
            }
        }
        let (separator, header_line, header, found) =
            best.ok_or_else(|| refuse(file, "no row names its columns", HEADER))?;
        let only = |(role, columns): (Role, Vec<Column>)| match columns[..] {
            [column] => Ok(column),
            [] => {
                let cause = format!("no column is called `{role}`");
                Err(refuse_line(file, header_line, cause, "rename the one that holds it"))
            }
            [first, second, ..] => {
                let [first, second] = [first, second].map(|column| excerpt(&header[column.index]));
                let cause = format!("`{first}` and `{second}` could both be the {role}");
                Err(refuse_line(file, header_line, cause, "rename one"))
            }
        };
        let columns = Role::ALL.into_iter().zip(found).map(only).try_collect()?;
        Ok(Self { file, text, separator, header, header_line, columns, mark: OnceCell::new() })
    }

    fn records(&self) -> Records<'a> {
        Records::new(self.text, self.separator)
    }

    fn column(&self, role: Role) -> Column {
        self.columns[role as usize]
    }

    /// Titles, blank rows, comments and the headers of joined files are not.
    fn is_message(&self, line: usize, cells: &StringRecord) -> bool {
        let first = cells.iter().map(str::trim).find(|cell| !cell.is_empty());
        // A spreadsheet writes `#N/A` or `#REF!` for a value, and a row may be numbered `#1`.
        let is_comment = |cell: &str| {
            let is_filled =
                |column: &Column| cells.get(column.index).is_some_and(|c| !c.is_empty());
            cell.starts_with("# ") || cell.starts_with('#') && !self.columns.iter().all(is_filled)
        };
        // Sorting a file can leave messages above its header.
        let row = Row { table: self, line, cells };
        let is_number = |role| row.readings(role) != [None; 2];
        let is_title =
            line <= self.header_line && !(is_number(Role::Time) && is_number(Role::Bytes));
        !is_title && *cells != self.header && first.is_some_and(|cell| !is_comment(cell))
    }

    /// The mark of the first number that can be read with only one.
    fn find_mark(&self) -> Option<Mark> {
        let mut rows = self.records();
        while let Ok(Some((line, cells))) = rows.read() {
            let row = Row { table: self, line, cells };
            for role in
                [Role::Time, Role::Bytes].into_iter().filter(|_| self.is_message(line, cells))
            {
                match row.readings(role) {
                    [Some(_), None] => return Some(Mark::Point),
                    [None, Some(_)] => return Some(Mark::Comma),
                    _ => {}
                }
            }
        }
        None
    }
}

struct Row<'a> {
    table: &'a Table<'a>,
    line: usize,
    cells: &'a StringRecord,
}

impl Row<'_> {
    fn message(&self, hosts: &mut Hosts) -> Result<Message, Refusal> {
        self.check_shape()?;
        let (time, bytes) = (self.number(Role::Time)?, self.number(Role::Bytes)?.round() as u64);
        if bytes > amounts::MOST_BYTES {
            return Err(self.refuse(Role::Bytes, "is over 1TiB", "split the message"));
        }
        let line = self.line as u32;
        let [from, to] = [Role::Source, Role::Destination]
            .map(|role| hosts.place(self.cell(role), self.table.column(role).holds_ranks, line));
        Ok(Message { line, from, to, bytes, time })
    }

    fn check_shape(&self) -> Result<(), Refusal> {
        let Table { file, header, separator, .. } = self.table;
        let refuse = |cause: &str, fix| Err(refuse_line(file, self.line, cause, fix));
        let holds_a_row = |line: &str| line.split(char::from(*separator)).count() >= header.len();
        if self.cells.as_slice().lines().skip(1).any(holds_a_row) {
            return refuse("a quote takes in the rows below it", "close it");
        }
        if self.cells.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
            let fix = "quote any cell that holds the separator, or give the column a title";
            return refuse("it has more cells than the header", fix);
        }
        match Role::ALL.into_iter().find(|&role| self.cell(role).is_empty()) {
            Some(role) => {
                refuse(&format!("it has no {role}"), "fill it in, or start a note with #")
            }
            None => Ok(()),
        }
    }

    /// Its text, without the quotes that a space before them has kept.
    fn cell(&self, role: Role) -> &str {
        self.cells.get(self.table.column(role).index).unwrap_or("").trim().trim_matches('"')
    }

    /// A time in its column's unit, or bytes.
    fn number(&self, role: Role) -> Result<f64, Refusal> {
        match self.readings(role) {
            [None, None] if role == Role::Bytes => {
                Err(self.refuse(role, "is not a number of bytes", "write 4096 or 64KiB"))
            }
            [None, None] if self.table.column(role).unit.is_none() => {
                let fix = "write one from 0 up, or name a unit in the header, as in `time (us)`";
                Err(self.refuse(role, "is not a whole number of cycles", fix))
            }
            [None, None] => Err(self.refuse(role, "is not a time", "write a number from 0 up")),
            [Some(point), Some(comma)] if point != comma => {
                match self.table.mark.get_or_init(|| self.table.find_mark()) {
                    Some(Mark::Point) => Ok(point),
                    Some(Mark::Comma) => Ok(comma),
                    None => {
                        let fix = "save it without thousands separators, or with other decimals";
                        Err(self.refuse(role, "could hold decimals or thousands", fix))
                    }
                }
            }
            [Some(number), _] | [_, Some(number)] => Ok(number),
        }
    }

    /// What a cell means if the decimal mark is a point, and if it is a comma.
    fn readings(&self, role: Role) -> [Option<f64>; 2] {
        let (cell, column) = (self.cell(role), self.table.column(role));
        let (text, scale, is_whole) = if role == Role::Bytes {
            let (text, unit) = amounts::split(cell);
            let scale = unit.map(|bytes| bytes as f64).or(column.unit).unwrap_or(1.0);
            (text, scale, scale == 1.0)
        } else {
            (cell, 1.0, column.unit.is_none())
        };
        if let Ok(plain) = text.parse::<u64>() {
            return [Some(plain as f64 * scale); 2];
        }
        // Neither a dash nor a percentage is a time or a size.
        let ends_well = text.ends_with(|last: char| last.is_ascii_digit());
        let fits =
            |number: &f64| ends_well && *number >= 0.0 && !(is_whole && number.fract() > 0.0);
        // Where commas separate cells, no point groups thousands.
        let is_fraction = self.table.separator == b',' && !text.contains(',');
        let comma = Mark::Comma.read(text).filter(|_| !is_fraction);
        [Mark::Point.read(text), comma].map(|number| number.filter(fits).map(|n| n * scale))
    }

    fn refuse(&self, role: Role, cause: &str, fix: &str) -> Refusal {
        let cause = format!("`{}` {cause}", excerpt(self.cell(role)));
        refuse_line(self.table.file, self.line, cause, fix)
    }
}

/// The hosts named so far.
#[derive(Default)]
struct Hosts {
    named: Vec<(HostName, u32)>,
    /// By whether the text stands among ranks.
    places: [HashMap<String, u32>; 2],
}

impl Hosts {
    fn place(&mut self, text: &str, is_rank: bool, line: u32) -> u32 {
        let places = &mut self.places[usize::from(is_rank)];
        if let Some(&place) = places.get(text) {
            return place;
        }
        let place = self.named.len() as u32;
        places.insert(text.into(), place);
        // Data frames write the numbers of a column with a gap as `3.0`.
        let whole = text.trim_end_matches('0').strip_suffix('.').unwrap_or(text);
        let name = match whole.into() {
            HostName::Number(number) => HostName::Number(number.saturating_add(is_rank.into())),
            HostName::Name(_) => HostName::Name(text.into()),
        };
        self.named.push((name, line));
        place
    }
}
