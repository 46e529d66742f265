//! The program has the arbiter `mine`, and `mine.v` acts as it does.

use std::path::Path;
use std::process::Command;

/// What the program prints, which must end with this exit `status`.
fn run(status: i32, arguments: &str) -> String {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let output = Command::new(env!("CARGO_BIN_EXE_my-arbiter"))
        .args(arguments.split(' '))
        .env("CROSSLANE_CACHE", scratch.join("cache"))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

#[test]
fn it_runs_in_both_models_and_is_in_the_help() {
    for model in ["switch", "slots"] {
        assert!(run(0, &format!("sim --arbiter mine --model {model}")).contains("steady"));
    }
    assert!(run(0, "compare --help").contains("adds: mine"));
}

#[test]
fn the_verilog_acts_as_it_does() {
    let both = "--arbiter mine --arbiter-rtl mine.v --ports 3 --load 0.9 --cycles 5000";
    assert!(run(0, &format!("sim --model slots {both}")).contains("accepted"));
    assert!(run(0, &format!("cosim --top arbiter {both}")).contains("match"));
}

#[test]
fn without_the_verilog_it_has_no_hardware() {
    assert!(run(2, "cosim --arbiter mine").contains("--arbiter-rtl"));
}
