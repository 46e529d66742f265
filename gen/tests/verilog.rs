//! The export, under the tools that users give it to.

use std::fs;
use std::process::Command;

use crosslane_spec::counters::Fault;
use crosslane_spec::registers::Register;
use crosslane_spec::scenario::Scenario;
use itertools::{Itertools, iproduct};
use tempfile::TempDir;

const VERILOG: &str = "crosslane_switch.v";
/// The presets' sizes, and sizes at which some field takes no bits or all of them.
const SIZES: [&str; 9] = [
    "",
    "switch = { ports = 2, lanes = 1, mtu = 256, buffer = 382, lids = 3, counter_bits = 1 }",
    "switch = { ports = 5, lanes = 3, width = 128, buffer = 1500, lids = 100, arbiter = 'islip:3' }",
    "switch = { ports = 3, lanes = 15, width = 512, mtu = 4096, buffer = 131072, lids = 49152 }",
    "switch = { ports = 3, lanes = 1, width = 256, queues = 'fifo' }\ncongestion.marking = 'none'",
    "switch = { ports = 9, lanes = 2, width = 512, mtu = 256, queues = 'fifo', arbiter = 'islip:16' }",
    "switch = { ports = 3, lanes = 2, multicast = 1, port_0 = true }\nlanes.entries = 64",
    "switch = { ports = 2, multicast = 33, queues = 'fifo', vl15 = false, lifetimes = false, port_counters = false }",
    "switch = { ports = 64, lanes = 1, mtu = 256 }",
];

/// The arbiters other than iSLIP that the switch can be built with.
const ARBITERS: [&str; 8] =
    ["pim:2", "rrm", "drrm:2", "input-first", "wavefront", "ilqf:2", "iocf", "cuckoo"];

/// The marking schemes other than the threshold.
const SCHEMES: [&str; 4] = ["full-buffer", "input-triggered", "input-output-triggered", "red"];

/// The first `sizes` of them, and each arbiter and scheme at an odd size and at the smallest.
fn exports(sizes: usize) -> impl Iterator<Item = TempDir> {
    let switches = ["ports = 5, lanes = 3", "ports = 2, lanes = 1, queues = 'fifo'"];
    let arbiters = iproduct!(switches, ARBITERS)
        .map(|(switch, arbiter)| format!("switch = {{ {switch}, arbiter = '{arbiter}' }}"));
    let schemes = iproduct!([SIZES[1], SIZES[2]], SCHEMES)
        .map(|(switch, scheme)| format!("{switch}\ncongestion.marking = '{scheme}'"));
    let sizes = SIZES.map(String::from).into_iter().take(sizes);
    sizes.chain(arbiters).chain(schemes).map(|text| export(&text))
}

fn export(scenario: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in crosslane_gen::files(&Scenario::from_toml(scenario).unwrap()).unwrap() {
        fs::write(folder.path().join(file.name), file.text).unwrap();
    }
    folder
}

/// Runs a tool, which must succeed without a word of complaint, and returns what it printed.
#[track_caller]
fn quietly(folder: &TempDir, tool: &str, arguments: &[&str]) -> String {
    let output = Command::new(tool).args(arguments).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("{tool}: {error}; run `make tools`"));
    let [printed, complaints] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    let scenario = fs::read_to_string(folder.path().join("scenario.toml")).unwrap();
    assert!(output.status.success() && complaints.is_empty(), "{printed}{complaints}\n{scenario}");
    printed
}

#[test]
fn verilator_finds_no_lint() {
    for folder in exports(SIZES.len()) {
        assert!(!fs::read_to_string(folder.path().join(VERILOG)).unwrap().contains("lint_off"));
        quietly(&folder, "verilator", &["--lint-only", "-Wall", "-Wno-DECLFILENAME", VERILOG]);
    }
}

#[test]
fn icarus_takes_it_as_verilog_2005() {
    for folder in exports(SIZES.len()) {
        quietly(&folder, "iverilog", &["-g2005", "-Wall", "-o", "switch.vvp", VERILOG]);
    }
}

#[test]
fn yosys_finds_no_latch_loop_or_undriven_wire() {
    let script = "hierarchy -check -top crosslane_switch; proc; flatten; check -assert; \
        select -assert-none t:$dlatch";
    for folder in exports(SIZES.len() - 1) {
        assert_eq!(quietly(&folder, "yosys", &["-q", "-p", script, VERILOG]), "");
    }
}

