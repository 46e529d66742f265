//! The exported design under outside tools, the PLL's dividers, and the pins' names.

use std::fs;
use std::process::Command;

use crosslane_hw::self_test::{Finding, TestRegister};
use itertools::Itertools;
use tempfile::TempDir;

use super::*;

const BIT_CYCLES: usize = 4;
const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/boards.md");

fn small() -> Scenario {
    Scenario::preset("small").unwrap()
}

/// What a terminal shows as `script` runs in `bench.v`, in four states.
fn simulate(scenario: &Scenario, board: Board, script: &str) -> Vec<String> {
    let baud = board.pll(scenario.switch.clock_mhz).unwrap().hz() / BIT_CYCLES;
    let Design { verilog, top, .. } = design_at_baud(scenario, board, baud).unwrap();
    let folder = TempDir::new().unwrap();
    let bench = format!("`define TOP {top}\n`define BIT_CYCLES {BIT_CYCLES}\n");
    let bench = bench + include_str!("bench.v");
    for (name, text) in [("board.v", &*verilog), ("bench.v", &bench), ("script.v", script)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |tool: &str, arguments: &[&str]| {
        let output = Command::new(tool).args(arguments).current_dir(&folder).output();
        let output = output.unwrap_or_else(|error| panic!("{tool}: {error}; run `make tools`"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run("iverilog", &["-g2012", "-o", "bench", "bench.v", "board.v"]);
    run("vvp", &["bench"]).lines().map(|line| line.trim_end().into()).collect()
}

#[test]
fn the_hx8k_design_counts_packets_and_notices_a_wrong_route() {
    let script = r#"
        enter("0"); #(2500 * CYCLE); enter("800000"); show_leds; enter("800004");
        enter("40004=2"); enter("800000"); show_leds;"#;
    let shown = simulate(&small(), Board::Hx8k, script);
    assert_eq!(shown[..6], ["0", "00000004", "800000", "00000000", "leds 0110", "800004"]);
    assert!(u32::from_str_radix(&shown[6], 16).unwrap() > 0);
    let errors = u32::from_str_radix(&shown[10], 16).unwrap();
    assert_eq!(errors & !Finding::Surplus.mask(), Finding::WrongPort.mask());
    assert_eq!(shown[11], "leds 0111");
}

#[test]
fn the_ulx3s_design_keeps_a_register_and_restarts() {
    let switch = "switch = { ports = 3, lanes = 3, width = 128, mtu = 256, lids = 16 }";
    let script = r#"
        enter("100=f"); enter("100"); enter("80000c=0"); enter("100");
        #(1500 * CYCLE); show_leds; enter("800004");"#;
    let shown = simulate(&Scenario::from_toml(switch).unwrap(), Board::Ulx3s, script);
    let expected = "100=f 0000000f 100 0000000f 80000c=0 00000000 100 00000000 leds 0110 800004";
    assert_eq!(shown[..10].join(" "), expected);
    assert!(u32::from_str_radix(&shown[10], 16).unwrap() > 0);
}

#[test]
fn the_dividers_are_those_of_ecppll_and_icepll() {
    // What those tools print when asked for the frequency that is made.
    for (board, asked, made, dividers) in [
        (Board::Ulx3s, 10.0, 10.0, [5, 2, 60]),
        (Board::Ulx3s, 50.0, 50.0, [1, 2, 12]),
        (Board::Ulx3s, 125.0, 125.0, [1, 5, 5]),
        (Board::Ulx3s, 133.0, 132.142857, [7, 37, 5]),
        (Board::Ulx3s, 156.25, 156.25, [4, 25, 4]),
        (Board::Hx8k, 17.0, 16.875, [1, 45, 32]),
        (Board::Hx8k, 50.0, 49.5, [1, 66, 16]),
        (Board::Hx8k, 50.25, 50.25, [1, 67, 16]),
        (Board::Hx8k, 100.0, 99.0, [1, 66, 8]),
    ] {
        let pll = board.pll(asked).unwrap();
        let found = [pll.input_divider, pll.feedback_divider, pll.output_divider];
        assert_eq!((pll.mhz(), found), (made, dividers), "{board} at {asked}");
    }
}

#[test]
fn an_impossible_clock_names_the_possible_ones() {
    for (board, mhz, fix) in [
        (Board::Ulx3s, 9.9, "use 10 to 400"),
        (Board::Ulx3s, 401.0, "use 10 to 400"),
        (Board::Hx8k, 12.0, "use 16.2 to 275"),
    ] {
        let error = board.pll(mhz).unwrap_err();
        assert_eq!((&*error.key, &*error.fix), ("switch.clock_mhz", fix));
    }
}

#[test]
fn every_pin_is_placed_and_in_the_manual() {
    let manual = fs::read_to_string(MANUAL).unwrap();
    for (board, placing) in [(Board::Ulx3s, "LOCATE"), (Board::Hx8k, "set_io")] {
        let Design { verilog, constraints, .. } = design(&small(), board).unwrap();
        let ports = verilog.split_once(");").unwrap().0.split("put wire ").skip(1);
        let pins = ports.map(|rest| rest.split([',', '\n']).next().unwrap()).collect_vec();
        let placed = constraints.lines().filter(|line| line.starts_with(placing)).collect_vec();
        assert_eq!(pins.len(), placed.len());
        for pin in pins {
            let row = manual.lines().find(|row| row.starts_with(&format!("| `{pin}` |"))).unwrap();
            let line = placed.iter().find(|line| line.contains(pin)).unwrap();
            let ball = line.split(' ').next_back().unwrap().trim_matches(['"', ';']);
            assert!(row.contains(&format!("| {ball}")), "{row} lacks {ball}");
        }
    }
}

#[test]
fn the_manual_lists_every_register_and_error() {
    let manual = fs::read_to_string(MANUAL).unwrap();
    let registers = TestRegister::ALL.iter().map(|register| {
        let row = register.describe();
        let steps =
            row.indices.iter().map(|index| format!(" + {} × {}", 1 << index.shift, index.name));
        let address = format!("`{:x}`{}", row.base, steps.format(""));
        format!("| {address} | `{register}` | {} | {} |", row.access, row.meaning)
    });
    let errors = Finding::ALL.iter().map(|finding| {
        format!("| `{:02x}` | `{finding}` | {} |", finding.mask(), finding.meaning())
    });
    for table in [registers.format("\n").to_string(), errors.format("\n").to_string()] {
        assert!(manual.contains(&table), "docs/boards.md needs:\n{table}");
    }
}
