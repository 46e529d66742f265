//! One design on one part: its files, its steps, and what they find.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::{SettingError, SwitchConfig};
use strum::VariantArray;

use super::area::{Area, BlockArea};
use super::fit::Fit;
use super::owners::Owners;
use super::part::{Family, Part};
use super::report::{self, Packed, Report};
use super::script::{Stage, Step, product, shell_script};
use super::timing::Timing;
use super::tools::Tool;
use super::{Error, options};
use crate::File;

const YOSYS_SCRIPT: &str = "synth.ys";
const HARNESS: &str = "harness";
const SELF_TEST: &str = "self-test";

/// What is to be built.
pub(super) struct Design {
    pub verilog: String,
    pub top: String,
    /// The module whose edge no optimisation may cross.
    pub sealed: Option<String>,
    /// With pins, the design is for a board and ends as a bitstream.
    pub pins: Option<File>,
    pub clock_mhz: f64,
}

/// A design's way through the tools, all of which are known to be installed.
pub struct Flow {
    switch: SwitchConfig,
    top: Top,
    part: Part,
    clock_mhz: f64,
    /// The name of all that is around the switch.
    outside: &'static str,
    files: Vec<File>,
    steps: Vec<Step>,
}

/// What a flow found.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The sum of the blocks.
    pub area: Area,
    /// The switch's blocks, and a board's self-test.
    pub blocks: Vec<BlockArea>,
    /// The harness, which is no part of the area.
    pub harness: Option<Area>,
    /// The clock that timing is judged at.
    pub clock_mhz: f64,
    /// None unless the design was routed.
    pub timing: Option<Timing>,
    /// Whether the routed design is too slow for its clock.
    pub missed_timing: bool,
    /// For a board, unless timing was missed.
    pub bitstream: Option<PathBuf>,
}

impl Flow {
    /// Measures the top module inside its harness, as far as the stage `last`.
    pub fn in_harness(scenario: &Scenario, part: Part, last: Stage) -> Result<Self, Error> {
        let (verilog, core) = crate::harness(scenario)?;
        let design = Design {
            verilog,
            top: format!("{}_{HARNESS}", scenario.verilog.prefix),
            sealed: Some(core),
            pins: None,
            clock_mhz: scenario.switch.clock_mhz,
        };
        Self::new(scenario, design, part, last.min(Stage::Route))
    }

    pub(super) fn new(
        scenario: &Scenario,
        design: Design,
        part: Part,
        last: Stage,
    ) -> Result<Self, Error> {
        let (family, seed) = (part.family(), scenario.run.seed);
        // Not every nextpnr takes more than an `int`.
        SettingError::check_range("run.seed", seed, 0..=i32::MAX as u64)?;
        let stages = Stage::VARIANTS.iter().copied().filter(|&stage| stage <= last);
        let tools = Tool::find_all(stages.clone().map(|stage| stage.tool(family)))?;
        let steps: Vec<_> = stages
            .zip(tools)
            .map(|(stage, tool)| Step {
                stage,
                tool,
                arguments: design.arguments(stage, &part, seed),
            })
            .collect();

        let Design { verilog, top, sealed, pins, clock_mhz } = design;
        let source = format!("{top}.v");
        let read = options::read_command(scenario, &source)?;
        let mapping =
            options::mapping_script(family, &read, &top, sealed.as_deref(), product::NETLIST);
        let outside = if pins.is_some() { SELF_TEST } else { HARNESS };
        let file = |name: &str, text| File { name: name.into(), text };
        let mut files = vec![
            file(&source, verilog),
            file(YOSYS_SCRIPT, mapping),
            file("run.sh", shell_script(&steps)),
            file("scenario.toml", scenario.portable().to_toml()),
        ];
        files.extend(pins);
        let (switch, top) = (scenario.switch.clone(), scenario.verilog.top);
        Ok(Self { switch, top, part, clock_mhz, outside, files, steps })
    }