#[test]
fn the_link_passes_all_three_at_every_size() {
    const LINK: &str = "crosslane_link.v";
    let script = "hierarchy -check -top crosslane_link; proc; flatten; check -assert";
    for folder in SIZES.map(|size| export(&format!("verilog.top = 'link'\n{size}"))) {
        quietly(&folder, "verilator", &["--lint-only", "-Wall", "-Wno-DECLFILENAME", LINK]);
        quietly(&folder, "iverilog", &["-g2005", "-Wall", "-o", "link.vvp", LINK]);
        assert_eq!(quietly(&folder, "yosys", &["-q", "-p", script, LINK]), "");
    }
}

#[test]
fn a_fabric_passes_all_three_with_one_core_for_each_size() {
    const FABRIC: &str = "crosslane_fabric.v";
    let script = "hierarchy -check -top crosslane_fabric; proc; check -assert";
    for (scenario, sizes) in [
        ("verilog.top = 'fabric'\nswitch = { ports = 2, lanes = 1 }", 1),
        ("fabric = { topology = 'clos:3/2,2', failures = 1, link_delay = 5 }\nswitch.lanes = 1", 2),
        ("fabric.topology = 'mesh:2'\nswitch = { lanes = 2, width = 128, port_0 = true }", 1),
    ] {
        let folder = export(scenario);
        let verilog = fs::read_to_string(folder.path().join(FABRIC)).unwrap();
        assert_eq!(verilog.matches("\nmodule crosslane_fabric_core").count(), sizes);
        quietly(&folder, "verilator", &["--lint-only", "-Wall", "-Wno-DECLFILENAME", FABRIC]);
        quietly(&folder, "iverilog", &["-g2005", "-Wall", "-o", "fabric.vvp", FABRIC]);
        assert_eq!(quietly(&folder, "yosys", &["-q", "-p", script, FABRIC]), "");
    }
}

#[test]
fn a_switch_and_its_link_go_into_one_design() {
    let (folder, link) = (export(""), export("verilog.top = 'link'"));
    let link = link.path().join("crosslane_link.v");
    quietly(&folder, "iverilog", &["-g2005", "-o", "both.vvp", VERILOG, link.to_str().unwrap()]);
}

#[test]
fn identical_modules_are_merged_under_the_prefix() {
    let scenario = Scenario::from_toml("verilog.prefix = 'mine'").unwrap();
    let verilog = crosslane_gen::verilog(&scenario).unwrap();
    assert!(verilog.is_ascii() && !verilog.contains("crosslane_") && !verilog.contains('$'));
    let modules = verilog.split("\nmodule ").skip(1).map(|text| text.split_once(' ').unwrap());
    let (names, rest): (Vec<_>, Vec<_>) = modules.unzip();
    assert!(names.iter().all(|name| name.starts_with("mine_")) && names.iter().all_unique());
    assert!(rest.iter().map(|text| text.split("endmodule").next()).all_unique());
    assert_eq!(
        names.iter().filter(|name| name.contains("ingress")).collect_vec(),
        [&"mine_ingress"]
    );
    assert_eq!(crosslane_gen::verilog(&scenario).unwrap(), verilog);
}

#[test]
fn the_header_gives_the_addresses_of_the_map() {
    let folder = export("");
    let checks = [
        ("CROSSLANE_THRESHOLD", Register::Threshold.address(&[])),
        ("CROSSLANE_FORWARDING(1 + 8)", Register::Forwarding.address(&[9])),
        ("CROSSLANE_SL_TO_LANE(1, 2, 3)", Register::SlToLane.address(&[1, 2, 3])),
        (
            "CROSSLANE_FAULTS(7, CROSSLANE_CAUSE_NO_ROUTE)",
            Register::Faults.address(&[7, Fault::NoRoute as usize]),
        ),
    ];
    let checks =
        checks.map(|(name, address)| format!("static_assert({name} == {address}, \"\");\n"));
    let source = format!("#include \"crosslane_registers.h\"\n{}", checks.concat());
    fs::write(folder.path().join("check.cpp"), source).unwrap();
    quietly(&folder, "c++", &["-Wall", "-Wextra", "-fsyntax-only", "check.cpp"]);
}
