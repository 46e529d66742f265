//! `crosslane synth`. These tests need Yosys, and nextpnr with its packer for both families.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

use crate::sweeps::wait_until;
use crate::{Desk, PROGRAM, has, refused, repository, stdout};

const TINY: &str = "--preset small --ports 2 --lanes 1";
const ICE40_BITSTREAM: &str = "out/crosslane-build/bitstream.bin";

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn blocks(run: &Value) -> &[Value] {
    run["blocks"].as_array().unwrap()
}

fn block<'a>(run: &'a Value, name: &str) -> &'a Value {
    blocks(run).iter().find(|block| block["block"] == name).unwrap_or_else(|| panic!("no {name}"))
}

/// Checks that a run made timing, and wrote a bitstream with its family's start marker.
#[track_caller]
fn assert_bitstream(desk: &Desk, run: &Value, marker: [u8; 4]) {
    assert_eq!(run["result"], "met");
    assert!(run["fmax_mhz"].as_f64() >= run["clock_mhz"].as_f64());
    let bitstream = fs::read(desk.path(run["bitstream"].as_str().unwrap())).unwrap();
    assert!(bitstream.windows(4).any(|bytes| bytes == marker));
}

#[test]
fn small_becomes_an_ice40_bitstream() {
    let desk = Desk::new();
    let run = desk.json("synth -o out --board hx8k");
    assert_bitstream(&desk, &run, [0x7E, 0xAA, 0x99, 0x7E]);
    assert_eq!(run["scenario"], desk.json("gen -o rtl --preset small")["scenario"]);
    assert_eq!(run["clock_mhz"], 49.5);
    assert!(run["fmax_mhz"].as_f64() >= Some(50.0));
    assert_eq!((count(&run["brams"]), count(&block(&run, "ingress")["brams"])), (32, 32));
    assert!(count(&block(&run, "self-test")["luts"]) > 0);
}

