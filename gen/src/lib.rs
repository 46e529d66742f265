//! Exports a switch, or its arbiter alone: its Verilog, the C header of its registers, and a datasheet.
//!
//! ```
//! let scenario = crosslane_spec::scenario::Scenario::preset("small")?;
//! let verilog = crosslane_gen::verilog(&scenario)?;
//! assert!(verilog.contains("module crosslane_switch"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod board;
pub mod datasheet;
mod header;
mod integration;
pub mod outside;
pub mod synth;
mod verilog;

use crosslane_hw::hdl::KernelError;
use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{SettingError, arbiter_pins};

/// Why a switch cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scenario asks for hardware that cannot be built.
    #[error(transparent)]
    Setting(#[from] SettingError),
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
    let mut files = vec![file(&verilog_name(scenario), verilog(scenario)?)];
    if scenario.verilog.top == Top::Switch {
        let name = format!("{}_registers.h", scenario.verilog.prefix);
        files.push(file(&name, header::header(scenario)));
    }
    files.extend([
        integration::clock_constraint(scenario),
        integration::fusesoc_core(scenario),
        file("datasheet.md", datasheet::datasheet(scenario)),
        file("scenario.toml", scenario.portable().to_toml()),
    ]);
    Ok(files)
}

/// The design as one self-contained file, which is Verilog-2005 but for any arbiter of the user's.
pub fn verilog(scenario: &Scenario) -> Result<String, Error> {
    check(scenario)?;
    verilog::file(scenario, &crosslane_hw::netlist(&scenario.switch, scenario.verilog.top)?)
}

/// The design inside the registers that `synth` measures it in.
fn harness(scenario: &Scenario) -> Result<String, Error> {
    check(scenario)?;
    verilog::design(scenario, &crosslane_hw::harness(&scenario.switch, scenario.verilog.top)?)
}

fn check(scenario: &Scenario) -> Result<(), SettingError> {
    match scenario.verilog.top {
        Top::Switch => scenario.switch.check_hardware(),
        Top::Arbiter => scenario.switch.check_arbiter_hardware(),
    }
}

/// The name of the top module.
pub fn top_module(scenario: &Scenario) -> String {
    format!("{}_{}", scenario.verilog.prefix, scenario.verilog.top)
}

/// The top module's pins.
pub fn pins(scenario: &Scenario) -> Vec<Pin> {
    match scenario.verilog.top {
        Top::Switch => Pin::all(&scenario.switch),
        Top::Arbiter => arbiter_pins::alone(&scenario.switch),
    }
}

/// The name of the Verilog file.
pub fn verilog_name(scenario: &Scenario) -> String {
    top_module(scenario) + ".v"
}

/// What the top module is.
fn title(scenario: &Scenario) -> &'static str {
    match scenario.verilog.top {
        Top::Switch => "A lossless InfiniBand-style switch",
        Top::Arbiter => "The arbiter of a crossbar",
    }
}

/// The design's settings in one line.
fn summary(scenario: &Scenario) -> String {
    let switch = scenario.portable().switch;
    let size = format!("ports {}, lanes {}", switch.ports, switch.lanes);
    let arbiter = match &switch.arbiter_rtl {
        Some(rtl) => format!("arbiter {} as {rtl}", switch.arbiter),
        None => format!("arbiter {}", switch.arbiter),
    };
    if scenario.verilog.top == Top::Arbiter {
        return format!("{size}, {arbiter}");
    }
    format!(
        "{size}, width {}, mtu {}, buffer {}, lids {}, queues {}, {arbiter}, marking {}",
        switch.width,
        switch.mtu,
        switch.buffer,
        switch.lids,
        switch.queues,
        switch.congestion.marking,
    )
}
