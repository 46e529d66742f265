//! `crosslane sim`, and through it the layers of a scenario.

use std::{io, process};

use serde_json::json;

use crate::{Desk, PROGRAM, has};

#[test]
fn a_light_load_is_carried() {
    let desk = Desk::new();
    has(&desk.text("sim --load 0.3"), &["steady", "Gbit/s", "p99.9", "0 dropped"]);
    has(&desk.text("sim --load 0.3"), &["longest wait", "fairness", "forced matches"]);
    let run = desk.json("sim --load 0.3");
    assert_eq!(run["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(run["status"], "steady");
    assert!((run["accepted"].as_f64().unwrap() - 0.3).abs() < 0.02);
    assert!(run["latency"]["mean"].as_f64() > run["switch_latency"]["mean"].as_f64());
}

#[test]
fn each_lane_has_its_part() {
    let desk = Desk::new();
    let run = desk.json("sim --lanes 3 --load 0.6");
    let parts = |path| {
        let lanes = run["lanes"].as_array().unwrap().iter();
        lanes.map(move |lane| lane.pointer(path).unwrap().as_f64().unwrap())
    };
    assert!(parts("/accepted").all(|part| (part - 0.2).abs() < 0.01));
    assert!((parts("/accepted").sum::<f64>() - run["accepted"].as_f64().unwrap()).abs() < 1e-12);
    assert_eq!(parts("/latency/max").reduce(f64::max), run["latency"]["max"].as_f64());
    let table = desk.text("sim --lanes 3 --load 0.6");
    let last: Vec<_> = table.lines().last().unwrap().split_whitespace().collect();
    let accepted = format!("{:.3}", parts("/accepted").next_back().unwrap());
    assert_eq!((last[0], last[2]), ("2", &*accepted));

    let run = desk.json("sim --lanes 1");
    assert_eq!(run["lanes"][0]["latency"], run["latency"]);
    assert_eq!(desk.json("sim --traffic incast")["lanes"][3]["latency"], json!(null));
    assert_eq!(desk.json("sim --model slots")["lanes"], json!([]));
}

#[test]
fn saturation_is_a_success_without_a_latency() {
    let desk = Desk::new();
    for fifo in ["--queues fifo", "--arbiter fifo"] {
        let run = desk.json(&format!("sim --model slots --load 0.9 {fifo}"));
        assert_eq!((&run["status"], &run["latency"]), (&json!("saturated"), &json!(null)));
        assert!((run["accepted"].as_f64().unwrap() - 0.618).abs() < 0.01);
    }
}

#[test]
fn the_sustained_load_is_given_apart_from_the_throughput_under_overload() {
    let (desk, command) =
        (Desk::new(), "sim --model slots --arbiter fifo --cycles 2e4 --sustained");
    has(&desk.text(command), &["sustained load", "accepted at load 1"]);
    let found = &desk.json(command)["sustained"];
    assert!((found["load"].as_f64().unwrap() - 0.618).abs() < 0.015, "{found}");
}

#[test]
fn a_matrix_sets_the_pattern_and_the_ports_however_it_is_named() {
    let desk = Desk::new();
    desk.write("m.csv", "9;1,5;0,5\r\n0;0;1\r\n0;0;0\r\n");
    desk.write("m.toml", "traffic.matrix = 'm.csv'");
    desk.write("hot.toml", "traffic.pattern = 'hotspot'");
    let run = desk.json("sim --matrix m.csv");
    assert_eq!(run["scenario"]["switch"]["ports"], 3);
    for same in ["--traffic matrix:m.csv", "m.toml", "hot.toml --matrix m.csv"] {
        assert_eq!(desk.json(&format!("sim {same}")), run, "{same}");
    }
    has(&desk.text("sim m.toml"), &["m.csv without its diagonal, the busiest input at load 0.5"]);
    assert_eq!(desk.json("sim m.toml --traffic shift")["scenario"]["traffic"]["pattern"], "shift");

    // Two inputs send: the second half as much as the first, or 1/11 if the diagonal counts.
    for (model, share) in [("switch", 0.5), ("slots", 1.0 / 11.0)] {
        let run = desk.json(&format!("sim m.toml --load 0.8 --cycles 1e6 --model {model}"));
        assert!((run["offered"].as_f64().unwrap() - 0.8 * (1.0 + share) / 2.0).abs() < 0.005);
    }
}

#[test]
fn a_matrix_that_cannot_run_is_refused() {
    let desk = Desk::new();
    for (text, flags, phrases) in [
        ("0,1\n-1,0", "", ["m.csv, line 2, cell 1", "is negative"]),
        ("0,1\n1,0", "--ports 4", ["m.csv is for 2 hosts", "leave switch.ports unset"]),
        ("0,0\n0,0", "", ["every rate of m.csv is 0", "give some cell a rate"]),
        ("1,0\n0,1", "", ["only to themselves", "slot model"]),
    ] {
        desk.write("m.csv", text);
        desk.refuses(&format!("sim --matrix m.csv {flags}"), &phrases);
    }
}

#[test]
fn later_layers_win() {
    let desk = Desk::new();
    desk.write("my.toml", "[switch]\nports = 5\nlanes = 3\n[run]\ncycles = 1e3");
    let flags = "--ports 6 --set switch.ports=7 --set run.seed=2 --seed 3";
    let scenario = &desk.json(&format!("sim {flags} my.toml --preset small"))["scenario"];
    assert_eq!(scenario["switch"]["mtu"], 256);
    assert_eq!(scenario["switch"]["lanes"], 3);
    assert_eq!(scenario["switch"]["ports"], 7);
    assert_eq!(scenario["run"]["seed"], 3);
    assert_eq!(scenario["congestion"]["marking"], "none");
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let desk = Desk::new();
    desk.write("my.toml", "\u{feff}[switch]\r\nports = 5\r\n");
    assert_eq!(desk.json("sim my.toml")["scenario"]["switch"]["ports"], 5);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let run = process::Command::new(PROGRAM).arg("sim").stdout(writer).output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
}
