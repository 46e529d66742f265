//! `crosslane gen`.

use serde_json::json;

use crate::{Desk, has, repository, stdout};

const SMALL: &str = "gen --preset small";

#[test]
fn the_committed_exports_are_fresh() {
    for preset in ["small", "default"] {
        let mut check = Desk::new().command(&format!("gen --preset {preset} --check"));
        check.current_dir(repository("")).args(["-o", &format!("rtl/{preset}")]).assert().success();
    }
}

#[test]
fn an_export_follows_from_its_own_scenario_wherever_it_is() {
    let desk = Desk::new();
    let files = &desk.json(&format!("{SMALL} --ports 3 --prefix mine -o a"))["files"];
    assert!(files.as_array().unwrap().contains(&json!("a/mine_switch.v")));
    has(&desk.read("a/mine_switch.v"), &["module mine_switch"]);
    desk.text("gen a/scenario.toml -o b/deeper");
    assert_eq!(desk.read("a/.crosslane-manifest"), desk.read("b/deeper/.crosslane-manifest"));
}

#[test]
fn check_finds_missing_and_changed_files_and_writes_nothing() {
    let desk = Desk::new();
    let stale =
        |flags| stdout(&desk.command(&format!("{SMALL} -o out --check {flags}")).assert().code(1));
    has(&stale(""), &["stale", "crosslane_switch.v"]);
    assert!(desk.list("").is_empty());

    desk.text(&format!("{SMALL} -o out"));
    has(&stale("--ports 5"), &["crosslane_switch.v", "scenario.toml"]);
    assert_eq!(desk.json(&format!("{SMALL} -o out --check"))["result"], "fresh");
}

#[test]
fn edited_verilog_is_replaced_only_by_force() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL} -o out"));
    desk.text(&format!("{SMALL} -o out --ports 3"));
    desk.write("out/crosslane_switch.v", "// mine");
    desk.refuses(&format!("{SMALL} -o out"), &["crosslane_switch.v", "edited", "--force"]);
    assert_eq!(desk.read("out/crosslane_switch.v"), "// mine");
    has(&desk.read("out/scenario.toml"), &["ports = 3"]);

    desk.text(&format!("{SMALL} -o out --force"));
    desk.text(&format!("{SMALL} -o out --check"));
}

#[test]
fn only_what_can_be_built_is_exported() {
    let desk = Desk::new();
    desk.refuses("gen -o out --ports 65", &["switch.ports", "2 to 64"]);
    desk.refuses("gen -o out --model slots", &["run.model", "no hardware"]);
}
