//! `crosslane cosim`. These tests need Verilator on `PATH`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Desk, has, refused, stdout};

const TINY: &str = "--preset small --ports 2 --lanes 1 --cycles 3000 --warmup 0";

#[test]
fn all_three_forms_match() {
    let desk = Desk::new();
    let run = desk.json(&format!("cosim {TINY}"));
    assert_eq!(run["result"], "match");
    assert_eq!(run["against"], json!(["native", "verilator"]));
    assert!(run["packets"].as_u64() > Some(0));
    assert!(desk.list("").is_empty());
}

#[test]
fn an_exported_link_matches() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} --top link -o rtl"));
    has(&desk.read("rtl/datasheet.md"), &["crosslane_link", "phy_tx_ready", "BAD_CRC"]);
    let run = desk.json("cosim --rtl rtl --against verilator");
    assert_eq!((&run["result"], &run["top"]), (&json!("match"), &json!("link")));
    assert!(run["packets"].as_u64() > Some(0) && run["coverage"]["flow_words"].as_u64() > Some(0));
    desk.refuses("synth -o out --board hx8k --top link", &["whole switch", "link"]);
}

#[test]
fn the_mapped_netlist_matches_and_is_cached() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} -o rtl"));
    let check = |arguments: &str| {
        let mut command = desk.command(&format!("cosim --against netlist {arguments} --json"));
        let outcome = command.env("CROSSLANE_CACHE", "cache").assert().success();
        let run: Value = serde_json::from_str(&stdout(&outcome)).unwrap();
        assert_eq!((&run["result"], &run["against"]), (&json!("match"), &json!(["netlist"])));
        assert!(run["packets"].as_u64() > Some(0));
        desk.path("cache").metadata().unwrap().modified().unwrap()
    };
    assert_eq!(check(TINY), check("--rtl rtl --seed 2"));
    let netlist = desk.list("cache").into_iter().find(|name| name.ends_with(".v")).unwrap();
    has(&desk.read(&format!("cache/{netlist}")), &["  SB_RAM40_4K #(", "  SB_LUT4 #("]);
}

#[test]
fn damaged_verilog_fails_with_a_command_that_repeats_it() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} -o 'my rtl'"));
    let check = "cosim --rtl 'my rtl' --against verilator --seed 5 --load 0.9";
    assert_eq!(desk.json(check)["result"], "match");

    let verilog = desk.read("my rtl/crosslane_switch.v");
    desk.write("my rtl/crosslane_switch.v", damage(&verilog));
    let text = stdout(&desk.command(check).assert().code(1));
    let run: Value =
        serde_json::from_str(&stdout(&desk.command(check).arg("--json").assert().code(1))).unwrap();
    assert_eq!(run["result"], "mismatch");
    let failure = &run["failure"];
    assert_eq!(failure["pin"], "tx_last");
    let repeat = run["repeat"].as_str().unwrap();
    has(&text, &[&format!("cycle {}", failure["cycle"]), "tx_last", "expected", repeat]);
    has(&desk.read(run["saved"][1].as_str().unwrap()), &["$enddefinitions"]);

    let elsewhere = Desk::new();
    let again = elsewhere.program("sh").args(["-c", &format!("{repeat} --json")]).assert().code(1);
    let again: Value = serde_json::from_str(&stdout(&again)).unwrap();
    assert_eq!((&again["failure"], &again["scenario"]), (failure, &run["scenario"]));
}

/// Crosses the two ports' `tx_last` wires.
fn damage(verilog: &str) -> String {
    let (first, second) = ("(tx_last[0])", "(tx_last[1])");
    has(verilog, &[first, second]);
    verilog.split(first).map(|part| part.replace(second, first)).join(second)
}

#[test]
fn a_run_that_delivers_nothing_fails_and_earlier_failures_are_kept() {
    let desk = Desk::new();
    for flags in ["--seed 1", "--seed 2", "-o chosen"] {
        desk.command(&format!("cosim {TINY} --against native --load 0 {flags}")).assert().code(1);
    }
    assert_eq!(desk.list("crosslane-failures").len(), 2);
    has(&desk.read("chosen/scenario.toml"), &["load = 0.0"]);
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_reported() {
    let desk = Desk::new();
    desk.write("crosslane-failures", "");
    let arguments = format!("cosim {TINY} --against native --load 0");
    has(&stdout(&desk.command(&arguments).assert().code(1)), &["mismatch", &arguments]);
}

#[test]
fn an_export_fixes_the_switch() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} -o rtl"));
    desk.refuses("cosim --rtl rtl --ports 3", &["switch.ports", "another value", "gen"]);
    desk.refuses("cosim --rtl rtl --preset default", &["switch.ports", "another value"]);
    desk.refuses("cosim --rtl rtl --against native", &["--rtl", "add verilator"]);
    desk.refuses("cosim --rtl absent", &["absent/scenario.toml", "--rtl"]);
}

#[test]
fn a_waveform_replaces_only_a_waveform() {
    let desk = Desk::new();
    let wave = |file| format!("cosim {TINY} --against native --wave {file}");
    desk.text(&wave("run.vcd"));
    has(&desk.text(&wave("run.vcd")), &["match"]);
    has(&desk.read("run.vcd"), &["$enddefinitions"]);

    desk.write("notes.txt", "mine");
    desk.refuses(&wave("notes.txt"), &["--wave", "not a VCD file"]);
    desk.refuses(&wave("absent/run.vcd"), &["--wave", "cannot write"]);
    assert_eq!(desk.read("notes.txt"), "mine");
    assert_eq!(desk.list(""), ["notes.txt", "run.vcd"]);
}

#[test]
fn only_verilator_runs_need_verilator() {
    let desk = Desk::new();
    let bare = |flags| {
        let mut command = desk.command(&format!("cosim {TINY} {flags}"));
        command.env_clear().env("PATH", desk.path("")).env("CROSSLANE_CACHE", desk.path("cache"));
        command
    };
    refused(&mut bare(""), &["erilator", "PATH"]);
    bare("--against native").assert().success();
}
