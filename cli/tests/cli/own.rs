//! A user's Verilog arbiter, and the arbiter alone. `examples/my-arbiter` tests one in Rust.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, has, repository, stdout};

/// Every test uses one size, so that they share Verilator's builds.
const SIZE: &str = "--ports 3 --lanes 2 --mtu 256 --lids 8 --load 0.9 --cycles 4000 --warmup 0";
const PORTS: &str = "input clock, reset, valid,
    input [PORTS*PORTS-1:0] request,
    output [PORTS*PORTS-1:0] grant";

/// A desk with the example's Verilog, which is DRRM.
fn with_example() -> Desk {
    let desk = Desk::new();
    desk.write("mine.v", fs::read(repository("examples/my-arbiter/mine.v")).unwrap());
    desk
}

fn module(ports: &str, body: &str) -> String {
    format!("module m #(parameter PORTS = 4) (\n    {ports});\n    {body}\nendmodule\n")
}

/// The failure that a command finds.
fn failure(desk: &Desk, arguments: &str) -> Value {
    let printed = stdout(&desk.command(&format!("{arguments} --json")).assert().code(1));
    serde_json::from_str::<Value>(&printed).unwrap()["failure"].take()
}

#[test]
fn verilog_gives_the_figures_of_the_arbiter_that_it_is() {
    let desk = with_example();
    for model in ["slots", "switch --lanes 1"] {
        let [own, built_in] = ["verilog:mine.v", "drrm"]
            .map(|arbiter| desk.json(&format!("sim {SIZE} --model {model} --arbiter {arbiter}")));
        assert_eq!(own["latency"], built_in["latency"]);
        assert_eq!(own["delivered"], built_in["delivered"]);
    }
    let sweep = |threads| {
        let flags = format!("--arbiter verilog:mine.v --seed 1..8:1 --threads {threads}");
        desk.text(&format!("compare {SIZE} {flags} -o {threads}"));
        desk.read(&format!("{threads}/results.csv"))
    };
    assert_eq!(sweep(1), sweep(4));
}

#[test]
fn verilog_is_checked_against_a_built_in_arbiter() {
    let desk = with_example();
    desk.text(&format!("sim {SIZE} --arbiter drrm --arbiter-rtl mine.v"));
    let found =
        failure(&desk, &format!("sim {SIZE} --model slots --arbiter islip:4 --arbiter-rtl mine.v"));
    assert_eq!((&found["kind"], &found["model"]), (&json!("different-match"), &json!("islip:4")));
    assert_ne!(found["expected"], found["matched"]);

    desk.refuses("sim --arbiter ilqf --arbiter-rtl mine.v", &["`ilqf:1`", "lengths"]);
    desk.refuses("sim --arbiter verilog:mine.v --arbiter-rtl mine.v", &["Verilog itself"]);
    desk.refuses("compare -o out --arbiter drrm,islip --arbiter-rtl mine.v", &["verilog:FILE"]);
    desk.refuses("sim --arbiter verilog:mine.v --ports 65", &["at most 64"]);
    desk.refuses("cosim --arbiter verilog:mine.v --against native", &["`native`", "mine.v"]);
}

#[test]
fn an_export_holds_the_verilog_however_it_was_saved_and_wherever_it_goes() {
    let desk = with_example();
    let source = desk.read("mine.v").replace("above", "priority").replace('\n', "\r\n");
    let preamble = b"\xef\xbb\xbf// caf\xe9\r\n`timescale 1ns/1ps\r\n`default_nettype none\r\n";
    desk.write("my arbiter.v", [preamble, source.as_bytes()].concat());
    let export = format!("gen {SIZE} --arbiter 'verilog:my arbiter.v'");
    desk.text(&format!("{export} -o rtl"));
    desk.text(&format!("{export} -o rtl --check"));

    fs::rename(desk.path("rtl"), desk.path("moved")).unwrap();
    fs::rename(desk.path("my arbiter.v"), desk.path("renamed.v")).unwrap();
    desk.text("gen moved/scenario.toml -o moved --check");
    let outcome = desk.json("cosim --rtl moved --arbiter verilog:renamed.v");
    assert_eq!((&outcome["result"], &outcome["against"]), (&json!("match"), &json!(["verilator"])));
    desk.refuses(
        "cosim --rtl moved --arbiter verilog:mine.v",
        &["switch.arbiter", "another value"],
    );
}

