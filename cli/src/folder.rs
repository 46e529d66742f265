//! Output folders, in which nothing is half-written and nobody's work is replaced unasked.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use itertools::{Itertools, chain};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// The hash of each file as it was written, in the format of `sha256sum`.
const MANIFEST: &str = ".crosslane-manifest";
/// Starts the name of a file until it is whole.
const STAGED: &str = ".crosslane-staged-";

/// Names and hashes.
type Manifest = BTreeSet<(String, String)>;

/// A file's name within its folder, and its contents.
pub type Named<'a, T = str> = (&'a str, &'a T);

pub struct Folder {
    pub path: PathBuf,
    /// Whether to replace files that were edited, or that something else wrote.
    pub force: bool,
}

impl Folder {
    /// Fails now, rather than after long work, if files of these names could not be written.
    pub fn reserve(&self, names: &[&str]) -> Result<()> {
        let _turn = self.take_turn()?;
        self.refuse_losses(names.iter().copied())?;
        self.stage(&[])?;
        Ok(())
    }

    /// Writes the files. None is replaced until all are safely on disk.
    pub fn write(&self, files: &[Named]) -> Result<Vec<PathBuf>> {
        self.write_bytes(&files.iter().map(|&(name, text)| (name, text.as_bytes())).collect_vec())
    }

    /// The same, for files that may not be text.
    pub fn write_bytes(&self, files: &[Named<[u8]>]) -> Result<Vec<PathBuf>> {
        let _turn = self.take_turn()?;
        self.refuse_losses(self.stale(files))?;
        let old = self.manifest();
        let new: Manifest = files.iter().map(|&(name, text)| (name.into(), hash(text))).collect();
        let others = old.iter().filter(|(name, _)| files.iter().all(|file| file.0 != name));
        // While the files are renamed the manifest vouches for both versions, in case of a kill.
        let (during, after) = (listing(old.union(&new)), listing(others.chain(&new).sorted()));
        let (during, after) = ((MANIFEST, during.as_bytes()), (MANIFEST, after.as_bytes()));
        let staged: Vec<_> = chain![[&during], files, [&after]]
            .map(|&(name, text)| self.stage(text).map(|file| (self.path.join(name), file)))
            .try_collect()?;
        for (path, file) in staged {
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| Ok(file.persist(&path)?))
                .map_err(|error| self.unwritable(&error))?;
        }
        Ok(files.iter().map(|(name, _)| self.path.join(name)).collect())
    }

    /// Removes what earlier runs wrote in `subfolder`, but for the `kept` files and edited ones.
    pub fn prune(&self, subfolder: &str, kept: &[Named]) -> Result<()> {
        let _turn = self.take_turn()?;
        if !self.stale(kept).is_empty() {
            // Another run has written since, and its files are no leftovers.
            return Ok(());
        }
        let (left_over, rest): (Manifest, Manifest) =
            self.manifest().into_iter().partition(|(name, _)| {
                Path::new(name).parent() == Some(subfolder.as_ref())
                    && kept.iter().all(|file| file.0 != name)
            });
        let pruned = || {
            for (name, written) in left_over {
                let path = self.path.join(name);
                if fs::read(&path).is_ok_and(|now| hash(now) == written) {
                    fs::remove_file(path)?;
                }
            }
            io::Result::Ok(())
        };
        pruned().map_err(|error| self.unwritable(&error))?;
        let manifest =
            self.stage(listing(rest.iter()).as_bytes())?.persist(self.path.join(MANIFEST));
        manifest.map(drop).map_err(|failed| self.unwritable(&failed.error))
    }

    /// The names of the files that are missing here, or that differ.
    pub fn stale<'a, T: AsRef<[u8]> + ?Sized>(&self, files: &[Named<'a, T>]) -> Vec<&'a str> {
        let fresh = |name, text: &T| {
            fs::read(self.path.join(name)).is_ok_and(|found| found == text.as_ref())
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
            if fs::read(&path).is_ok_and(|now| manifest.contains(&(name.into(), hash(now)))) {
                continue;
            }
            let cause = if manifest.iter().any(|(written, _)| written == name) {
                "has been edited since it was written"
            } else {
                "was not written by crosslane"
            };
            bail!("-o: {shown} {cause}; give --force to replace it, or choose another folder");
        }
        Ok(())
    }

    /// A missing or damaged manifest vouches for no file, which errs on the safe side.
    fn manifest(&self) -> Manifest {
        let text = fs::read_to_string(self.path.join(MANIFEST)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        entries.map(|(hash, name)| (name.into(), hash.into())).collect()
    }

    /// Makes the folder, and keeps other runs from writing in it until the result is dropped.
    fn take_turn(&self) -> Result<File> {
        let made = fs::create_dir_all(&self.path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
            _ => error,
        });
        let folder = made.and_then(|()| File::open(&self.path));
        let folder = folder.map_err(|error| self.unwritable(&error))?;
        // Some cluster file systems have no locks. With one, any staged file is a killed run's.
        if folder.lock().is_ok() {
            for leftover in entries(&self.path, |name| name.starts_with(STAGED)) {
                fs::remove_file(leftover).map_err(|error| self.unwritable(&error))?;
            }
        }
        Ok(folder)
    }

    fn stage(&self, bytes: &[u8]) -> Result<NamedTempFile> {
        let staged = || {
            let mut file = temporary_in(&self.path)?;
            file.write_all(bytes)?;
            Ok(file)
        };
        staged().map_err(|error| self.unwritable(&error))
    }

    pub fn unwritable(&self, error: &io::Error) -> anyhow::Error {
        let folder = self.path.display();
        anyhow!("-o: cannot write in {folder}: {error}; choose a folder that you can write to")
    }
}

fn listing<'a>(entries: impl Iterator<Item = &'a (String, String)>) -> String {
    entries.map(|(name, hash)| format!("{hash}  {name}\n")).join("")
}

/// What `folder` holds under the names that are `chosen`. A folder that cannot be read has nothing.
pub fn entries(folder: &Path, chosen: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(&chosen));
    entries.map(|entry| entry.path()).collect()
}

/// A file to fill and then rename. It has the usual permissions, which `tempfile`'s own lack.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(STAGED).make_in(folder, |path| File::create_new(path))
}

pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