#[test]
fn four_ports_become_an_ecp5_bitstream_on_the_users_own_pins() {
    let desk = Desk::new();
    let pins = fs::read_to_string(repository("constraints/ulx3s.lpf")).unwrap();
    desk.write("my $pins.lpf", pins.replace(r#"SITE "D2""#, r#"SITE "H3""#));
    let run = desk.json("synth -o out --board ulx3s --lanes 1 --constraints 'my $pins.lpf'");
    assert_bitstream(&desk, &run, [0xFF, 0xFF, 0xBD, 0xB3]);
    assert_eq!(run["part"], "ECP5 85k in CABGA381, speed 6");
    assert_eq!(run["scenario"]["switch"]["ports"], 4);
    // At each input: two for the buffer, one for its links and one for the forwarding table.
    assert_eq!(run["brams"], 4 * 4);
    has(&desk.read("out/given-ulx3s.lpf"), &[r#""led_error" SITE "H3""#]);
    has(&desk.read("out/run.sh"), &["--lpf given-ulx3s.lpf"]);
}

#[test]
fn a_measurement_adds_up_and_its_script_repeats_it() {
    let desk = Desk::new();
    let run = desk.json(&format!("synth -o \"it's $here\" {TINY} --device 25k --speed 7 --seed 5"));
    assert_eq!(run["part"], "ECP5 25k in CABGA381, speed 7");
    assert_eq!(run["bitstream"], Value::Null);
    for name in ["ingress", "scheduler", "crossbar", "egress"] {
        assert!(count(&block(&run, name)["luts"]) > 0, "{name}");
    }

    let report = "it's $here/crosslane-build/timing.json";
    let first = desk.read(report);
    let packed = &serde_json::from_str::<Value>(&first).unwrap()["utilization"];
    for (field, cell) in [("luts", "TRELLIS_COMB"), ("ffs", "TRELLIS_FF"), ("brams", "DP16KD")] {
        let (switch, harness) = (count(&run[field]), count(&run["harness"][field]));
        assert_eq!(blocks(&run).iter().map(|block| count(&block[field])).sum::<u64>(), switch);
        assert_eq!(switch + harness, count(&packed[cell]["used"]));
    }
    // A LUT for three output bits: 33 for a port, and 12 for the management bus.
    // The two constants that nextpnr adds may fall to it as well.
    assert!((78..=80).contains(&count(&run["harness"]["luts"])), "{}", run["harness"]);

    let legs = run["critical_path"].as_array().unwrap();
    let period: f64 = legs.iter().map(|leg| leg["ns"].as_f64().unwrap()).sum();
    assert!((period - 1000.0 / run["fmax_mhz"].as_f64().unwrap()).abs() < 0.1, "{legs:?}");
    assert!(legs.iter().all(|leg| leg["block"] != ""), "{legs:?}");

    fs::remove_dir_all(desk.path("it's $here/crosslane-build")).unwrap();
    desk.program("sh").arg("it's $here/run.sh").assert().success();
    assert_eq!(desk.read(report), first);
}

#[test]
fn missed_timing_leaves_no_bitstream_even_from_before() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("out/crosslane-build")).unwrap();
    desk.write(ICE40_BITSTREAM, "stale");
    // With no clock in the constraints, only the PLL's own tells what to meet.
    let pins = fs::read_to_string(repository("constraints/hx8k.pcf")).unwrap();
    desk.write("pins.pcf", pins.replace("set_frequency", "#"));
    let arguments =
        format!("synth -o out --board hx8k {TINY} --clock-mhz 270 --constraints pins.pcf");
    let text = stdout(&desk.command(&arguments).assert().code(1));
    has(&text, &["MISSED at 270 MHz", "--clock-mhz", "Fmax", "critical path", "self-test"]);
    let left = desk.list("out/crosslane-build");
    assert!(!left.iter().any(|name| name.starts_with("bitstream") || name.starts_with("layout")));
}

#[test]
fn area_needs_no_routing_and_an_ice40_has_a_slower_clock() {
    let desk = Desk::new();
    let flags = "--ports 2 --lanes 1 --mtu 256 --lids 4";
    let run = desk.json(&format!("synth -o out --target ice40-hx8k --no-route {flags}"));
    assert_eq!((&run["result"], &run["fmax_mhz"]), (&"not-routed".into(), &Value::Null));
    assert_eq!(run["scenario"]["switch"]["clock_mhz"], 50.0);
    assert!(count(&run["luts"]) > count(&run["ffs"]) && count(&run["ffs"]) > 500);
    assert!(!desk.path("out/crosslane-build/route.log").exists());
}

#[test]
fn what_does_not_fit_names_the_resource_and_a_setting() {
    let desk = Desk::new();
    desk.write("fast.toml", "switch.clock_mhz = 60");
    desk.refuses(
        "synth fast.toml -o out --target ice40-hx8k",
        &["block RAMs", "--buffer (now 4096)"],
    );
    has(&desk.read("out/scenario.toml"), &["clock_mhz = 60.0"]);
    desk.refuses(
        &format!("synth -o out {TINY} --device hx1k"),
        &["does not fit the iCE40 hx1k", "LUTs (ingress", "there are 1280", "--queues fifo"],
    );
}

#[test]
fn a_bad_part_is_refused_before_synthesis() {
    let desk = Desk::new();
    for (flags, phrases) in [
        ("--device 99k", ["--device", "25k, 45k"]),
        ("--target ecp5-85k --device up5k", ["--device", "not an ECP5"]),
        ("--package 'a; b'", ["--package", "CABGA381"]),
        ("--package tq144", ["--package", "TQ144"]),
        ("--speed 9", ["--speed", "6 to 8"]),
        ("--device um5g-85k --speed 6", ["--speed", "grade 8"]),
        ("--target ice40-hx8k --speed 6", ["--speed", "leave it out"]),
        ("--board hx8k --target ecp5-85k", ["--board", "--target"]),
        ("--constraints pins.pcf", ["--board", "required"]),
        ("--board hx8k --constraints absent.pcf", ["--constraints", "absent.pcf"]),
    ] {
        desk.refuses(&format!("synth -o out {TINY} {flags}"), &phrases);
    }
    assert!(!desk.path("out/crosslane-build/synthesize.log").exists());
}

#[test]
fn missing_tools_are_all_named_before_anything_is_written() {
    let desk = Desk::new();
    let mut command = desk.command("synth -o out --board ulx3s");
    refused(command.env("PATH", desk.path("")), &["PATH", "yosys", "nextpnr-ecp5", "ecppack"]);
    assert!(desk.list("").is_empty());
}

#[test]
fn a_users_script_is_not_replaced() {
    let desk = Desk::new();
    desk.write("run.sh", "mine");
    desk.refuses(&format!("synth -o . {TINY}"), &["run.sh", "--force"]);
    assert_eq!((desk.read("run.sh"), desk.list("").len()), ("mine".into(), 1));
}

/// A PATH whose Yosys is this shell script.
fn with_yosys(desk: &Desk, script: &str) -> String {
    desk.write("yosys", format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.path("yosys"), fs::Permissions::from_mode(0o755)).unwrap();
    format!("{}:{}", desk.path("").display(), env::var("PATH").unwrap())
}

#[test]
fn a_failing_tool_shows_its_cause_and_its_log() {
    let desk = Desk::new();
    let path = with_yosys(&desk, "echo chatter; echo 'ERROR: no luck' >&2; exit 1");
    let log = "out/crosslane-build/synthesize.log";
    let mut command = desk.command(&format!("synth -o out {TINY}"));
    refused(command.env("PATH", &path), &["yosys failed: ERROR: no luck", log]);
    has(&desk.read(log), &["chatter"]);
}

#[test]
fn no_tool_outlives_a_signal() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        // Like Yosys, it does its long work in a child.
        let path = with_yosys(&desk, "sleep 300 & echo $! >../pid.new; mv ../pid.new ../pid; wait");
        // A shell's background job inherits an ignored SIGINT.
        let mut command = Command::new("env");
        command.args(["--default-signal=INT", PROGRAM]);
        command.args(["synth", "-o", "out"]).args(TINY.split(' ')).current_dir(desk.path(""));
        let mut crosslane = command.env("PATH", path).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| desk.path("pid").exists());
        let worker = desk.read("pid");
        assert!(is_running(&worker));

        desk.program("sh").args(["-c", &format!("kill -s {signal} {}", crosslane.id())]).unwrap();
        assert_eq!(crosslane.wait().unwrap().code(), None, "{signal} did not end it");
        wait_until(|| !is_running(&worker));
    }
}

/// An orphan that has ended may linger as a zombie.
fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap();
    state.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}
