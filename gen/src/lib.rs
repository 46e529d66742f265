//! Exports a top module: its Verilog, a datasheet, and the C header of the switch's registers.
//!
//! ```
//! let scenario = crosslane_spec::scenario::Scenario::preset("small")?;
//! let verilog = crosslane_gen::verilog(&scenario)?;
//! assert!(verilog.contains("module crosslane_switch"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod board;
pub mod datasheet;
mod fabric;
mod header;
mod integration;
pub mod outside;
pub mod synth;
mod testbench;
mod verilog;

use crosslane_hw::hdl::{KernelError, Module};
use crosslane_spec::SettingError;
use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::{Scenario, Top};

pub use self::fabric::Blueprint;

/// Why a switch cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scenario asks for hardware that cannot be built.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// Its fabric cannot be built.
    #[error(transparent)]
    Fabric(#[from] crosslane_fabric::Error),
    /// A block of the hardware has no exact form in Verilog.
    #[error(transparent)]
    Kernel(#[from] KernelError),
    /// The user's Verilog cannot be used.
    #[error(transparent)]
    Outside(#[from] outside::Flaw),
}

/// One file of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name within the folder.
    pub name: String,
    /// Its contents.
    pub text: String,
}

/// Every file of an export. They depend on the scenario alone.
///
/// Their `scenario.toml` is [`Scenario::portable`], whose input files belong beside it.
pub fn files(scenario: &Scenario) -> Result<Vec<File>, Error> {
    let file = |name: &str, text| File { name: name.into(), text };
    let (verilog, blueprint) = design(scenario)?;
    let mut files = vec![file(&verilog_name(scenario), verilog)];
    files.extend(blueprint.as_ref().map(Blueprint::addresses));
    let mut portable = scenario.portable();
    if blueprint.is_some() {
        // Other traffic must not make it another fabric.
        portable.fabric.seed.get_or_insert(scenario.run.seed);
    }
    if scenario.top() == Top::Switch {
        let name = format!("{}_registers.h", scenario.verilog.prefix);
        files.push(file(&name, header::header(scenario)));
    }
    if scenario.top() == Top::System {
        files.push(testbench::cocotb(scenario));
    }
    files.extend([
        integration::clock_constraint(scenario),
        integration::fusesoc_core(scenario),
        file("datasheet.md", datasheet::datasheet(scenario, blueprint.as_ref())),
        file("scenario.toml", portable.to_toml()),
    ]);
    Ok(files)
}

/// The design as one self-contained file, which is Verilog-2005 but for any arbiter of the user's.
pub fn verilog(scenario: &Scenario) -> Result<String, Error> {
    Ok(design(scenario)?.0)
}

/// The Verilog, and for a fabric what it was made from.
fn design(scenario: &Scenario) -> Result<(String, Option<Blueprint>), Error> {
    if scenario.top() != Top::Fabric {
        return Ok((verilog::file(scenario, &pins(scenario), &netlist(scenario)?)?, None));
    }
    let blueprint = Blueprint::whole(scenario)?;
    Ok((blueprint.verilog(scenario)?, Some(blueprint)))
}

/// The design inside the registers that `synth` measures it in, and the name of its own module there.
fn harness(scenario: &Scenario) -> Result<(String, String), Error> {
    refuse_fabric(scenario)?;
    let core = netlist(scenario)?;
    let name = verilog::module_name(&scenario.verilog.prefix, &core.name);
    let harness =
        crosslane_hw::harness::around(core, &pins(scenario), scenario.switch.crossbar_ports())?;
    Ok((verilog::design(scenario, &harness)?, name))
}

fn refuse_fabric(scenario: &Scenario) -> Result<(), SettingError> {
    if scenario.top() != Top::Fabric {
        return Ok(());
    }
    let fix = "give --ports instead, or export the fabric with `gen`";
    Err(SettingError::new("fabric.topology", "`synth` builds one switch", fix))
}

fn netlist(scenario: &Scenario) -> Result<Module, Error> {
    let (switch, top) = (&scenario.switch, scenario.top());
    switch.check_top(top)?;
    if top.holds_switch() {
        switch.check_golden()?;
    }
    Ok(crosslane_hw::netlist(switch, top)?)
}

/// The name of the top module.
pub fn top_module(scenario: &Scenario) -> String {
    format!("{}_{}", scenario.verilog.prefix, scenario.top())
}

/// The top module's pins. Only a [`Blueprint`] knows how many parts a fabric's have.
pub fn pins(scenario: &Scenario) -> Vec<Pin> {
    scenario.top().pins(&scenario.switch)
}

/// The name of the Verilog file.
pub fn verilog_name(scenario: &Scenario) -> String {
    top_module(scenario) + ".v"
}

/// Which port has which part of a pin, if any pin has parts.
fn port_order(scenario: &Scenario) -> Option<String> {
    if scenario.top() == Top::Fabric {
        return Some("Host 1 has part 0 of a pin, which is the lowest.".into());
    }
    let first = scenario.top().about().first_port;
    let has_parts = pins(scenario).iter().any(|pin| pin.per_port);
    let has_streams = pins(scenario).iter().any(|pin| pin.apart);
    let streams = if has_streams { " Port 1's streams are s01 and m01, and so on." } else { "" };
    has_parts.then(|| format!("Port {first} has the lowest part of a pin.{streams}"))
}

/// The design's settings in one line.
fn summary(scenario: &Scenario) -> String {
    let Scenario { switch, fabric, .. } = scenario.portable();
    let size = format!("ports {}, lanes {}", switch.ports, switch.lanes);
    let arbiter = match &switch.arbiter_rtl {
        Some(rtl) => format!("arbiter {} as {rtl}", switch.arbiter),
        None => format!("arbiter {}", switch.arbiter),
    };
    let path = format!("width {}, mtu {}", switch.width, switch.mtu);
    let streams =
        format!("{path}, buffer {}, max frame {}", switch.buffer, switch.endpoint.max_frame);
    match scenario.top() {
        Top::Switch => format!(
            "{size}, {path}, buffer {}, lids {}, queues {}, {arbiter}, marking {}",
            switch.buffer, switch.lids, switch.queues, switch.congestion.marking,
        ),
        Top::Arbiter => format!("{size}, {arbiter}"),
        Top::Link => format!("lanes {}, {path}, for a core with {arbiter}", switch.lanes),
        Top::Endpoint => format!("lanes {}, {streams}", switch.lanes),
        Top::System => format!("{size}, {streams}, queues {}, {arbiter}", switch.queues),
        Top::Fabric => format!(
            "topology {}, lanes {}, {path}, buffer {}, queues {}, {arbiter}, marking {}",
            fabric.topology, switch.lanes, switch.buffer, switch.queues, switch.congestion.marking,
        ),
    }
}
