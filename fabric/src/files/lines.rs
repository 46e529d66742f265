//! The lines of a file, each with its place for a message.

use std::fmt::Display;
use std::str::FromStr;

use crosslane_spec::InputFile;
use crosslane_spec::scenario::Place;

use crate::Error;

/// A regular expression that is compiled once. It ignores case, and `^` and `$` go by lines.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("(?im)", $($part),+)).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

/// How much of a line a message repeats.
const EXCERPT: usize = 60;

/// A file, as text without the colours of a terminal.
pub struct Text<'a> {
    pub file: &'a InputFile,
    pub text: String,
}

impl<'a> Text<'a> {
    pub fn of(file: &'a InputFile) -> Self {
        let colours = pattern!(r"\x1b\[[0-9;]*[mK]");
        Self { file, text: colours.replace_all(&file.text(), "").into() }
    }

    /// Those that are not blank, without the space around them.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        // Files that were joined keep their byte order marks.
        let is_blank = |next: char| next.is_whitespace() || next == '\u{feff}';
        let line = move |(text, number)| Line {
            file: self.file,
            number,
            text: str::trim_matches(text, is_blank),
        };
        self.text.lines().zip(1..).map(line).filter(|line| !line.text.is_empty())
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    file: &'a InputFile,
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn place(self) -> Place {
        Place { file: self.file.to_string(), line: self.number }
    }

    pub fn refuse(self, cause: impl Display) -> Error {
        Error::Line { place: self.place(), cause: cause.to_string() }
    }

    /// The error for a line that is not of the `expected` form.
    pub fn unreadable(self, expected: &str) -> Error {
        self.refuse(format!("cannot read `{}`; expected {expected}", self.excerpt()))
    }

    /// A decimal field, which is `what`.
    pub fn decimal<T: FromStr>(self, field: &str, what: &str) -> Result<T, Error> {
        field.parse().map_err(|_| self.misfit(field, what))
    }

    /// A hexadecimal one, with or without `0x`.
    pub fn hex<T: TryFrom<u64>>(self, field: &str, what: &str) -> Result<T, Error> {
        let number = u64::from_str_radix(hex_digits(field).unwrap_or(field), 16).ok();
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.misfit(field, what))
    }

    /// One that is hexadecimal after `0x`, and else decimal.
    pub fn number<T: FromStr + TryFrom<u64>>(self, field: &str, what: &str) -> Result<T, Error> {
        match hex_digits(field) {
            Some(_) => self.hex(field, what),
            None => self.decimal(field, what),
        }
    }

    pub fn misfit(self, field: &str, what: &str) -> Error {
        self.refuse(format!("`{field}` is not {what}"))
    }

    fn excerpt(self) -> String {
        let shown = self.text.chars().map(|next| if next.is_control() { ' ' } else { next });
        let rest = self.text.chars().nth(EXCERPT).map(|_| '…');
        shown.take(EXCERPT).chain(rest).collect()
    }
}

pub fn hex_digits(field: &str) -> Option<&str> {
    field.strip_prefix("0x").or_else(|| field.strip_prefix("0X"))
}

/// One kind of doubt: how often it arose, and the first case.
#[derive(Default)]
pub struct Doubt {
    count: usize,
    first: String,
}

impl Doubt {
    pub fn note(&mut self, case: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = case();
        }
        self.count += 1;
    }

    /// The warning, if it arose at all.
    pub fn warning(self, about: &str) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("{about}: {}", self.first)),
            count => Some(format!("{about}: {}, and {} more", self.first, count - 1)),
        }
    }
}

/// The lines of a tool's output that are none of its records: prompts, titles and complaints.
#[derive(Default)]
pub struct Strays(Doubt);

impl Strays {
    /// Passes over a line, unless it has the `looks` of a record that is damaged.
    pub fn pass(&mut self, line: Line, looks: &regex::Regex, expected: &str) -> Result<(), Error> {
        let progress = pattern!(r#"^DR path .* -> (new|known) .*\{[0-9a-f]+\}.*"$"#);
        let complaint = pattern!(r"^(ibwarn:|ibpanic:|\S+ iberror:|\S+\.c:[0-9]+;)");
        if line.text.starts_with('#') || progress.is_match(line.text) {
            return Ok(());
        }
        if looks.is_match(line.text) && !complaint.is_match(line.text) {
            return Err(line.unreadable(expected));
        }
        self.0.note(|| format!("`{}` at {}", line.excerpt(), line.place()));
        Ok(())
    }

    pub fn warning(self) -> Option<String> {
        self.0.warning("lines that were passed over")
    }
}
