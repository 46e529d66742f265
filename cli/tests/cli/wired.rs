//! `gen` and `cosim` on a fabric. One test needs Verilator on `PATH`, and builds twice.

use crosslane_spec::registers::Register;
use serde_json::{Value, json};

use crate::{Desk, has, stdout};

const TINY: &str = "--preset small --lanes 1 --lids 16 --cycles 3000 --warmup 0";

fn mismatch(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&stdout(&desk.command(arguments).arg("--json").assert().code(1))).unwrap()
}

#[test]
fn an_export_matches_until_one_table_entry_is_wrong() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} --topology mesh:3 --link-delay 2 -o rtl"));
    let check = "cosim --rtl rtl --against verilator --seed 5 --load 0.9";
    let run = desk.json(check);
    assert_eq!((&run["result"], &run["top"]), (&json!("match"), &json!("fabric")));
    assert_eq!((&run["coverage"]["switches"], &run["coverage"]["resets"]), (&json!(3), &json!(1)));
    assert!(run["packets"].as_u64() > Some(100));

    // Only the last switch sends LID 3 to port 1, where its host is.
    let entry = |port| format!("'h1{:06x}{port:02x};", Register::Forwarding.address(&[3]));
    let verilog = desk.read("rtl/crosslane_fabric.v");
    assert_eq!(verilog.matches(&entry(1)).count(), 1);
    desk.write("rtl/crosslane_fabric.v", verilog.replace(&entry(1), &entry(255)));
    let run = mismatch(&desk, check);
    assert_eq!(
        (&run["result"], &run["failure"]["switch"]),
        (&json!("mismatch"), &json!("switch3"))
    );
    has(&desk.read(run["saved"][1].as_str().unwrap()), &["switch3_port1_tx_valid"]);
    desk.command("gen rtl/scenario.toml -o rtl --check").assert().code(1);
    desk.refuses("gen rtl/scenario.toml -o rtl", &["crosslane_fabric.v", "--force"]);
}

#[test]
fn an_export_fixes_the_fabric() {
    let desk = Desk::new();
    desk.text(&format!("gen {TINY} --topology random:5,1,2 --seed 7 -o a"));
    desk.text("gen a/scenario.toml --seed 8 -o b");
    assert_eq!(desk.read("a/crosslane_fabric.v"), desk.read("b/crosslane_fabric.v"));
    desk.refuses("cosim --rtl a --link-delay 2", &["fabric.link_delay", "another value"]);
    desk.refuses("cosim --rtl a --switch switch1", &["--rtl", "--switch"]);
}

#[test]
fn the_datasheet_places_each_host_and_tells_of_a_credit_loop() {
    let desk = Desk::new();
    desk.text("gen --topology ring:6 --lanes 2 -o safe");
    let rows = ["| credit loop | none |", "| 4 | 5 | host5 | 5 | switch5 | 1 |"];
    has(&desk.read("safe/datasheet.md"), &rows);
    // Of these two paths, only the second crosses the ring's dateline.
    has(&desk.read("safe/addresses.csv"), &["\n1,2,2,0,0\n", "\n1,6,6,1,1\n"]);

    let outcome =
        desk.command("gen --topology ring:6 --routing minhop -o unsafe").assert().success();
    has(&String::from_utf8_lossy(&outcome.get_output().stderr), &["warning", "credit loop"]);
    has(&desk.read("unsafe/datasheet.md"), &["it can deadlock"]);
    has(&desk.read("unsafe/addresses.csv"), &["\nany,6,6,3,3\n"]);
}

#[test]
fn a_file_of_mixed_switches_and_links_matches_and_its_names_stay_text() {
    let desk = Desk::new();
    let lines = [
        "switch `endmodule a|b größe",
        "host <b>one</b> größe:5 rate=0.5",
        "host *two* `endmodule",
        "host three größe",
        "link `endmodule a|b delay=12",
        "link a|b größe",
    ];
    desk.write("my racks.topo", lines.join("\r\n"));
    desk.text(&format!("gen {TINY} --topology 'my racks.topo' -o rtl"));
    let rows = [r"| 2 | 3 | \<b\>one\</b\> | 3 | größe | 5 |", r"| \*two\* |", r"| a\|b | 12 |"];
    has(&desk.read("rtl/datasheet.md"), &rows);
    let verilog = desk.read("rtl/crosslane_fabric.v");
    assert!(verilog.is_ascii() && !verilog.contains("`endmodule"));

    std::fs::remove_file(desk.path("my racks.topo")).unwrap();
    desk.text("gen rtl/scenario.toml -o rtl --check");
    let run = desk.json("cosim rtl/scenario.toml --against native");
    assert!(run["result"] == "match" && run["coverage"]["holds"].as_u64() > Some(0), "{run}");
}

#[test]
fn one_switch_stands_in_a_fabric_too_large_to_build() {
    let desk = Desk::new();
    let cosim = format!("cosim {TINY} --topology mesh:12x12 --against native");
    desk.refuses(&cosim, &["720 ports", "--switch"]);
    let run = desk.json(&format!("{cosim} --switch switch66"));
    assert_eq!((&run["result"], &run["coverage"]["switches"]), (&json!("match"), &json!(1)));

    let idle = mismatch(&desk, &format!("{cosim} --switch switch66 --load 0"));
    assert_eq!(idle["failure"]["kind"], "nothing-delivered");
    has(idle["repeat"].as_str().unwrap(), &["--switch=switch66"]);
    desk.refuses(&format!("{cosim} --switch swich66"), &["--switch", "`switch66`"]);
}

#[test]
fn what_hardware_cannot_do_is_refused() {
    let desk = Desk::new();
    desk.refuses("gen -o out --topology tree:33,2", &["fabric.topology", "66 ports", "64"]);
    desk.refuses("gen -o out --topology mesh:32x32", &["too many", "--switch"]);
    desk.refuses("gen -o out --topology ring:4 --set fabric.switch_rate=0.5", &["slow", "switch1"]);
    desk.refuses("gen -o out --topology ring:4 --top link", &["--top", "--topology"]);
    desk.refuses("gen -o out --topology mesh:2 --failed switch1:1", &["unreachable"]);
    desk.refuses("synth -o out --topology ring:4", &["one switch", "gen"]);
    desk.refuses("cosim --switch switch1", &["--switch", "--topology"]);
    assert!(desk.list("").is_empty());
}
