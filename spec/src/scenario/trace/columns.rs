//! What the header of a trace says of its columns.

use csv::StringRecord;
use itertools::Itertools;

use crate::scenario::amounts;

/// Words that may stand beside the one that names a column.
const FILLERS: [&str; 10] =
    ["in", "message", "msg", "payload", "send", "host", "node", "name", "id", "rank"];
const NANOSECONDS: [(&[&str], f64); 4] = [
    (&["ns", "nsec", "nanoseconds"], 1.0),
    (&["us", "µs", "μs", "usec", "microseconds"], 1e3),
    (&["ms", "msec", "milliseconds"], 1e6),
    (&["s", "sec", "seconds"], 1e9),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Role {
    Time,
    Source,
    Destination,
    Bytes,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Time, Self::Source, Self::Destination, Self::Bytes];

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Time => &["time", "timestamp", "start", "cycle", "cycles"],
            Self::Source => &["source", "src", "from", "sender"],
            Self::Destination => &["destination", "dest", "dst", "to", "receiver"],
            Self::Bytes => &["bytes", "size", "length", "len"],
        }
    }

    /// Nanoseconds or bytes.
    fn unit(self, word: &str) -> Option<f64> {
        match self {
            Self::Time => NANOSECONDS.iter().find(|unit| unit.0.contains(&word)).map(|unit| unit.1),
            Self::Bytes => amounts::unit(word).map(|bytes| bytes as f64),
            Self::Source | Self::Destination => None,
        }
    }

    /// The columns that bear its name, and nothing that would change the meaning.
    pub fn columns(self, header: &StringRecord) -> Vec<Column> {
        let column = |(index, title): (usize, &str)| {
            let words = words(title);
            let words = words.iter().map(String::as_str);
            let is_name = |word: &str| self.names().contains(&word);
            let fits = |word| is_name(word) || FILLERS.contains(&word) || self.unit(word).is_some();
            (words.clone().any(is_name) && words.clone().all(fits)).then(|| Column {
                index,
                unit: words.clone().filter_map(|word| self.unit(word)).reduce(f64::max),
                holds_ranks: words.clone().contains(&"rank"),
            })
        };
        header.iter().enumerate().filter_map(column).collect()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub index: usize,
    /// In nanoseconds or bytes, if the title names one.
    pub unit: Option<f64>,
    /// Its hosts count from 0.
    pub holds_ranks: bool,
}

/// The words of `Start time (ns)`, `start_time_ns` or `startTimeNs`, in lower case.
fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, next, after) in title.chars().chain([' '; 2]).tuple_windows() {
        // The last capital of `KiB` starts no word.
        let ends_word = letter.is_lowercase() && next.is_uppercase() && after.is_lowercase();
        spaced.extend(letter.to_lowercase().chain(ends_word.then_some(' ')));
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