#[test]
fn an_illegal_match_is_a_finding_of_every_command() {
    let desk = Desk::new();
    let greedy = "assign grant = request;\n    always @(posedge clock) if (&request) $finish;";
    desk.write("greedy.v", module(PORTS, greedy));
    let flags = format!("{SIZE} --arbiter verilog:greedy.v");
    for command in ["sim", "sim --model slots", "cosim --top arbiter -o saved"] {
        let found = failure(&desk, &format!("{command} {flags}"));
        assert_eq!(found["kind"], "illegal-match", "{command}");
        assert!(found["cycle"].is_u64() && found["requests"] == found["matched"], "{found}");
    }
    assert_eq!(desk.read("saved/inputs/greedy.v"), desk.read("greedy.v"));
    for command in ["sim", "compare -o out"] {
        let outcome = desk.command(&format!("{command} {flags}")).assert().code(1);
        let text = stdout(&outcome) + &String::from_utf8_lossy(&outcome.get_output().stderr);
        has(&text, &["cycle ", "`greedy.v`", "matched twice", "requests", "counted from 0"]);
    }
}

#[test]
fn flawed_verilog_is_refused_with_its_file_and_line() {
    let desk = Desk::new();
    let edited = |from, to| module(&PORTS.replace(from, to), "");
    for (source, phrases) in [
        (module(PORTS, "assign grant = ;"), ["my.v:5:", "syntax error"]),
        (edited("valid", "strobe"), ["my.v:1:", "no input `valid`"]),
        (edited("output", "input"), ["my.v:4:", "no output `grant`"]),
        (edited("PORTS*PORTS-1:0] r", "PORTS*PORTS:0] r"), ["my.v:3:", "is 65 bits wide"]),
        (edited("valid", "valid, enable"), ["my.v:2:", "input `enable`"]),
        (module(PORTS, "").replace("PORTS", "N"), ["my.v:1:", "no parameter `PORTS`"]),
    ] {
        desk.write("my.v", source);
        for command in ["sim", "gen -o out"] {
            desk.refuses(&format!("{command} --arbiter verilog:my.v"), &phrases);
        }
    }
    desk.write("my.v", module(PORTS, "").replace("module m", "module crosslane_scheduler"));
    desk.refuses("gen -o out --arbiter verilog:my.v", &["my.v:1:", "`crosslane_scheduler`"]);
    assert_eq!(desk.list(""), ["my.v"]);
}

#[test]
fn where_there_is_no_switch_the_arbiter_is_taken_alone() {
    let desk = Desk::new();
    for flags in ["--arbiter sw-qps", "--model slots"] {
        let cosim = format!("cosim {SIZE} {flags} --against native");
        has(&desk.text(&format!("{cosim} --wave run.vcd")), &["match", "the arbiter alone"]);
        has(&desk.read("run.vcd"), &["request_2", "grant_0"]);
        desk.refuses(&format!("{cosim} --top switch"), &["--top arbiter"]);
        desk.refuses(&format!("gen {flags} -o out"), &["--top arbiter"]);
        desk.text(&format!("gen {SIZE} {flags} -o out --top arbiter"));
        has(&desk.read("out/crosslane_arbiter.v"), &["module crosslane_arbiter ("]);
    }
    desk.refuses("cosim --model slots --arbiter max-size", &["only in the slot model"]);
    desk.refuses("synth -o out --board hx8k --top arbiter", &["whole switch"]);
}

#[test]
fn synth_measures_the_arbiter_alone_without_its_harness() {
    let desk = with_example();
    let found = desk
        .json(&format!("synth {SIZE} --arbiter verilog:mine.v --top arbiter --no-route -o out"));
    let blocks = found["blocks"].as_array().unwrap();
    let matcher = blocks.iter().find(|block| block["block"] == "matcher").unwrap();
    // Nine requests, nine grants and `valid`; six pointers, whose lowest bits are always 0.
    assert_eq!(matcher["ffs"], 9 + 9 + 1 + 6 * 2);
    // Each port's grant is folded in two LUTs at most.
    assert!(found["harness"]["luts"].as_u64().unwrap() <= 6, "{found}");
    assert_eq!(desk.read("out/inputs/mine.v"), desk.read("mine.v"));
}
