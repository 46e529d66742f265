//! Slurm's commands.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::{env, fmt, fs};

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;

use super::array::Array;

/// The states that a task does not leave.
const ENDINGS: [&str; 9] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "TIMEOUT",
];

/// The state of each task that Slurm remembers. It forgets one some minutes after its end.
pub type Queue = HashMap<usize, State>;

pub struct State {
    name: String,
    reason: String,
}

impl State {
    pub fn is_live(&self) -> bool {
        !ENDINGS.contains(&self.name.as_str())
    }

    /// With Slurm's reason, which tells a busy cluster from a request that it will never meet.
    pub fn explained(&self) -> String {
        match self.reason.as_str() {
            "None" => self.name.clone(),
            reason => format!("{self} ({reason})"),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// Submits the array. The `options` override those in its script, but not its name.
pub fn sbatch(array: &Array, options: &[String]) -> Result<()> {
    let mut sbatch = Command::new("sbatch");
    sbatch.args(options).args(["--parsable", &format!("--job-name={}", array.name())]);
    let fix = "change the request with --sbatch, or the size of the array with --slurm-tasks";
    let receipt = answer(sbatch.arg(array.script()).arg(&array.path), fix)?;
    if receipt.trim().is_empty() {
        bail!("--slurm: sbatch gave no job number; leave --test-only and --quiet out of --sbatch");
    }
    fs::write(array.receipt(), receipt).context("cannot note the array's job number")
}

/// Asks by name, which finds an array even if its submitter was killed before sbatch answered.
pub fn squeue(array: &Array) -> Result<Queue> {
    let mut squeue = Command::new("squeue");
    squeue.args(["--me", "--all", "--array", "--states=all", "--noheader", "--format=%K %T %r"]);
    squeue.arg(format!("--name={}", array.name()));
    // The receipt is `NUMBER` or `NUMBER;CLUSTER`.
    let receipt = fs::read_to_string(array.receipt()).unwrap_or_default();
    squeue.args(receipt.trim().split_once(';').map(|(_, name)| format!("--clusters={name}")));
    // A filter from the user's profile would make a live task look as if it had ended.
    for (variable, _) in env::vars_os() {
        if variable.as_encoded_bytes().starts_with(b"SQUEUE_") {
            squeue.env_remove(variable);
        }
    }
    let row = |line: &str| {
        let (task, name, reason) = line.trim().splitn(3, ' ').collect_tuple()?;
        Some((task.parse().ok()?, State { name: name.into(), reason: reason.into() }))
    };
    Ok(answer(&mut squeue, "check that Slurm is up")?.lines().filter_map(row).collect())
}

/// What a command prints. If it refuses, the error has its words and then `fix`.
fn answer(command: &mut Command, fix: &str) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        anyhow!(
            "--slurm: cannot run {program}: {error}; \
             use a login node that has Slurm on PATH, or leave out --slurm"
        )
    })?;
    if !output.status.success() {
        let words = String::from_utf8_lossy(&output.stderr);
        bail!("--slurm: {program} refused: {}; {fix}", words.trim().lines().format("; "));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
