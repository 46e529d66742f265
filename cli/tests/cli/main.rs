//! The program, as a user meets it.

mod bad_input;
mod check;
mod compare;
mod cosim;
mod export;
mod fabrics;
mod manual;
mod opensm;
mod own;
mod pcap;
mod report;
mod resume;
mod route;
mod run_page;
mod sim;
mod slurm;
mod study;
mod sweeps;
mod synth;
mod wired;
mod workloads;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_crosslane");

/// An empty folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names in a folder, in order.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        itertools::sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
            .collect()
    }

    /// Any program, to be run here.
    fn program(&self, program: &str) -> Command {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("CROSSLANE_CACHE", cache);
        command
    }

    /// `crosslane`, with arguments as a shell would split them.
    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(shell_words::split(arguments).unwrap());
        command
    }

    /// What a successful command prints.
    fn text(&self, arguments: &str) -> String {
        stdout(&self.command(arguments).assert().success().stderr(""))
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, phrases: &[&str]) {
        refused(&mut self.command(arguments), phrases);
    }
}

/// Checks for exit status 2, no result, and a message with each of the `phrases`.
#[track_caller]
fn refused(command: &mut Command, phrases: &[&str]) {
    let outcome = command.assert().code(2).stdout("");
    has(&String::from_utf8_lossy(&outcome.get_output().stderr), phrases);
}

#[track_caller]
fn has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
}

fn stdout(outcome: &Assert) -> String {
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}

/// A path within the repository.
fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}
