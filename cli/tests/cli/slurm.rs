//! `crosslane compare --slurm`, against the one-node Slurm that `make test-slurm` starts.

use std::{env, fs};

use itertools::Itertools;

use crate::sweeps::{MATRICES, finish, kill, reuse, wait_until};
use crate::{Desk, has, repository, stdout};

/// Twelve jobs.
const SWEEP: &str =
    "compare --ports 3 --traffic matrix --matrix rates.csv --load 0.4,0.7,1 --seeds 4";

fn desk() -> Desk {
    assert!(env::var_os("CROSSLANE_TEST_SLURM").is_some(), "these must not reach a real cluster");
    let desk = Desk::new();
    desk.write("rates.csv", MATRICES[0]);
    desk
}

/// What a shell command prints. `$array` is the number of the array in `out`.
fn shell(desk: &Desk, command: &str) -> String {
    let script = format!("array=$(cat out/.crosslane-points/*/receipt); {command}");
    stdout(&desk.program("sh").args(["-c", &script]).assert().success())
}

/// Submits three tasks that do not start, and is killed.
fn abandon_a_held_array(desk: &Desk) {
    let run = desk.start(&format!("{SWEEP} -o out --slurm --slurm-tasks 3 --sbatch=--hold"));
    kill(run, || !shell(desk, "echo $array").trim().is_empty());
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn every_kind_of_job_gives_a_local_runs_bytes_in_any_folder() {
    let desk = desk();
    let sweep = format!("{SWEEP} --arbiter islip:2,pim --sustained --synth");
    let folder = r#"it's "100%" %j $HOME `x` \a"#;
    let slurm = format!("{sweep} -o {} --slurm --slurm-tasks 5", shell_words::quote(folder));
    assert_eq!(reuse(&desk.json(&format!("{slurm} --sbatch '-p main -t 10'"))), [0, 34]);
    desk.text(&format!("{sweep} -o local"));
    desk.assert_same(folder, "local");

    assert_eq!(desk.list(&format!("{folder}/.crosslane-points")).len(), 2);
    assert_eq!(reuse(&desk.json(&format!("{slurm} --sbatch '-p none'"))), [34, 34]);
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn verilog_arbiters_run_and_fail_as_they_do_locally() {
    let desk = desk();
    let sound = fs::read_to_string(repository("examples/my-arbiter/mine.v")).unwrap();
    desk.write("greedy.v", sound.replace("= taken[q*PORTS+p]", "= askers[q*PORTS+p]"));
    desk.write("sound.v", sound);
    let sweep = format!("{SWEEP} --cycles 5000 --arbiter verilog:sound.v,verilog:greedy.v --synth");
    for place in ["-o local", "-o out --slurm"] {
        let text = stdout(&desk.command(&format!("{sweep} {place}")).assert().code(1));
        let failures = text.lines().filter(|line| line.starts_with("failed")).collect_vec();
        assert!(failures.iter().all(|failure| failure.contains("greedy.v")), "{text}");
        has(failures[0], &["cycle"]);
    }
    desk.assert_same("out", "local");
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn an_array_outlives_its_run_and_never_sees_later_edits() {
    let desk = desk();
    desk.text(&format!("{SWEEP} -o local"));
    abandon_a_held_array(&desk);
    desk.write("rates.csv", MATRICES[1]);
    // This run tidies the folder, and must leave the array's part alone.
    desk.text(&format!("{SWEEP} -o out"));
    shell(&desk, "scontrol release $array");
    wait_until(|| shell(&desk, "squeue --noheader --jobs=$array; sleep 1").is_empty());

    desk.write("rates.csv", MATRICES[0]);
    assert_eq!(reuse(&desk.json(&format!("{SWEEP} -o out"))), [12, 12]);
    desk.assert_same("out", "local");
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn a_rerun_waits_for_the_array_and_the_next_submits_only_what_was_cancelled() {
    let desk = desk();
    abandon_a_held_array(&desk);
    desk.wrap("squeue", "real \"$@\" && touch asked");
    // sbatch would refuse this run's own array.
    let run = desk.start(&format!("{SWEEP} -o out --slurm --sbatch '-p none'"));
    wait_until(|| desk.path("asked").exists());
    shell(&desk, "scancel ${array}_1 && scontrol release $array");
    has(&finish(run, 1)["failures"].to_string(), &["Slurm task ended", "never started"]);

    assert_eq!(reuse(&desk.json(&format!("{SWEEP} -o out --slurm --threads 1"))), [8, 12]);
    desk.text(&format!("{SWEEP} -o local"));
    desk.assert_same("out", "local");
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn a_task_that_is_stopped_fails_its_points_alone() {
    let desk = desk();
    let run = desk.start("compare -o out --load 1 --cycles 1000,1e12 --slurm --slurm-tasks 2");
    wait_until(|| !shell(&desk, "test -z $array || find out -name 0.log").is_empty());
    shell(&desk, "scancel ${array}_0");
    let run = finish(run, 1);
    assert_eq!(run["points"][0]["cycles"], 1000);
    assert_eq!(run["points"][1]["error"], "its Slurm task ended as CANCELLED");
}

#[test]
#[ignore = "needs `make test-slurm`"]
fn a_refusal_gives_slurms_words_and_leaves_nothing() {
    let desk = desk();
    for (flags, phrases) in [
        ("--sbatch '-p none'", ["invalid partition", "--sbatch"]),
        ("--sbatch --mem=1T", ["Memory specification", "--sbatch"]),
        ("--sbatch --test-only", ["no job number", "--test-only"]),
        ("--seeds 10 --slurm-tasks 30", ["Invalid job array", "--slurm-tasks"]),
    ] {
        desk.refuses(&format!("{SWEEP} -o out --slurm {flags}"), &phrases);
    }
    assert_eq!(desk.list("out/.crosslane-points"), ["lock"]);
}
