//! A file that a flag names, which may replace an earlier one of its kind and nothing else.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use tempfile::TempPath;

/// What a flag writes.
pub struct Kind {
    flag: &'static str,
    name: &'static str,
    /// Whether a file that starts with these bytes is one.
    opens: fn(&[u8]) -> bool,
}

pub const WAVEFORM: Kind = Kind { flag: "--wave", name: "a VCD file", opens: opens_waveform };

pub const CAPTURE: Kind = Kind {
    flag: "--pcap",
    name: "a capture that crosslane wrote",
    opens: crosslane_sim::capture::is_ours,
};

pub const PAGE: Kind = Kind {
    flag: "--report",
    name: "a report that `crosslane sim` wrote",
    opens: crate::report::run::is_ours,
};

pub const MESSAGES: Kind = Kind {
    flag: "--messages",
    name: "a list of messages that `crosslane sim` wrote",
    opens: |head| head.starts_with(crate::workload::MESSAGE_HEADER.as_bytes()),
};

/// A file that takes its name only once it is whole.
pub struct Draft {
    kind: &'static Kind,
    target: PathBuf,
    path: TempPath,
}

impl Kind {
    /// Fails now, rather than after the run, if `target` cannot be written.
    pub fn reserve(&'static self, target: &Path) -> Result<Draft> {
        // A fixed name, so that an interrupted run leaves one draft at most, and in plain sight.
        let mut draft = target.as_os_str().to_owned();
        draft.push(".part");
        let draft = PathBuf::from(draft);
        for path in [target, &draft] {
            ensure!(
                !path.exists() || (path.is_file() && self.is_in(path)),
                "{}: {} exists and is not {}; choose another name",
                self.flag,
                path.display(),
                self.name
            );
        }
        let path = File::create(&draft).and_then(|_| TempPath::try_from_path(draft));
        let path = path.map_err(|error| self.unwritable(target, error.kind()))?;
        Ok(Draft { kind: self, target: target.into(), path })
    }

    /// An empty file counts, for there is nothing in it to lose.
    fn is_in(&self, path: &Path) -> bool {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
        read.is_ok_and(|length| length == 0 || (self.opens)(&head))
    }

    fn unwritable(&self, target: &Path, cause: ErrorKind) -> anyhow::Error {
        let fix = "name a file in a folder that you can write to";
        anyhow!("{}: cannot write {}: {cause}; {fix}", self.flag, target.display())
    }
}

impl Draft {
    /// Where to write it.
    pub fn path(&self) -> PathBuf {
        self.path.to_path_buf()
    }

    pub fn unwritable(&self, cause: ErrorKind) -> anyhow::Error {
        self.kind.unwritable(&self.target, cause)
    }

    /// Writes all of it at once, and keeps it.
    pub fn keep_as(self, text: &str) -> Result<()> {
        fs::write(&self.path, text).map_err(|error| self.unwritable(error.kind()))?;
        self.keep()
    }

    pub fn keep(self) -> Result<()> {
        let Self { kind, target, path } = self;
        path.persist(&target).map_err(|failed| kind.unwritable(&target, failed.error.kind()))
    }
}

fn opens_waveform(head: &[u8]) -> bool {
    let declarations = ["$comment", "$date", "$scope", "$timescale", "$version"];
    declarations.iter().any(|word| head.trim_ascii().starts_with(word.as_bytes()))
}
