//! `crosslane sim`, and through it the layers of a scenario.

use std::{io, process};

use serde_json::json;

use crate::{Desk, PROGRAM, has};

#[test]
fn a_light_load_is_carried() {
    let desk = Desk::new();
    has(&desk.text("sim --load 0.3"), &["steady", "Gbit/s", "latency", "0 dropped"]);
    let run = desk.json("sim --load 0.3");
    assert_eq!(run["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(run["status"], "steady");
    assert!((run["accepted"].as_f64().unwrap() - 0.3).abs() < 0.02);
    assert!(run["latency"]["mean"].as_f64() > run["switch_latency"]["mean"].as_f64());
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
