//! Output folders, in which nothing is half-written and nobody's work is replaced unasked.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// The hash of each file as it was written, in the format of `sha256sum`.
const MANIFEST: &str = ".crosslane-manifest";

/// A file's name within its folder, and its text.
pub type Named<'a> = (&'a str, &'a str);

pub struct Folder {
    pub path: PathBuf,
    /// Whether to replace files that were edited, or that something else wrote.
    pub force: bool,
}

impl Folder {
    /// Fails now, rather than after long work, if files of these names could not be written.
    pub fn reserve(&self, names: &[&str]) -> Result<()> {
        self.refuse_losses(names.iter().copied())?;
        self.stage("")?;
        Ok(())
    }

    /// Writes the files. None is replaced until all are safely on disk.
    pub fn write(&self, files: &[Named]) -> Result<Vec<PathBuf>> {
        self.refuse_losses(self.stale(files))?;
        let mut hashes = self.manifest();
        hashes.extend(files.iter().map(|&(name, text)| (name.into(), hash(text))));
        let manifest = hashes.iter().map(|(name, hash)| format!("{hash}  {name}\n")).join("");
        let staged: Vec<_> = files
            .iter()
            .chain([&(MANIFEST, manifest.as_str())])
            .map(|&(name, text)| self.stage(text).map(|file| (name, file)))
            .try_collect()?;
        for (name, file) in staged {
            file.persist(self.path.join(name)).map_err(|failed| self.unwritable(&failed.error))?;
        }
        Ok(files.iter().map(|(name, _)| self.path.join(name)).collect())
    }

    /// The names of the files that are missing here, or that differ.
    pub fn stale<'a>(&self, files: &[Named<'a>]) -> Vec<&'a str> {
        let fresh = |name, text: &str| {
            fs::read(self.path.join(name)).is_ok_and(|found| found == text.as_bytes())
        };
        files.iter().filter(|(name, text)| !fresh(name, text)).map(|&(name, _)| name).collect()
    }

    fn refuse_losses<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let manifest = self.manifest();
        for name in names {
            let path = self.path.join(name);
            let shown = path.display();
            if path.exists() && !path.is_file() {
                bail!("-o: {shown} is not a file; move it, or choose another folder");
            }
            if self.force || !path.exists() {
                continue;
            }
            let cause = match manifest.get(name) {
                Some(written) if fs::read(&path).is_ok_and(|now| hash(now) == *written) => continue,
                Some(_) => "has been edited since it was written",
                None => "was not written by crosslane",
            };
            bail!("-o: {shown} {cause}; give --force to replace it, or choose another folder");
        }
        Ok(())
    }

    /// A missing or damaged manifest vouches for no file, which errs on the safe side.
    fn manifest(&self) -> BTreeMap<String, String> {
        let text = fs::read_to_string(self.path.join(MANIFEST)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        entries.map(|(hash, name)| (name.into(), hash.into())).collect()
    }

    fn stage(&self, text: &str) -> Result<NamedTempFile> {
        let staged = || {
            fs::create_dir_all(&self.path).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
                _ => error,
            })?;
            let mut file = temporary_in(&self.path)?;
            file.write_all(text.as_bytes())?;
            Ok(file)
        };
        staged().map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> anyhow::Error {
        let folder = self.path.display();
        anyhow!("-o: cannot write in {folder}: {error}; choose a folder that you can write to")
    }
}

/// A file to fill and then rename. It has the usual permissions, which `tempfile`'s own lack.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".crosslane-").make_in(folder, |path| File::create_new(path))
}

pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
