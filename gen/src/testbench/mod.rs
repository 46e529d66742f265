//! The cocotb testbench that goes with a system.

use crosslane_spec::scenario::Scenario;

use crate::{File, top_module};

/// A file that runs as it stands, for the default system.
const SOURCE: &str = include_str!("test_system.py");

/// The testbench, with the scenario's values in its constants.
pub fn cocotb(scenario: &Scenario) -> File {
    let switch = &scenario.switch;
    let constants = [
        ("TOP", format!("{:?}", top_module(scenario))),
        ("PORTS", switch.ports.to_string()),
        ("LANES", switch.lanes.to_string()),
        ("MAX_FRAME", switch.endpoint.max_frame.to_string()),
    ];
    let line = |line: &str| {
        let assigned = line.split_once(" = ").map(|(name, _)| name);
        match constants.iter().find(|(name, _)| Some(*name) == assigned) {
            Some((name, value)) => format!("{name} = {value}\n"),
            None => format!("{line}\n"),
        }
    };
    File { name: "test_system.py".into(), text: SOURCE.lines().map(line).collect() }
}
