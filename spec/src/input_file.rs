//! The files that a scenario names.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A file and its contents. It is read once, so that every run of a sweep sees the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct InputFile {
    /// Where it was read from.
    pub path: PathBuf,
    /// What it held.
    pub bytes: Arc<[u8]>,
}

impl InputFile {
    /// The largest file that is read, but for a fabric's.
    pub const MOST_BYTES: u64 = 16 << 20;
    /// The largest topology or dump of tables that is read.
    pub const MOST_DUMP_BYTES: u64 = 2 << 30;

    /// Reads a file.
    pub fn read(path: &Path) -> io::Result<Self> {
        Self::read_up_to(path, Self::MOST_BYTES)
    }

    pub(crate) fn read_up_to(path: &Path, most_bytes: u64) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most_bytes {
            return Err(io::Error::other(format!("it is over {} MiB", most_bytes >> 20)));
        }
        Ok(Self { path: path.into(), bytes: bytes.into() })
    }

    /// Its text, from UTF-8 or what a byte order mark names, with `\n` for every line end.
    pub fn text(&self) -> String {
        let (text, ..) = encoding_rs::UTF_8.decode(&self.bytes);
        text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Its name without its folder, and with nothing that a scenario or a tool would misread.
    pub fn plain_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter), "_")
    }
}

impl fmt::Display for InputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

impl fmt::Debug for InputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl Serialize for InputFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Writes no file as an empty name, since TOML has no null.
pub(crate) fn or_empty<S: Serializer>(
    file: &Option<impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match file {
        Some(file) => file.serialize(serializer),
        None => serializer.serialize_str(""),
    }
}
