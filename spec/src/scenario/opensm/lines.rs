//! The lines of an `opensm.conf`, and their values, as OpenSM 3.3 reads them.

use std::fmt;

use crate::scenario::{Error, Place};
use crate::{InputFile, SettingError};

/// Enough of a value to recognise it.
const EXCERPT: usize = 40;

/// A key and its value.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub key: String,
    pub value: String,
    pub place: Place,
}

/// Each line of `file` that is more than a comment.
pub(super) fn read(file: &InputFile) -> Vec<Line> {
    let line = |(number, text): (usize, &str)| {
        let text = text.split('#').next()?.trim();
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let value = value.trim().trim_matches(['"', '\'']).trim().into();
        let place = Place { file: file.to_string(), line: number };
        (!key.is_empty()).then(|| Line { key: key.into(), value, place })
    };
    (1..).zip(file.text().lines()).filter_map(line).collect()
}

impl Line {
    /// Whether it has the value that OpenSM writes for a key that is not set.
    pub fn is_unset(&self) -> bool {
        self.value == "(null)"
            || (self.key.ends_with("high_limit") && self.value == "-1")
            || (self.key.ends_with("max_vls") && self.value == "0")
    }

    /// OpenSM takes `true` for FALSE, which nobody means.
    pub fn flag(&self) -> Result<bool, Error> {
        match self.value.as_str() {
            "TRUE" => Ok(true),
            other if other.eq_ignore_ascii_case("FALSE") => Ok(false),
            other => Err(self.refuse(other, "is FALSE to OpenSM", "write TRUE or FALSE")),
        }
    }

    /// The value, as one number.
    pub fn number(&self, what: &str, most: u8) -> Result<u8, Error> {
        self.part(&self.value, what, most)
    }

    /// The value, as lanes between commas.
    pub fn lanes(&self, most: u8) -> Result<Vec<u8>, Error> {
        self.items()?.map(|item| self.part(item, "lane", most)).collect()
    }

    /// The value, as `lane:weight` between commas.
    pub fn entries(&self, most: u8) -> Result<Vec<(u8, u8)>, Error> {
        let entry = |item: &str| {
            let (lane, weight) = (item.split_once(':'))
                .ok_or_else(|| self.refuse(item, "is not LANE:WEIGHT", "write 0:4,1:8"))?;
            Ok((self.part(lane, "lane", most)?, self.part(weight, "weight", u8::MAX)?))
        };
        self.items()?.map(entry).collect()
    }

    pub fn refuse(&self, text: &str, cause: &str, fix: impl Into<String>) -> Error {
        let excerpt: String = text.chars().filter(|c| !c.is_control()).take(EXCERPT).collect();
        let error = SettingError::new(&self.key, format!("`{excerpt}` {cause}"), fix);
        Error::InFile(self.place.clone(), error)
    }

    fn items(&self) -> Result<impl Iterator<Item = &str>, Error> {
        if self.value.is_empty() {
            return Err(self.refuse("", "is an empty list", "give one on this line, or (null)"));
        }
        Ok(self.value.split_terminator(','))
    }

    /// A number as C reads it: `0x10` and `020` are both 16.
    fn part(&self, text: &str, what: &str, most: u8) -> Result<u8, Error> {
        let text = text.trim();
        let (digits, radix) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&text[2..], 16),
            [b'0', ..] => (text, 8),
            _ => (text, 10),
        };
        let number = u8::from_str_radix(digits, radix).ok().filter(|&number| number <= most);
        number.ok_or_else(|| {
            let octal = if radix == 8 { ", without a leading 0, which means octal" } else { "" };
            self.refuse(text, &format!("is not a {what}"), format!("use 0 to {most}{octal}"))
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}", self.key.escape_debug(), self.place.line)
    }
}
