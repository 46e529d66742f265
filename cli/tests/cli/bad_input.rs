//! Bad input gets exit status 2, a message with setting, cause and fix, and no output.

use crate::Desk;

const COMMANDS: [&str; 4] = ["gen -o out", "cosim", "sim", "compare -o out"];

#[test]
fn every_command_refuses_bad_settings() {
    let desk = Desk::new();
    for command in COMMANDS {
        for (flags, phrases) in [
            ("--lanes 16", ["switch.lanes", "out of range", "1 to 15"]),
            ("--load -0.5", ["traffic.load", "out of range", "0 to 1"]),
            ("--mtu 4096 --buffer 4096", ["switch.buffer", "MTU 4096", "at least 4222"]),
            ("--set switch.prots=4", ["switch.prots", "no such key", "switch.ports"]),
            ("--set switch.ports", ["--set", "invalid", "KEY=VALUE"]),
            ("--arbiter magic", ["switch.arbiter", "`magic` is unknown", "islip, pim"]),
            ("--arbiter serena", ["switch.arbiter", "only in the slot model", "--model slots"]),
            ("--traffic rush", ["traffic.pattern", "`rush` is unknown", "uniform, bursty"]),
            ("--preset tiny", ["preset", "`tiny` is unknown", "small, default"]),
            ("--cycles 100,000", ["run.cycles", "commas", "100_000"]),
            ("--threads 0", ["--threads", "invalid", "zero"]),
        ] {
            desk.refuses(&format!("{command} {flags}"), &phrases);
        }
    }
    assert!(desk.list("").is_empty());
}

#[test]
fn every_command_refuses_bad_files() {
    let desk = Desk::new();
    desk.write("typo.toml", "[traffic]\nlaod = 0.5");
    desk.write("broken.toml", "[switch]\n\nports =");
    desk.write("binary.toml", [0xFF, 0xFE, 0]);
    for command in COMMANDS {
        desk.refuses(&format!("{command} typo.toml"), &["typo.toml:2", "traffic.load"]);
        desk.refuses(&format!("{command} broken.toml"), &["broken.toml:3", "not valid TOML"]);
        desk.refuses(&format!("{command} binary.toml"), &["binary.toml", "UTF-8"]);
        desk.refuses(&format!("{command} absent.toml"), &["cannot read", "absent.toml"]);
    }
}

#[test]
fn only_compare_takes_lists() {
    let desk = Desk::new();
    for command in COMMANDS.iter().filter(|command| !command.starts_with("compare")) {
        desk.refuses(&format!("{command} --ports 4,8"), &["switch.ports", "crosslane compare"]);
    }
}

#[test]
fn an_unwritable_folder_is_found_before_any_long_run() {
    let desk = Desk::new();
    desk.write("file", "");
    for command in ["gen", "cosim", "compare"] {
        for folder in ["file", "file/out"] {
            let arguments = format!("{command} --cycles 1e12 -o {folder}");
            desk.refuses(&arguments, &["-o", folder, "a directory", "choose a folder"]);
        }
    }
}
