//! What Yosys and nextpnr are told. Every option that shapes a result is here.

use super::part::Family;

impl Family {
    /// The Yosys command that maps a design to the family's cells.
    fn synthesis(self) -> &'static str {
        match self {
            Self::Ecp5 => "synth_ecp5",
            Self::Ice40 => "synth_ice40",
        }
    }

    /// The options of nextpnr's placer and router.
    pub(super) fn routing(self) -> &'static [&'static str] {
        match self {
            Self::Ecp5 => &["--router", "router1"],
            Self::Ice40 => &["--router", "router1"],
        }
    }
}

/// The script that maps `verilog` to the JSON `netlist`. No optimisation crosses the edge of the
/// module `sealed`.
pub(super) fn mapping_script(
    family: Family,
    verilog: &str,
    top: &str,
    sealed: Option<&str>,
    netlist: &str,
) -> String {
    let seal = sealed.map(|module| format!("setattr -mod -set keep_hierarchy 1 {module}\n"));
    format!(
        "read_verilog {verilog}
proc
opt_clean

# Mark each wire in the module whose logic drives it.
setattr -set origin 1 t:$* %co1 w:* %i

{seal}{synthesis} -top {top} -run :check
setattr -mod -unset keep_hierarchy
flatten

# Keep only those names, so that a net's name tells which block made it.
rename -hide {top}/w:* a:origin %d
opt_clean
hierarchy -check
stat
check -noinit
blackbox =A:whitebox
write_json {netlist}
",
        seal = seal.unwrap_or_default(),
        synthesis = family.synthesis(),
    )
}

/// The script that maps `verilog` to gates, and writes them with Yosys's models of them to `netlist`.
///
/// The gates are the iCE40's, because Yosys has no behaviour for the ECP5's block RAM.
pub fn gate_level_script(verilog: &str, top: &str, netlist: &str) -> String {
    format!(
        "read_verilog {verilog}
{synthesis} -top {top} -run :check
splitnets
opt_clean -purge
write_verilog -noattr {netlist}
write_file -a {netlist} +/ice40/cells_sim.v
",
        synthesis = Family::Ice40.synthesis(),
    )
}
