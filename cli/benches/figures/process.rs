//! Running a program, and what it cost.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_seconds: f64,
    pub user_seconds: f64,
    pub peak_megabytes: f64,
}

pub struct Finished {
    pub status: ExitStatus,
    pub output: String,
    pub cost: Cost,
}

/// Runs `command` in an empty folder, which is removed with whatever it wrote.
pub fn run(command: &mut Command) -> Result<Finished> {
    watch(command, None)
}

/// The same, but stops it once it has printed a line that holds `last_words`.
pub fn run_until(command: &mut Command, last_words: &str) -> Result<Finished> {
    watch(command, Some(last_words))
}

fn watch(command: &mut Command, last_words: Option<&str>) -> Result<Finished> {
    let (folder, mut output) = (tempfile::tempdir()?, String::new());
    command.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::piped());
    let start = Instant::now();
    let child = command.spawn();
    let mut child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    for line in BufReader::new(child.stdout.take().expect("it is piped")).lines() {
        let line = line? + "\n";
        output += &line;
        if last_words.is_some_and(|words| line.contains(words)) {
            child.kill()?;
            break;
        }
    }
    let used = child.wait4()?;
    let cost = Cost {
        wall_seconds: start.elapsed().as_secs_f64(),
        user_seconds: used.rusage.utime.as_secs_f64(),
        peak_megabytes: used.rusage.maxrss as f64 / 1e6,
    };
    Ok(Finished { status: used.status, output, cost })
}

/// A finished run of `crosslane`.
pub struct Crosslane {
    pub json: Value,
    pub cost: Cost,
}

impl Crosslane {
    pub fn run(arguments: &str) -> Result<Self> {
        Self::ending_with(&[0], arguments)
    }

    /// Missed timing is a figure like any other.
    pub fn run_faulty_or_not(arguments: &str) -> Result<Self> {
        Self::ending_with(&[0, 1], arguments)
    }

    fn ending_with(codes: &[i32], arguments: &str) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crosslane"));
        let Finished { status, output, cost } =
            run(command.args(shell_words::split(arguments)?).arg("--json"))?;
        let expected = status.code().is_some_and(|code| codes.contains(&code));
        ensure!(expected, "`crosslane {arguments}` ended with {status}");
        Ok(Self { json: serde_json::from_str(&output)?, cost })
    }

    /// The number at a JSON pointer, such as `/latency/mean`.
    pub fn number(&self, pointer: &str) -> Result<f64> {
        number(&self.json, pointer)
    }

    /// That number in each point of a sweep.
    pub fn of_each_point(&self, pointer: &str) -> Result<Vec<f64>> {
        let points = self.json["points"].as_array().context("the output has no points")?;
        points.iter().map(|point| number(point, pointer)).collect()
    }
}

fn number(json: &Value, pointer: &str) -> Result<f64> {
    let number = json.pointer(pointer).and_then(Value::as_f64);
    number.with_context(|| format!("the output has no number at {pointer}"))
}
