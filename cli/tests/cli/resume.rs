//! `crosslane compare` keeps its finished jobs, and goes on past those that fail.

use std::fs;

use crate::sweeps::{MATRICES, finish, kill, reuse};
use crate::{Desk, PROGRAM, has, refused, stdout};

const STORE: &str = "out/.crosslane-points";
/// Three jobs, since every sweep also runs at load 1.
const QUICK: &str = "compare --ports 3 --load 0,0.6 --cycles 3000 --warmup 100";

fn journals(desk: &Desk) -> Vec<String> {
    let names = if desk.path(STORE).exists() { desk.list(STORE) } else { Vec::new() };
    let journals = names.into_iter().filter(|name| name.ends_with(".journal"));
    journals.map(|name| format!("{STORE}/{name}")).collect()
}

fn records(desk: &Desk) -> u64 {
    journals(desk).iter().map(|journal| desk.read(journal).matches('\n').count() as u64).sum()
}

fn reused(desk: &Desk, flags: &str) -> [u64; 2] {
    reuse(&desk.json(&format!("{QUICK} -o out {flags}")))
}

#[test]
fn a_killed_sweep_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let sweep = "compare --model slots --ports 16 --load 0.1..1:0.1 --seeds 4 --threads 1";
    kill(desk.start(&format!("{sweep} -o out")), || records(&desk) >= 2);
    let kept = records(&desk);
    assert_eq!(reuse(&desk.json(&format!("{sweep} -o out"))), [kept, 40]);
    desk.text(&format!("{sweep} -o fresh"));
    desk.assert_same("out", "fresh");
    assert_eq!((journals(&desk).len(), records(&desk)), (1, 40));
}

#[test]
fn only_the_same_kind_of_job_and_the_same_scenario_are_reused() {
    let desk = Desk::new();
    assert_eq!(reused(&desk, ""), [0, 3]);
    assert_eq!(reused(&desk, "--seed 2"), [0, 3]);
    assert_eq!(reused(&desk, "--load 0,0.3,0.6"), [3, 4]);
    assert_eq!(reused(&desk, "--sustained"), [3, 4]);
    assert_eq!(reused(&desk, "--sustained --load 0,0.3,0.6"), [5, 5]);
    has(&desk.text(&format!("{QUICK} -o out --seed 2,3")), &["reused 2 of 4 points"]);
}

#[test]
fn an_input_file_counts_by_its_contents() {
    let desk = Desk::new();
    desk.write("a.csv", MATRICES[0]);
    assert_eq!(reused(&desk, "--traffic matrix --matrix a.csv"), [0, 3]);
    desk.write("a.csv", MATRICES[1]);
    assert_eq!(reused(&desk, "--traffic matrix --matrix a.csv"), [0, 3]);
    desk.write("b.csv", MATRICES[0]);
    assert_eq!(reused(&desk, "--traffic matrix --matrix b.csv"), [3, 3]);
    desk.text(&format!("{QUICK} -o fresh --traffic matrix --matrix b.csv"));
    desk.assert_same("out", "fresh");
}

#[test]
fn a_copy_of_the_program_reuses_and_another_build_does_not() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} -o out"));
    for (change, phrase) in [("cp \"$0\" copy", "reused 2 of"), ("echo >>copy", "reused 0 of")] {
        let script = format!("{change} && ./copy {QUICK} -o out");
        has(&stdout(&desk.program("sh").args(["-c", &script, PROGRAM]).assert()), &[phrase]);
    }
}

#[test]
fn altered_and_torn_records_are_run_again() {
    let desk = Desk::new();
    desk.text(&format!("{QUICK} -o out"));
    let journal = &journals(&desk)[0];
    let altered = desk.read(journal).replacen("\"cycles\":3000", "\"cycles\":3001", 1);
    desk.write(journal, &altered[..altered.len() - 10]);
    desk.write(&format!("{STORE}/noise.journal"), b"\xff\0 \n\n{}");
    assert_eq!(reused(&desk, ""), [1, 3]);
    desk.text(&format!("{QUICK} -o fresh"));
    desk.assert_same("out", "fresh");
}

#[test]
fn what_a_kill_left_is_cleared_and_the_users_files_are_not() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path(&format!("{STORE}/scratch-x"))).unwrap();
    let (ours, theirs) = (".crosslane-staged-x", ".crosslane-points/notes.txt");
    for name in [ours, theirs, "mine.journal"] {
        desk.write(&format!("out/{name}"), "");
    }
    desk.text(&format!("{QUICK} -o out"));
    let left = [ours, ".crosslane-points/scratch-x", theirs, "mine.journal"];
    assert_eq!(left.map(|name| desk.path("out").join(name).exists()), [false, false, true, true]);
}

#[test]
fn runs_that_share_a_folder_all_keep_their_jobs() {
    let desk = Desk::new();
    let runs = [1, 2, 3, 4].map(|seed| desk.start(&format!("{QUICK} -o out --seed {seed}")));
    for run in runs {
        finish(run, 0);
    }
    assert_eq!(reused(&desk, "--seeds 4"), [12, 12]);
}

#[test]
fn a_failure_is_recorded_and_tried_again_and_so_is_another_tools_work() {
    let desk = Desk::new();
    let sweep = format!("{QUICK} -o out --synth --clock-mhz 900");
    let broken = "echo 'ERROR: no luck'; exit 1";
    desk.wrap("yosys", &format!("[ \"$1\" = -V ] && real -V && exit; {broken}"));
    let run = finish(desk.start(&sweep), 1);
    has(&run["failures"].to_string(), &["yosys failed: ERROR: no luck"]);
    has(&desk.read("out/results.json"), &["no luck"]);

    desk.wrap("yosys", "real \"$@\"");
    let run = finish(desk.start(&sweep), 0);
    assert_eq!(reuse(&run), [3, 4]);
    let fmax = run["capacity"][0]["fmax_mhz"].as_f64().unwrap();
    assert!((50.0..900.0).contains(&fmax), "{fmax}");
    assert_eq!(reuse(&finish(desk.start(&sweep), 0)), [4, 4]);

    desk.wrap("yosys", &format!("[ \"$1\" = -V ] && echo Yosys 99 && exit; {broken}"));
    assert_eq!(reuse(&finish(desk.start(&sweep), 1)), [3, 4]);
}

#[test]
fn what_cannot_work_is_refused_before_any_job() {
    let desk = Desk::new();
    for (flags, phrases) in [
        ("--memory 1MB", ["at 3 ports may need", "allow more with --memory"]),
        ("--memory 1MB --slurm", ["at 3 ports may need", "allow more with --memory"]),
        ("--memory 4000", ["--memory", "8GiB"]),
        ("--synth", ["not on PATH", "nextpnr-ecp5, yosys"]),
        ("--slurm", ["cannot run sbatch", "leave out --slurm"]),
        ("--slurm --sbatch \"-p 'short\"", ["--sbatch", "closing quote"]),
        ("--sbatch --time=5", ["required", "--slurm"]),
    ] {
        let mut command = desk.command(&format!("{QUICK} -o out {flags}"));
        refused(command.env("PATH", desk.path("")), &phrases);
    }
    assert_eq!(desk.list(STORE), ["lock"]);
}
