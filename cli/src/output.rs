//! Standard output, standard error and progress bars.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Who reads standard output.
#[derive(Clone, Copy)]
pub enum Output {
    Text,
    Json,
}

/// A command's findings, with what it takes to repeat them.
#[derive(Serialize)]
struct Envelope<F, S> {
    version: &'static str,
    #[serde(flatten)]
    findings: F,
    scenario: S,
}

impl Output {
    /// Prints a command's one result.
    pub fn print(self, findings: impl Serialize + Display, scenario: impl Serialize) -> Result<()> {
        let text = match self {
            Self::Text => format!("{findings}\n"),
            Self::Json => json(findings, scenario)?,
        };
        match io::stdout().write_all(text.as_bytes()) {
            // A reader such as `head` has all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write to standard output"),
        }
    }
}

/// One JSON object: the version, the fields of `findings`, and the scenario.
pub fn json(findings: impl Serialize, scenario: impl Serialize) -> Result<String> {
    let envelope = Envelope { version: crate::VERSION, findings, scenario };
    Ok(serde_json::to_string_pretty(&envelope)? + "\n")
}

/// Reports an error, with its causes, on standard error.
pub fn complain(error: &anyhow::Error) {
    tell(format_args!("error: {error:#}"));
}

/// Says on standard error what may make the result other than the user expects.
pub fn warn(doubt: impl Display) {
    tell(format_args!("warning: {doubt}"));
}

/// Says on standard error what is no part of the result.
pub fn tell(message: impl Display) {
    // With standard error closed, there is nowhere left to say it.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Aligned columns without rules, so that `grep` and `awk` can read them too.
pub fn columns() -> Table {
    let mut table = Table::new();
    table.load_preset(comfy_table::presets::NOTHING);
    table
}

/// A table for people, as text or on a page.
#[derive(Serialize)]
pub struct Summary {
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    /// The columns before this one hold words.
    pub first_figure: usize,
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = columns();
        table.set_header(&self.headings).add_rows(&self.rows);
        for column in table.column_iter_mut().skip(self.first_figure) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        f.write_str(&table.trim_fmt())
    }
}

/// A bar that shows only while standard error is a terminal, and leaves no trace.
pub fn progress(message: impl Into<String>, cycles: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed:>3}")
        .expect("the template is valid");
    ProgressBar::new(cycles)
        .with_style(style)
        .with_message(message.into())
        .with_finish(ProgressFinish::AndClear)
}

/// A number and its noun.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
