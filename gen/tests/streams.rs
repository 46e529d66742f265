//! The endpoint and the system under outside tools, and the system under an outside client.

use std::fs;
use std::path::Path;
use std::process::Command;

use crosslane_spec::scenario::Scenario;
use tempfile::TempDir;

fn export(top: &str, settings: &str) -> TempDir {
    let (folder, text) = (TempDir::new().unwrap(), format!("verilog.top = '{top}'\n{settings}"));
    for file in crosslane_gen::files(&Scenario::from_toml(&text).unwrap()).unwrap() {
        fs::write(folder.path().join(file.name), file.text).unwrap();
    }
    folder
}

/// Whether a tool succeeded, and all that it printed.
fn run(folder: &Path, tool: &str, arguments: &[&str]) -> (bool, String) {
    let output = Command::new(tool).args(arguments).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("{tool}: {error}; run `make tools`"));
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Runs the exported testbench, or those of its tests that match.
fn cocotb(folder: &Path, tests: &str) -> (bool, String) {
    let (_, python) = run(folder, "cocotb-config", &["--python-bin"]);
    run(folder, "env", &[&format!("COCOTB_TEST_FILTER={tests}"), python.trim(), "test_system.py"])
}

#[test]
fn verilator_finds_no_lint_at_any_width() {
    for (top, settings) in [
        ("endpoint", ""),
        (
            "endpoint",
            "switch = { lanes = 1, width = 128, mtu = 256, buffer = 382, counter_bits = 1 }\nendpoint.max_frame = 1",
        ),
        (
            "endpoint",
            "switch = { lanes = 15, width = 512, buffer = 131072 }\nendpoint.max_frame = 4096",
        ),
        ("system", "switch = { ports = 2 }"),
        ("system", "switch = { ports = 11, lanes = 3, width = 256 }\nendpoint.max_frame = 100"),
    ] {
        let arguments =
            ["--lint-only", "-Wall", "-Wno-DECLFILENAME", &format!("crosslane_{top}.v")];
        let folder = export(top, settings);
        assert_eq!(
            run(folder.path(), "verilator", &[&arguments[..], &["--quiet"]].concat()),
            (true, String::new())
        );
    }
}

#[test]
fn cocotb_passes_under_icarus() {
    let folder = export(
        "system",
        "verilog.prefix = 'mine'\nswitch = { ports = 3, lanes = 2 }\nendpoint.max_frame = 250",
    );
    let (passed, log) = cocotb(folder.path(), ".");
    assert!(passed && log.contains("TESTS=9 PASS=9"), "{log}");
    assert!(log.contains("frames of 200 bytes pass at 1.000 of line rate"), "{log}");
}

#[test]
fn cocotb_notices_a_damaged_switch() {
    let folder = export("system", "switch.ports = 2\nendpoint.max_frame = 64");
    let path = folder.path().join("crosslane_system.v");
    let verilog = fs::read_to_string(&path).unwrap();
    fs::write(path, verilog.replace("(s01_axis_tdata)", "(s01_axis_tdata | 64'd1)")).unwrap();
    let (passed, log) = cocotb(folder.path(), "gaps_and_stalls");
    assert!(!passed && log.contains("TESTS=1 PASS=0") && log.contains("AssertionError"), "{log}");
}
