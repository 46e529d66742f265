//! Files of finished jobs. A line is a checksum and a record, and counts only if they agree.
//!
//! Each journal has one writer, which only appends, so a kill can tear no line but the last.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Finding;
use super::key::Key;
use crate::folder::hash;

pub const SUFFIX: &str = ".journal";

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub key: Key,
    /// A finding, or why there is none. It stays JSON, since another version may have written it.
    pub outcome: Result<Box<RawValue>, String>,
}

impl Record {
    pub fn new(key: Key, finding: Result<Finding>) -> Self {
        let json = finding.and_then(|finding| Ok(to_raw_value(&finding)?));
        Self { key, outcome: json.map_err(|error| format!("{error:#}")) }
    }

    /// Fresh findings come this way too, so they cannot differ from kept ones.
    pub fn open(self) -> (Key, Result<Finding, String>) {
        let unreadable = |error| format!("its finding cannot be read back: {error}");
        let parse = |json: Box<RawValue>| serde_json::from_str(json.get()).map_err(unreadable);
        (self.key, self.outcome.and_then(parse))
    }

    fn from_line(line: &[u8]) -> Option<Self> {
        let (checksum, json) = str::from_utf8(line).ok()?.split_once(' ')?;
        (checksum == hash(json)).then(|| serde_json::from_str(json).ok())?
    }
}

/// The sound records of a journal, oldest first. One that cannot be read has none.
pub fn read(path: &Path) -> Vec<Record> {
    let bytes = fs::read(path).unwrap_or_default();
    bytes.split(|&byte| byte == b'\n').filter_map(Record::from_line).collect()
}

pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// A journal in `folder` under a name that no other has.
    pub fn new_in(folder: &Path) -> Result<Self> {
        let mut names = tempfile::Builder::new();
        let made = names.prefix("").suffix(SUFFIX).make_in(folder, |path| File::create_new(path));
        let (file, path) = made.and_then(|made| Ok(made.keep()?)).context(unwritable(folder))?;
        Ok(Self { file, path })
    }

    /// Goes on with the journal at `path`, if there is one, after any line that was left torn.
    pub fn resume(path: PathBuf) -> Result<Self> {
        let open = || {
            let mut file = File::options().append(true).create(true).open(&path)?;
            file.write_all(b"\n")?;
            io::Result::Ok(file)
        };
        Ok(Self { file: open().context(unwritable(&path))?, path })
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        let json = serde_json::to_string(record)?;
        let line = format!("{} {json}\n", hash(&json));
        self.file.write_all(line.as_bytes()).with_context(|| unwritable(&self.path))
    }

    /// Returns when the records are on the disk itself.
    pub fn sync(self) -> Result<()> {
        self.file.sync_all().context(unwritable(&self.path))
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot keep finished points in {}", path.display())
}
