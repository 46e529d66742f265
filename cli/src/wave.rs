//! The file that `--wave` names, which may replace an earlier waveform and nothing else.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use tempfile::TempPath;

/// The declarations that open a VCD file.
const OPENINGS: [&str; 5] = ["$comment", "$date", "$scope", "$timescale", "$version"];

/// A waveform that takes its name only once it is whole.
pub struct Wave {
    target: PathBuf,
    draft: TempPath,
}

impl Wave {
    /// Fails now, rather than after the run, if `target` cannot take a waveform.
    pub fn reserve(target: &Path) -> Result<Self> {
        // A fixed name, so that an interrupted run leaves one draft at most, and in plain sight.
        let mut draft = target.as_os_str().to_owned();
        draft.push(".part");
        let draft = PathBuf::from(draft);
        for path in [target, &draft] {
            ensure!(
                !path.exists() || (path.is_file() && holds_waveform(path)),
                "--wave: {} exists and is not a VCD file; choose another name",
                path.display()
            );
        }
        let draft = File::create(&draft).and_then(|_| TempPath::try_from_path(draft));
        Ok(Self {
            target: target.into(),
            draft: draft.map_err(|error| unwritable(target, &error))?,
        })
    }

    /// Where to write it.
    pub fn draft(&self) -> PathBuf {
        self.draft.to_path_buf()
    }

    pub fn keep(self) -> Result<()> {
        self.draft.persist(&self.target).map_err(|failed| unwritable(&self.target, &failed.error))
    }
}

/// An empty file counts, for there is nothing in it to lose.
fn holds_waveform(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok_and(|length| {
        length == 0 || OPENINGS.iter().any(|word| head.trim_ascii().starts_with(word.as_bytes()))
    })
}

fn unwritable(target: &Path, error: &io::Error) -> anyhow::Error {
    let (target, cause) = (target.display(), error.kind());
    anyhow!("--wave: cannot write {target}: {cause}; name a file in a folder that you can write to")
}
