//! `--opensm-conf`, between the scenario file and the flags.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, has, repository, stdout};

/// A desk with the example on it.
fn desk() -> Desk {
    let desk = Desk::new();
    fs::copy(repository("examples/opensm.conf"), desk.path("sm.conf")).unwrap();
    desk
}

/// A command's result, and what it says of the file.
fn run(desk: &Desk, arguments: &str) -> (Value, String) {
    let mut command = desk.command(&format!("{arguments} --opensm-conf sm.conf --json"));
    let outcome = command.assert().success();
    let account = String::from_utf8_lossy(&outcome.get_output().stderr).into();
    (serde_json::from_str(&stdout(&outcome)).unwrap(), account)
}

#[test]
fn it_replaces_the_scenario_yields_to_flags_and_says_so() {
    let desk = desk();
    desk.write("my.toml", "[lanes]\nhigh_limit = 9\nlifetime = 5");
    let (run, account) = run(&desk, "sim my.toml --set lanes.high=2:1 --cycles 100");
    let lanes = &run["scenario"]["lanes"];
    assert_eq!([&lanes["high_limit"], &lanes["lifetime"]], [2, 5]);
    assert_eq!(lanes["high"], json!(["2:1"]));
    assert_eq!(lanes["low"], json!(["1:40", "2:20", "3:10"]));
    let phrases = [
        "applied lanes.low = [1:40,2:20,3:10] (qos_vlarb_low, line 8)",
        "left out qos_vlarb_high, line 7: a later setting replaces lanes.high",
        "left out qos_ca_vlarb_low, line 13: it is for adapters",
    ];
    has(&account, &phrases);
}

#[test]
fn an_export_holds_the_values_and_needs_the_file_no_more() {
    let desk = desk();
    run(&desk, "gen -o out --ports 2 --lanes 2");
    fs::remove_file(desk.path("sm.conf")).unwrap();
    let lanes = &desk.json("sim out/scenario.toml --cycles 100")["scenario"]["lanes"];
    assert_eq!(lanes["low"], json!(["1:40", "0:20", "1:10"]));
    desk.refuses("sim --opensm-conf sm.conf", &["--opensm-conf", "cannot read sm.conf"]);
}

#[test]
fn what_a_top_or_model_has_no_use_for_is_left_out() {
    let desk = desk();
    let (_, account) = run(&desk, "gen -o out --top link");
    has(&account, &["--top link has no use for lanes.low"]);
    let (_, account) = run(&desk, "sim --model slots --cycles 100");
    has(&account, &["the slot model has no lanes"]);
    assert!(!account.contains("applied"), "{account}");
    let (_, account) =
        run(&desk, "gen -o system --top system --ports 2 --set lanes.sl_to_lane=auto");
    has(&account, &["folded onto 1 lane"]);
}
