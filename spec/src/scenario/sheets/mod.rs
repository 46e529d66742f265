//! CSV files, as programs and spreadsheets save them.

mod number;

use csv::{Reader, ReaderBuilder, StringRecord};

pub use self::number::Mark;

/// Of two that fit as well the later wins, as a comma may be a decimal one.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Enough of a cell to recognise it.
const EXCERPT: usize = 30;

/// The separator that a first line `sep=` names, or else the usual ones.
pub fn separators(text: &str) -> &[u8] {
    match text.trim_start_matches('"').strip_prefix("sep=") {
        Some(rest) if !rest.is_empty() => &rest.as_bytes()[..1],
        _ => &SEPARATORS,
    }
}

/// The start of a cell, fit to stand in a message.
pub fn excerpt(cell: &str) -> String {
    cell.chars().filter(|letter| !letter.is_control()).take(EXCERPT).collect()
}

/// The rows of a text, one at a time.
pub struct Records<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let (text, mut reader) = (text.as_bytes(), ReaderBuilder::new());
        reader.has_headers(false).flexible(true).delimiter(separator);
        Self { text, reader: reader.from_reader(text), record: StringRecord::new() }
    }

    /// The next row and its line.
    pub fn read(&mut self) -> csv::Result<Option<(usize, &StringRecord)>> {
        if !self.reader.read_record(&mut self.record)? {
            return Ok(None);
        }
        let start = self.record.position().expect("the record was read from a file");
        // A record's position lies before the empty lines above it.
        let above = self.text[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
        Ok(Some((start.line() as usize + above.count(), &self.record)))
    }
}
