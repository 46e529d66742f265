//! A scenario and what was measured of it, both looked up by dotted names.

use crosslane_sim::Deadlock;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::pool::{self, Estimate};

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub(super) figures: Value,
    pub scenario: Scenario,
    /// The scenario again, for look-up by key.
    #[serde(skip)]
    settings: Value,
}

impl Row {
    /// A row with no figures yet.
    pub(super) fn new(scenario: Scenario) -> Self {
        Self { figures: json!({}), settings: json!(scenario), scenario }
    }

    /// Every scenario key.
    pub(super) fn keys(&self) -> impl Iterator<Item = String> {
        members(&self.settings).flat_map(|(section, keys)| {
            members(keys).map(move |(word, _)| format!("{section}.{word}"))
        })
    }

    pub(super) fn value(&self, key: &str) -> &Value {
        field(&self.settings, key)
    }

    /// A setting's value, as a flag would give it.
    pub fn setting(&self, key: &str) -> String {
        plain(self.value(key))
    }

    /// A setting with its name, such as `lanes 4`.
    pub fn labelled(&self, key: &str) -> String {
        format!("{} {}", last_word(key), self.setting(key))
    }

    /// A figure that is a number, such as `latency.mean`.
    pub fn estimate(&self, name: &str) -> Option<Estimate> {
        let number = |name: &str| field(&self.figures, name).as_f64();
        Some(Estimate { value: number(name)?, ci95: number(&pool::interval_of(name)) })
    }

    /// That of the first seed to meet one.
    pub fn deadlock(&self) -> Option<Deadlock> {
        Deadlock::deserialize(&self.figures["deadlock"]).ok()
    }

    /// Each seed's own value of a figure, if all have one.
    pub fn by_seed(&self, name: &str) -> Option<Vec<f64>> {
        let seeds = self.figures["seeds"].as_array();
        let seeds = seeds.map_or(std::slice::from_ref(&self.figures), Vec::as_slice);
        seeds.iter().map(|seed| field(seed, name).as_f64()).collect()
    }

    /// A figure that is text, such as `status`.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.figures[name].as_str()
    }
}

/// A key without its section.
pub fn last_word(key: &str) -> &str {
    key.rsplit_once('.').map_or(key, |(_, word)| word)
}

/// The fields of an object; other values have none.
fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The entries of a list; other values have none.
pub(super) fn length(value: &Value) -> usize {
    value.as_array().map_or(0, Vec::len)
}

/// The value at a dotted path, in which a number is a place in a list; or null.
pub(super) fn field<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |value, word| match word.parse::<usize>() {
        Ok(index) => &value[index],
        Err(_) => &value[word],
    })
}

/// The same to write to, made if it is missing.
pub(super) fn place<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, word| &mut value[word])
}

pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).join(","),
        number => number.to_string(),
    }
}
