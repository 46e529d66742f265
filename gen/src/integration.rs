//! What other flows need beside the Verilog: a clock constraint, and a FuseSoC core.

use crosslane_spec::scenario::Scenario;

use crate::{File, summary, top_module, verilog_name};

/// The clock as SDC, for the switch as a top module.
pub fn clock_constraint(scenario: &Scenario) -> File {
    let mhz = scenario.switch.clock_mhz;
    // Rounded down, so that meeting the constraint means meeting the clock.
    let period_ns = (1e6 / mhz).floor() / 1e3;
    let text = format!(
        "# {top} at {mhz} MHz. It has one clock, and no false or multicycle paths.
create_clock -name clock -period {period_ns:.3} [get_ports clock]
",
        top = top_module(scenario),
    );
    File { name: top_module(scenario) + ".sdc", text }
}

/// The core. A design that depends on it gets the Verilog alone, as it has its own clocks.
pub fn fusesoc_core(scenario: &Scenario) -> File {
    let top = top_module(scenario);
    let extension = scenario.switch.arbiter_verilog().and_then(|file| file.path.extension());
    let is_newer = extension.is_some_and(|extension| extension == "sv");
    let language = if is_newer { "systemVerilogSource" } else { "verilogSource-2005" };
    let text = format!(
        r#"CAPI=2:
name: "::{top}:{version}"
description: "{title}: {summary}"

filesets:
  rtl:
    files: [{verilog}]
    file_type: {language}
  clock:
    files: [{constraint}]
    file_type: SDC

targets:
  default:
    filesets: [rtl]
  lint:
    description: Lint with Verilator
    filesets: [rtl]
    toplevel: {top}
    flow: lint
    flow_options:
      tool: verilator
      verilator_options: [-Wall, -Wno-DECLFILENAME]
  synth:
    description: The {kind} alone with its clock constraint, for the tool that you name
    filesets: [rtl, clock]
    toplevel: {top}
"#,
        version = env!("CARGO_PKG_VERSION"),
        title = scenario.top().about().title,
        kind = scenario.top(),
        summary = summary(scenario),
        verilog = verilog_name(scenario),
        constraint = clock_constraint(scenario).name,
    );
    File { name: top + ".core", text }
}