    /// The sources and scripts, which must be in the folder that the flow runs in.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// Its stages, in order.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = Stage> {
        self.steps.iter().map(|step| step.stage)
    }

    /// Runs the tools in `folder`, and tells `progress` as each starts.
    pub fn run(&self, folder: &Path, progress: &mut dyn FnMut(Stage)) -> Result<Outcome, Error> {
        clear(folder)?;
        let mut run = |stage| -> Result<bool, Error> {
            let Some(step) = self.steps.iter().find(|step| step.stage == stage) else {
                return Ok(false);
            };
            progress(stage);
            step.tool.run(&step.arguments, folder, &folder.join(stage.log()))?;
            Ok(true)
        };
        let fit = Fit { switch: &self.switch, top: self.top, part: &self.part };
        fit.check_buffers()?;
        run(Stage::Check).map_err(|error| self.blame_part(error))?;
        run(Stage::Synthesize)?;
        run(Stage::Pack)?;

        let Packed { modules } = report::read(&folder.join(product::PACKED))?;
        let netlist = modules.into_values().next().unwrap_or_default();
        let owners = Owners::of(&netlist, self.outside);
        let blocks = BlockArea::all(&netlist, &owners);
        let usage = report::read(&folder.join(product::UTILISATION))?;
        fit.check_cells(&usage, &blocks)?;

        // nextpnr fails a design that misses timing, but only after writing its report.
        let routed = run(Stage::Route);
        let report = report::read::<Report>(&folder.join(product::TIMING));
        let (timing, missed_timing) = match (routed, report) {
            (Ok(false), _) => (None, false),
            (Ok(true), report) => self.judge(&report?, &owners),
            (Err(_), Ok(report)) if report.misses_a_clock() => self.judge(&report, &owners),
            (Err(error), _) if is_crowding(&error) => {
                return Err(fit.crowded(&usage, &blocks).map_or(error, Error::from));
            }
            (Err(error), _) => return Err(error),
        };
        let bitstream = folder.join(bitstream(self.part.family()));
        if missed_timing {
            remove(&folder.join(product::LAYOUT))?;
        }
        let packed =
            !missed_timing && run(Stage::Bitstream).inspect_err(|_| _ = remove(&bitstream))?;

        let (harness, blocks): (Vec<_>, Vec<_>) =
            blocks.into_iter().partition(|block| block.block == HARNESS);
        Ok(Outcome {
            area: blocks.iter().map(|block| block.area).sum(),
            blocks,
            harness: harness.first().map(|block| block.area),
            clock_mhz: self.clock_mhz,
            timing,
            missed_timing,
            bitstream: packed.then_some(bitstream),
        })
    }

    /// The timing, and whether it is missed. A constraint file can ask nextpnr for more than the
    /// design's clock, but cannot excuse less.
    fn judge(&self, report: &Report, owners: &Owners) -> (Option<Timing>, bool) {
        let timing = Timing::of(report, owners);
        let too_slow = timing.as_ref().is_some_and(|timing| timing.fmax_mhz < self.clock_mhz);
        (timing, too_slow || report.misses_a_clock())
    }

    /// With no design to read, what nextpnr refuses is the part.
    fn blame_part(&self, error: Error) -> Error {
        let Error::Tool { cause, .. } = &error else { return error };
        let said = cause.trim_start_matches("ERROR: ").trim_end_matches('.');
        match said {
            _ if !cause.starts_with("ERROR: ") => error,
            _ if said.contains("package") => {
                SettingError::new("--package", said, self.part.package_hint()).into()
            }
            _ if said.contains("speed") => SettingError::new("--speed", said, "give that").into(),
            _ => error,
        }
    }
}

impl Design {
    fn arguments(&self, stage: Stage, part: &Part, seed: u64) -> Vec<String> {
        let family = part.family();
        let (pins_flag, no_pins, layout_flag) = match family {
            Family::Ecp5 => ("--lpf", "--lpf-allow-unconstrained", "--textcfg"),
            Family::Ice40 => ("--pcf", "--pcf-allow-unconstrained", "--asc"),
        };
        let (clock, seed) = (self.clock_mhz.to_string(), seed.to_string());
        let (pins, layout) = match &self.pins {
            Some(file) => (vec![pins_flag, &file.name], vec![layout_flag, product::LAYOUT]),
            None => (vec![no_pins], Vec::new()),
        };
        let design = [&["--json", product::NETLIST, "--freq", &clock], &*pins].concat();
        let words = |words: &[&[&str]]| words.concat().into_iter().map(String::from).collect();
        let nextpnr = |rest| [part.arguments(), words(rest)].concat();
        match stage {
            Stage::Check => part.arguments(),
            Stage::Synthesize => words(&[&["-s", YOSYS_SCRIPT]]),
            Stage::Pack => nextpnr(&[
                &design,
                &["--pack-only", "--write", product::PACKED, "--report", product::UTILISATION],
            ]),
            Stage::Route => nextpnr(&[
                &design,
                family.routing(),
                &["--seed", &seed, "--report", product::TIMING],
                &layout,
            ]),
            Stage::Bitstream => words(&[&[product::LAYOUT, bitstream(family)]]),
        }
    }
}

fn bitstream(family: Family) -> &'static str {
    match family {
        Family::Ecp5 => product::ECP5_BITSTREAM,
        Family::Ice40 => product::ICE40_BITSTREAM,
    }
}

/// Whether nextpnr's placer gave up for want of room.
fn is_crowding(error: &Error) -> bool {
    const SIGNS: [&str; 3] = ["legal placement", "Failed to expand region", "Unable to place cell"];
    matches!(error, Error::Tool { cause, .. } if SIGNS.iter().any(|sign| cause.contains(sign)))
}

/// Removes what an earlier run made, so that nothing of it passes for this run's.
fn clear(folder: &Path) -> Result<(), Error> {
    let build = folder.join(product::FOLDER);
    fs::create_dir_all(&build).map_err(Error::file("create", &build))?;
    let logs = Stage::VARIANTS.iter().map(|stage| stage.log());
    product::ALL
        .map(String::from)
        .into_iter()
        .chain(logs)
        .try_for_each(|name| remove(&folder.join(name)))
}

fn remove(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Error::file("remove", path)(error))
        }
        _ => Ok(()),
    }
}
