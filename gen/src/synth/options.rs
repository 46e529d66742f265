//! What Yosys and nextpnr are told. Every option that shapes a result is here.

use crosslane_spec::scenario::Scenario;

use super::part::Family;
use crate::Error;
use crate::outside::OutsideVerilog;

impl Family {
    /// The Yosys command that maps a design to the family's cells.
    fn synthesis(self) -> &'static str {
        match self {
            Self::Ecp5 => "synth_ecp5 -nowidelut",
            Self::Ice40 => "synth_ice40",
        }
    }

    /// Overrides Yosys's choices where it does not know what the part runs out of.
    fn overrides(self) -> &'static str {
        match self {
            // A short free list would leave most of a block RAM empty, and the two ends of a carry
            // chain cost more than a short sum saves.
            Self::Ecp5 => concat!(
                "setattr -set ram_style \"distributed\" c:*.ring.entries r:SIZE<=256 %i\n",
                "techmap -max_iter 1 t:$alu r:Y_WIDTH<=8 %i",
            ),
            // With no LUT RAM, even a small table takes hundreds of logic cells.
            Self::Ice40 => r#"setattr -set ram_style "block" c:*.ring.entries c:*.lanes.entries"#,
        }
    }

    /// The options of nextpnr's placer and router.
    pub(super) fn routing(self) -> &'static [&'static str] {
        match self {
            // The longest paths start at block RAMs, and their registers have to be pulled close.
            Self::Ecp5 => &["--placer-heap-timingweight", "30", "--placer-heap-critexp", "4"],
            Self::Ice40 => &["--router", "router1"],
        }
    }
}

/// The command that reads the scenario's design from `file`.
pub(super) fn read_command(scenario: &Scenario, file: &str) -> Result<String, Error> {
    let newer = OutsideVerilog::of(&scenario.switch)?.is_some_and(|own| own.is_system_verilog());
    Ok(format!("read_verilog {}{file}", if newer { "-sv " } else { "" }))
}

/// The script that maps what `read` reads to the JSON `netlist`. No optimisation crosses the edge
/// of the module `sealed`.
pub(super) fn mapping_script(
    family: Family,
    read: &str,
    top: &str,
    sealed: Option<&str>,
    netlist: &str,
) -> String {
    let seal = sealed.map(|module| format!("setattr -mod -set keep_hierarchy 1 {module}\n"));
    format!(
        "{read}
proc
opt_clean

# Mark each wire in the module whose logic drives it.
setattr -set origin 1 t:$* %co1 w:* %i

{seal}{synthesis} -top {top} -run :map_ram
{overrides}
{synthesis} -top {top} -run map_ram:map_luts

# Keep only those names, and those of memories' entries, so that a name tells which block made it.
# LUT mapping may keep just one name for a net, and flattening brings the names of ports.
{hide_names}
{synthesis} -top {top} -run map_luts:check
setattr -mod -unset keep_hierarchy
flatten
{hide_names}

hierarchy -check
stat
check -noinit
blackbox =A:whitebox
write_json {netlist}
",
        hide_names = "rename -hide w:* a:origin %d w:*] %d; opt_clean",
        seal = seal.unwrap_or_default(),
        synthesis = family.synthesis(),
        overrides = family.overrides(),
    )
}

/// The script that maps what `read` reads to gates, and writes those and their models to `netlist`.
///
/// The gates are the iCE40's, because Yosys has no behaviour for the ECP5's block RAM.
pub(super) fn gate_level_script(read: &str, top: &str, netlist: &str) -> String {
    format!(
        "{read}
{synthesis} -top {top} -run :map_ram
{overrides}
{synthesis} -top {top} -run map_ram:check
splitnets
opt_clean -purge
write_verilog -noattr {netlist}
write_file -a {netlist} +/ice40/cells_sim.v
",
        synthesis = Family::Ice40.synthesis(),
        overrides = Family::Ice40.overrides(),
    )
}
