//! Finding outside programs, and running them so that none outlives this process.

use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use itertools::Itertools;

use super::{Error, Family, Stage};

/// Lines of a log that an error shows.
const CAUSE_LINES: usize = 5;

/// A program that is installed.
#[derive(Clone, Debug)]
pub struct Tool {
    pub name: &'static str,
    pub path: PathBuf,
}

impl Tool {
    /// The program `name` on PATH, or else its YoWASP build.
    pub fn find(name: &'static str) -> Option<Self> {
        let found = which::which(name).or_else(|_| which::which(format!("yowasp-{name}")));
        Some(Self { name, path: path::absolute(found.ok()?).ok()? })
    }

    /// Every one of the programs, or an error that names all those missing.
    pub fn find_all(names: impl Iterator<Item = &'static str>) -> Result<Vec<Self>, Error> {
        let (found, missing): (_, Vec<_>) =
            names.map(|name| Self::find(name).ok_or(name)).partition_result();
        let missing = missing.into_iter().unique().collect_vec();
        if missing.is_empty() { Ok(found) } else { Err(Error::MissingTools(missing)) }
    }

    pub fn version(&self) -> Result<String, Error> {
        let output = Command::new(&self.path).arg("-V").output();
        let output = output.map_err(Error::file("run", &self.path))?;
        // nextpnr answers on standard error, where YoWASP also announces its first start.
        let said = [output.stderr, output.stdout].concat();
        Ok(String::from_utf8_lossy(&said).lines().last().unwrap_or_default().into())
    }

    /// Runs it in `folder`, with all that it prints going to `log`.
    pub fn run(&self, arguments: &[String], folder: &Path, log: &Path) -> Result<(), Error> {
        let streams = File::create(log).and_then(|file| Ok((file.try_clone()?, file)));
        let (stdout, stderr) = streams.map_err(Error::file("write", log))?;
        let mut command = Command::new(&self.path);
        command.args(arguments).current_dir(folder);
        command.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
        let status = run_tethered(&mut command).map_err(Error::file("run", &self.path))?;
        if status.success() {
            return Ok(());
        }
        let said = fs::read(log).unwrap_or_default();
        let cause = cause(&String::from_utf8_lossy(&said), status);
        Err(Error::Tool { tool: self.name, cause, log: log.into() })
    }
}

/// What Yosys and the family's nextpnr call themselves. Every measurement depends on that.
pub fn versions(family: Family) -> Result<Vec<String>, Error> {
    let names = [Stage::Synthesize, Stage::Route].map(|stage| stage.tool(family));
    Tool::find_all(names.into_iter())?.iter().map(Tool::version).collect()
}

/// Runs `command` in a process group whose leader waits on a pipe from this process, and ends the
/// group when the pipe closes. That covers a tool's own children, and every way that this process
/// can end, with no signal handler.
fn run_tethered(command: &mut Command) -> io::Result<ExitStatus> {
    let mut leader = Command::new("/bin/sh")
        .args(["-c", "read -r _; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .spawn()?;
    let status = command.process_group(leader.id().cast_signed()).status();
    // Waiting closes the pipe.
    leader.wait()?;
    status
}

/// The log's errors, or else how the tool ended and its last words.
fn cause(log: &str, status: ExitStatus) -> String {
    let errors = log.lines().filter(|line| line.contains("ERROR:")).take(CAUSE_LINES).join("\n");
    if errors.is_empty() {
        let last = log.lines().filter(|line| !line.trim().is_empty()).tail(CAUSE_LINES);
        [status.to_string().as_str()].into_iter().chain(last).join("\n")
    } else {
        errors
    }
}
