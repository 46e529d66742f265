//! The Verilog under Icarus, where state starts as X. Two-state simulators cannot show an X that
//! survives reset and spreads.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use crosslane_sim::arbiter::{Registry, Source};
use crosslane_spec::pins::{Links, Pin};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::RESET_DELAY;
use itertools::Itertools;

use crate::bench::{Batch, Bench};
use crate::switch::Switch;

fn number(lowest_first: &[u8]) -> String {
    format!("{}'h{:02x}", 8 * lowest_first.len(), lowest_first.iter().rev().format(""))
}

fn flags_and_control(side: &str, links: &Links) -> [(String, String); 4] {
    let [valid, last, bad] = [links.valid, links.last, links.bad].map(|mask| format!("'h{mask:x}"));
    [("valid", valid), ("last", last), ("bad", bad), ("control", number(&links.control))]
        .map(|(pin, value)| (format!("{side}_{pin}"), value))
}

/// A testbench that replays a run of the golden model, and prints each cycle that differs.
fn replay(scenario: &Scenario) -> Result<String, std::fmt::Error> {
    let config = &scenario.switch;
    let mut text = String::from("module replay;\n");
    let pins = Pin::all(config);
    for pin in &pins {
        let storage = if pin.output { "wire" } else { "reg" };
        writeln!(text, "{storage} [{}:0] {};", pin.total_bits(config) - 1, pin.name)?;
    }
    writeln!(text, "crosslane_switch switch({});", pins.iter().map(|pin| pin.name).join(", "))?;
    writeln!(text, "initial begin")?;

    let source = Source::new(scenario, &Registry::new(), None).unwrap();
    let (mut bench, mut batch) = (Switch::new(scenario, source), Batch::new(config));
    while !bench.is_over() {
        batch.fill(&mut bench, batch.end()).unwrap();
        for (cycle, (inputs, expected)) in
            (batch.first..).zip(batch.inputs.iter().zip(&batch.expected).take(batch.len))
        {
            let (request, unknown) = (inputs.request, || "'bx".to_string());
            let known =
                |value: Option<u32>| value.map_or_else(unknown, |value| format!("'h{value:x}"));
            write!(
                text,
                "clock = 0; reset = {}; rx_data = {};",
                u8::from(inputs.reset),
                number(&inputs.rx.data)
            )?;
            for (pin, value) in flags_and_control("rx", &inputs.rx) {
                write!(text, "{pin} = {value};")?;
            }
            write!(text, "mgmt_valid = {};", u8::from(request.is_some()))?;
            write!(
                text,
                "mgmt_write = {};",
                known(request.map(|request| request.write.is_some().into()))
            )?;
            write!(text, "mgmt_address = {};", known(request.map(|request| request.address)))?;
            write!(
                text,
                "mgmt_write_data = {}; #1;",
                known(request.and_then(|request| request.write))
            )?;

            let mut checks = flags_and_control("tx", &expected.tx).to_vec();
            checks.push(("ready".into(), known(Some(expected.ready.into()))));
            checks.push(("mgmt_read_valid".into(), known(Some(expected.answer.is_some().into()))));
            checks
                .extend(expected.answer.map(|_| ("mgmt_read_data".into(), known(expected.answer))));
            checks.extend(crosslane_spec::pins::ones(expected.tx.valid).map(|port| {
                (
                    format!("tx_data[{} +: {}]", port * config.width, config.width),
                    number(expected.tx.word(port)),
                )
            }));
            for (pin, value) in checks.iter().filter(|_| cycle >= RESET_DELAY) {
                write!(
                    text,
                    "if ({pin} !== {value}) $display(\"cycle {cycle}: {pin} is %h\", {pin});"
                )?;
            }
            writeln!(text, "clock = 1; #1;")?;
        }
    }
    Ok(text + "$display(\"done\");\nend\nendmodule\n")
}

#[test]
fn icarus_matches_the_golden_model_from_unknown_state() {
    for switch in [
        "ports = 4, lanes = 1",
        "ports = 3, lanes = 3, buffer = 700, arbiter = 'islip:2'",
        "ports = 3, lanes = 2, width = 512, queues = 'fifo'",
        "ports = 3, lanes = 2, arbiter = 'iocf'",
        "ports = 3, lanes = 1, arbiter = 'pim'",
        "ports = 3, lanes = 1, arbiter = 'wavefront'",
        "ports = 5, lanes = 1, arbiter = 'cuckoo'",
    ] {
        let scenario = Scenario::from_toml(&format!(
            "switch = {{ mtu = 256, lids = 9, {switch} }}
            congestion.threshold = 14
            traffic = {{ load = 1.0, packet = '24..200' }}
            run = {{ cycles = 1500, warmup = 0 }}
            cosim = {{ bad_packets = 0.2, table_writes = 0.05 }}"
        ));
        let (scenario, folder) = (scenario.unwrap(), tempfile::tempdir().unwrap());
        let sources = crosslane_gen::verilog(&scenario).unwrap() + &replay(&scenario).unwrap();
        fs::write(folder.path().join("replay.v"), sources).unwrap();
        let run = |tool: &str, file| {
            let output = Command::new(tool).arg(file).current_dir(&folder).output().unwrap();
            String::from_utf8([output.stdout, output.stderr].concat())
                .unwrap()
                .lines()
                .take(5)
                .join("\n")
        };
        assert_eq!([run("iverilog", "replay.v"), run("vvp", "a.out")], ["", "done"], "{switch}");
    }
}
