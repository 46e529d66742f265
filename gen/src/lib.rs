//! Exports a switch: its Verilog, the C header of its registers, and a datasheet.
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
pub mod synth;
mod verilog;

use crosslane_hw::hdl::KernelError;
use crosslane_spec::SettingError;
use crosslane_spec::scenario::Scenario;

/// Why a switch cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The scenario asks for hardware that cannot be built.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A block of the hardware has no exact form in Verilog.
    #[error(transparent)]
    Kernel(#[from] KernelError),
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
pub fn files(scenario: &Scenario) -> Result<Vec<File>, Error> {
    let prefix = &scenario.verilog.prefix;
    let file = |name: &str, text| File { name: name.into(), text };
    Ok(vec![
        file(&verilog_name(scenario), verilog(scenario)?),
        file(&format!("{prefix}_registers.h"), header::header(scenario)),
        integration::clock_constraint(scenario),
        integration::fusesoc_core(scenario),
        file("datasheet.md", datasheet::datasheet(scenario)),
        file("scenario.toml", scenario.to_toml()),
    ])
}

/// The switch as one self-contained Verilog-2005 file.
pub fn verilog(scenario: &Scenario) -> Result<String, Error> {
    scenario.switch.check_hardware()?;
    Ok(verilog::file(scenario, &crosslane_hw::netlist(&scenario.switch)?)?)
}

/// The switch inside the registers that `synth` measures it in.
fn harness(scenario: &Scenario) -> Result<String, Error> {
    scenario.switch.check_hardware()?;
    Ok(verilog::design(scenario, &crosslane_hw::harness(&scenario.switch)?)?)
}

/// The name of the top module.
pub fn top_module(scenario: &Scenario) -> String {
    format!("{}_switch", scenario.verilog.prefix)
}

/// The name of the Verilog file.
pub fn verilog_name(scenario: &Scenario) -> String {
    top_module(scenario) + ".v"
}

/// The switch in one line.
fn summary(scenario: &Scenario) -> String {
    let switch = &scenario.switch;
    format!(
        "ports {}, lanes {}, width {}, mtu {}, buffer {}, lids {}, queues {}, arbiter {}, marking {}",
        switch.ports,
        switch.lanes,
        switch.width,
        switch.mtu,
        switch.buffer,
        switch.lids,
        switch.queues,
        switch.arbiter,
        switch.congestion.marking,
    )
}
