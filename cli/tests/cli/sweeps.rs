//! What the tests of resuming and of Slurm share.

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

use crate::{Desk, PROGRAM};

/// Rates for three ports, and others.
pub const MATRICES: [&str; 2] = ["0,1,3\n2,0,1\n1,1,0\n", "0,3,1\n2,0,1\n1,1,0\n"];

impl Desk {
    /// Starts `crosslane`, with the desk's own tools first on PATH.
    pub fn start(&self, arguments: &str) -> Child {
        let path = format!("{}:{}", self.path("").display(), env::var("PATH").unwrap());
        let mut command = Command::new(PROGRAM);
        command.args(shell_words::split(arguments).unwrap()).arg("--json");
        command.current_dir(self.path("")).env("PATH", path).stdout(Stdio::piped());
        command.stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Puts a script in place of a tool. `real` in it runs the tool itself.
    pub fn wrap(&self, tool: &str, script: &str) {
        let real = format!("real() {{ PATH=${{PATH#*:}} {tool} \"$@\"; }}");
        self.write(tool, format!("#!/bin/sh\n{real}\n{script}\n"));
        fs::set_permissions(self.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Checks that two sweeps wrote the same files, byte for byte: a manifest has their hashes.
    #[track_caller]
    pub fn assert_same(&self, one: &str, other: &str) {
        for name in ["results.json", ".crosslane-manifest"] {
            assert_eq!(self.read(&format!("{one}/{name}")), self.read(&format!("{other}/{name}")));
        }
    }
}

/// Waits for a run that is to end with this exit `status`, and to say nothing on standard error.
#[track_caller]
pub fn finish(run: Child, status: i32) -> Value {
    let output = run.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", run["failures"]);
    run
}

/// Sends SIGKILL to a run, once `is_time` holds.
#[track_caller]
pub fn kill(mut run: Child, is_time: impl Fn() -> bool) {
    wait_until(is_time);
    run.kill().unwrap();
    assert_eq!(run.wait().unwrap().code(), None, "it had already ended");
}

/// The jobs that a sweep reused, and all its jobs.
pub fn reuse(run: &Value) -> [u64; 2] {
    ["reused", "total"].map(|count| run["jobs"][count].as_u64().unwrap())
}

#[track_caller]
pub fn wait_until(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}
