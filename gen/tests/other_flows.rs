//! The export in flows other than our own: FuseSoC, SDC, and other vendors' FPGAs.

use std::fs;
use std::path::Path;
use std::process::Command;

use crosslane_spec::scenario::Scenario;
use tempfile::TempDir;

fn export(scenario: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let tiny = "switch = { ports = 2, lanes = 1, lids = 4, clock_mhz = 150 }";
    let scenario = Scenario::from_toml(&format!("{tiny}\n{scenario}")).unwrap();
    for file in crosslane_gen::files(&scenario).unwrap() {
        fs::write(folder.path().join(file.name), file.text).unwrap();
    }
    folder
}

/// Runs a tool, or its YoWASP build, which must succeed. Returns all that it printed.
#[track_caller]
fn run(folder: &Path, tool: &str, arguments: &[&str]) -> String {
    let program = which::which(tool).or_else(|_| which::which(format!("yowasp-{tool}")));
    let mut command =
        Command::new(program.unwrap_or_else(|_| panic!("no {tool}; run `make tools`")));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{printed}");
    printed
}

#[test]
fn fusesoc_lints_the_core_and_hands_on_its_clock() {
    let folder = export("verilog.prefix = 'mine'");
    fs::write(folder.path().join("fusesoc.conf"), "[main]\ncache_root = cache\n").unwrap();
    let fusesoc = |flags: &str| {
        let arguments = format!("--config fusesoc.conf --cores-root . run {flags} mine_switch");
        run(folder.path(), "fusesoc", &arguments.split(' ').collect::<Vec<_>>())
    };
    assert!(fusesoc("--target lint").contains("verilator"));
    fusesoc("--setup --work-root vivado --target synth --tool vivado");
    let script = fs::read_to_string(folder.path().join("vivado/mine_switch_0.1.0.tcl")).unwrap();
    assert!(script.contains("mine_switch.v") && script.contains("mine_switch.sdc"), "{script}");
}

#[test]
fn nextpnr_reads_the_clock_constraint() {
    let folder = export("");
    let stand_in = "module top(input clock, output reg toggle);
        always @(posedge clock) toggle <= !toggle;
        endmodule";
    fs::write(folder.path().join("top.v"), stand_in).unwrap();
    run(folder.path(), "yosys", &["-p", "synth_ice40 -json top.json", "top.v"]);
    let arguments = ["--hx1k", "--json", "top.json", "--sdc", "crosslane_switch.sdc"];
    let log = run(folder.path(), "nextpnr-ice40", &arguments);
    assert!(log.contains("PASS at 150.0"), "{log}");
}

#[test]
fn xilinx_and_gowin_map_the_buffers_to_block_ram() {
    let folder = export("");
    for (synthesis, block_ram) in [("synth_xilinx", "RAMB*"), ("synth_gowin", "*DP*B")] {
        let buffers = "c:*ingress_*.buffer.words.*";
        let script = format!(
            "hierarchy -top crosslane_switch; proc; flatten; \
             {synthesis} -top crosslane_switch -run :map_ffram; \
             select -assert-min 2 {buffers} t:{block_ram} %i; \
             select -assert-none {buffers} t:$mem* %i"
        );
        run(folder.path(), "yosys", &["-q", "-p", &script, "crosslane_switch.v"]);
    }
}
