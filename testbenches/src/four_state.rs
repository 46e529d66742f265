//! The Verilog under Icarus, where state starts as X. Two-state simulators cannot show an X that
//! survives reset and spreads.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_spec::pin::CLOCK;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;

use crate::Options;
use crate::bench::{Batch, Bench, Shape};
use crate::fabric::FabricBench;
use crate::link::LinkBench;
use crate::switch::Switch;

/// A testbench that replays a run of the golden model, and prints each cycle that differs.
/// Inputs are X whenever they do not count.
fn replay<B: Bench>(scenario: &Scenario) -> Result<String, std::fmt::Error> {
    let config = &scenario.switch;
    let mut text = String::from("module replay;\n");
    let shape = &B::Shape::of(scenario, &Options::default()).unwrap();
    let pins = shape.pins(scenario);
    for pin in &pins {
        let storage = if pin.output { "wire" } else { "reg" };
        writeln!(text, "{storage} [{}:0] {};", pin.total_bits(config) - 1, pin.name)?;
    }
    let names = pins.iter().map(|pin| pin.name).join(", ");
    writeln!(text, "{} top({names});\ninitial begin", crosslane_gen::top_module(scenario))?;
    let pins = pins.iter().filter(|&&pin| pin != CLOCK);
    let parts = pins.flat_map(|pin| (0..pin.parts(config)).map(move |port| (pin, port)));
    let mut parts = parts.map(|part| (part, None)).collect_vec();

    let source = Source::new(scenario, &Registry::new(), None).unwrap();
    let (mut bench, mut batch) = (B::new(scenario, shape, source).unwrap(), Batch::<B>::new(shape));
    while !bench.is_over() {
        batch.fill(&mut bench, batch.end()).unwrap();
        for at in 0..batch.len {
            let (cycle, mut checks) = (batch.first + at as u64, Vec::new());
            for ((pin, port), driven) in &mut parts {
                let name = format!("{}[{} +: {}]", pin.name, *port * pin.bits, pin.bits);
                let value = B::trace(pin, *port, &batch.inputs[at], &batch.expected[at]);
                let value = value.map(|bytes| format!("'h{:02x}", bytes.iter().rev().format("")));
                if pin.output {
                    checks.extend(value.map(|value| format!("{name} !== {value}")));
                } else if std::mem::replace(driven, value.clone()) != value {
                    write!(text, "{name} = {};", value.as_deref().unwrap_or("'bx"))?;
                }
            }
            write!(text, "clock = 0; #1;")?;
            if cycle >= B::SETTLING {
                write!(text, "if ({}) $display(\"cycle {cycle} differs\");", checks.join(" || "))?;
            }
            writeln!(text, "clock = 1; #1;")?;
        }
    }
    Ok(text + "$display(\"done\");\nend\nendmodule\n")
}

/// Runs the scenario with this `[switch]` and these other sections.
fn check<B: Bench>(switch: &str, rest: &str) {
    let text = format!("switch = {{ mtu = 256, lids = 9, {switch} }}\n{rest}");
    let (mut scenario, folder) =
        (Scenario::from_toml(&text).unwrap(), tempfile::tempdir().unwrap());
    scenario.verilog.top = B::TOP;
    let sources = crosslane_gen::verilog(&scenario).unwrap() + &replay::<B>(&scenario).unwrap();
    fs::write(folder.path().join("replay.v"), sources).unwrap();
    let run = |tool: &str, file| {
        let output = Command::new(tool).arg(file).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        printed.lines().take(5).join("\n")
    };
    assert_eq!([run("iverilog", "replay.v"), run("vvp", "a.out")], ["", "done"], "{switch}");
}

#[test]
fn icarus_matches_the_golden_model_from_unknown_state() {
    for switch in [
        "ports = 4, lanes = 1",
        "ports = 3, lanes = 3, buffer = 1700, arbiter = 'islip:2'",
        "ports = 3, lanes = 2, width = 512, queues = 'fifo'",
        "ports = 3, lanes = 2, arbiter = 'iocf', multicast = 3, port_0 = true",
        "ports = 3, lanes = 1, arbiter = 'pim'",
        "ports = 3, lanes = 1, arbiter = 'wavefront'",
        "ports = 5, lanes = 1, arbiter = 'cuckoo'",
    ] {
        let rest = "congestion.threshold = 14
            traffic = { load = 1.0, packet = '24..200' }
            run = { cycles = 1500, warmup = 0 }
            cosim = { bad_packets = 0.2, table_writes = 0.05 }";
        check::<Switch>(switch, rest);
    }
}

#[test]
fn icarus_matches_each_marking_scheme_from_unknown_state() {
    for scheme in ["full-buffer", "input-triggered", "input-output-triggered", "red"] {
        let rest = format!(
            "congestion.marking = '{scheme}'
            traffic = {{ pattern = 'incast', load = 1.0, packet = '24..200' }}
            run = {{ cycles = 1000, warmup = 0 }}"
        );
        check::<Switch>("ports = 3, lanes = 3, buffer = 700", &rest);
    }
}

#[test]
fn icarus_matches_the_golden_link_from_unknown_state() {
    for switch in ["lanes = 3", "lanes = 1, width = 256"] {
        check::<LinkBench>(switch, "run = { cycles = 3000, warmup = 0 }\ncosim.bad_packets = 0.1");
    }
}

#[test]
fn icarus_matches_the_fabric_model_from_unknown_state() {
    let rest =
        "fabric = { topology = 'mesh:2', link_delay = 3 }\nrun = { cycles = 400, warmup = 0 }";
    check::<FabricBench>("lanes = 1", rest);
}
