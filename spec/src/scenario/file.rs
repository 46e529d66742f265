//! Scenario files: from TOML to keys, the text of their values, and their lines.

use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::FORMAT;
use super::error::{Error, Place};
use super::keys::{KEYS, Key};
use crate::SettingError;

/// Enough of a line to recognise it.
const EXCERPT: usize = 60;

/// One `key = value` of a file, with the value as a flag would give it.
pub(super) struct Entry {
    pub key: &'static Key,
    pub text: String,
    pub place: Place,
}

pub(super) struct File<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl File<'_> {
    pub fn entries(&self) -> Result<Vec<Entry>, Error> {
        let mut root = DeTable::parse(self.text).map_err(|error| self.syntax(&error))?.into_inner();
        // A newer format may have keys unknown here, so its version is the first thing to say.
        if let Some(format) = root.remove("format") {
            check_format(format.get_ref())
                .map_err(|error| Error::InFile(self.place(format.span().start), error))?;
        }
        let mut entries = Vec::new();
        self.collect("", &root, &mut entries)?;
        Ok(entries)
    }

    fn collect(&self, path: &str, table: &DeTable, entries: &mut Vec<Entry>) -> Result<(), Error> {
        for (word, value) in table.iter().sorted_by_key(|(word, _)| word.span().start) {
            let name = format!("{path}{}", word.get_ref());
            let is_section = KEYS.iter().any(|key| key.section() == name);
            match value.get_ref() {
                DeValue::Table(inner) if is_section || !inner.is_empty() => {
                    self.collect(&format!("{name}."), inner, entries)?;
                }
                value => {
                    let place = self.place(word.span().start);
                    let locate = |error| Error::InFile(place.clone(), error);
                    let key = Key::named(&name).map_err(locate)?;
                    let text = text_of(value).ok_or_else(|| locate(wrong_type(key)))?;
                    entries.push(Entry { key, text, place });
                }
            }
        }
        Ok(())
    }

    fn place(&self, offset: usize) -> Place {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Place { file: self.name.into(), line }
    }

    fn syntax(&self, error: &toml::de::Error) -> Error {
        let place = self.place(error.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(place.line - 1).unwrap_or_default().trim();
        let excerpt = line.chars().filter(|next| !next.is_control()).take(EXCERPT).collect();
        Error::Syntax { place, cause: error.message().into(), excerpt }
    }
}

fn check_format(format: &DeValue) -> Result<(), SettingError> {
    let refuse = |cause: String, fix: &str| Err(SettingError::new("format", cause, fix));
    match text_of(format).and_then(|text| text.parse().ok()) {
        Some(1..=FORMAT) => Ok(()),
        Some(0) | None => refuse("not a format number".into(), &format!("use {FORMAT}")),
        Some(newer) => refuse(
            format!("{newer} is newer than format {FORMAT}, which this version reads"),
            "update Crosslane",
        ),
    }
}

fn text_of(value: &DeValue) -> Option<String> {
    let DeValue::Array(items) = value else { return scalar(value) };
    let items: Option<Vec<_>> = items.iter().map(|item| scalar(item.get_ref())).collect();
    Some(format!("[{}]", items?.join(",")))
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn wrong_type(key: &Key) -> SettingError {
    let fix = "use a number, a string, true, false or an array of those";
    SettingError::new(key.name, "no setting takes this type of value", fix)
}
