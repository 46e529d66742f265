//! `crosslane synth`: area and clock on an FPGA, or a bitstream for a board.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use comfy_table::CellAlignment;
use crosslane_gen::board::Board;
use crosslane_gen::synth::{Area, BlockArea, Family, Flow, Leg, Outcome, Part, Stage, Target};
use crosslane_spec::scenario::{Scenario, Top};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use strum::VariantNames;

use super::{FolderArgs, Verdict, top_row, with_inputs};
use crate::arbiters::Arbiters;
use crate::folder::Folder;
use crate::output::{self, Output};
use crate::scenario_args::ScenarioArgs;

const CLOCK: &str = "switch.clock_mhz";
const ICE40_CLOCK_MHZ: &str = "50";

#[derive(Args)]
pub struct Synth {
    #[command(flatten)]
    folder: FolderArgs,
    /// The FPGA to measure on [default: ecp5-85k]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Target::VARIANTS)
        .try_map(|name| name.parse::<Target>()))]
    target: Option<Target>,
    /// Build a bitstream of the self-test for this board
    #[arg(long, value_name = "NAME", conflicts_with = "target")]
    #[arg(value_parser = PossibleValuesParser::new(Board::VARIANTS)
        .try_map(|name| name.parse::<Board>()))]
    board: Option<Board>,
    /// Your own pins for the self-test: an LPF file on ECP5, a PCF file on iCE40
    #[arg(long, value_name = "FILE", requires = "board", conflicts_with = "target")]
    constraints: Option<PathBuf>,
    /// Stop when the area is known
    #[arg(long)]
    no_route: bool,
    /// Another device, as nextpnr names it: 25k, 45k, up5k, ...
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// Another package, such as CABGA256 or tq144
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// Another speed grade of an ECP5: 6, 7 or 8
    #[arg(long, value_name = "GRADE")]
    speed: Option<u8>,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Synth {
    pub fn run(self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        let part = self.part()?;
        let scenario = self.scenario(arbiters, &part)?;
        crosslane_testbenches::check_verilog(&scenario.switch)?;
        let flow = self.flow(&scenario, part.clone())?;
        let folder = Folder::from(self.folder);
        folder.write_bytes(&with_inputs(flow.files(), &mut scenario.portable()))?;

        let outcome = run_with_progress(&flow, &folder)?;
        let verdict = if outcome.missed_timing { Verdict::Faulty } else { Verdict::Sound };
        output.print(Findings::new(scenario.verilog.top, &part, outcome), &scenario)?;
        Ok(verdict)
    }

    fn part(&self) -> Result<Part> {
        let chosen = self.board.map(Board::part).or(self.target.map(Part::from));
        let mut part = match (chosen, &self.device) {
            (Some(part), Some(device)) => part.with_device(device)?,
            (Some(part), None) => part,
            (None, Some(device)) => Part::named(device)?,
            (None, None) => Target::default().into(),
        };
        if let Some(package) = &self.package {
            part = part.with_package(package)?;
        }
        if let Some(speed) = self.speed {
            part = part.with_speed(speed)?;
        }
        Ok(part)
    }

    fn scenario(&self, arbiters: &Arbiters, part: &Part) -> Result<Scenario> {
        let mut settings = arbiters.settings();
        if let Some(board) = self.board {
            board.preset(&mut settings);
        }
        let mut settings = self.scenario.over(settings)?;
        if part.family() == Family::Ice40 && !settings.has(CLOCK) {
            settings.set(CLOCK, ICE40_CLOCK_MHZ)?;
        }
        Ok(settings.hardware_or_arbiter()?)
    }

    fn flow(&self, scenario: &Scenario, part: Part) -> Result<Flow> {
        let last = if self.no_route { Stage::Pack } else { Stage::Bitstream };
        let pins = self.constraints.as_deref().map(read_constraints).transpose()?;
        Ok(match self.board {
            Some(board) => Flow::for_board(scenario, board, pins, part, last)?,
            None => Flow::in_harness(scenario, part, last)?,
        })
    }
}

fn read_constraints(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| {
        let name = path.display();
        anyhow!(
            "--constraints: cannot read {name}: {error}; name an LPF or PCF file, saved as UTF-8"
        )
    })
}

fn run_with_progress(flow: &Flow, folder: &Folder) -> Result<Outcome> {
    let style = ProgressStyle::with_template("{spinner} [{pos}/{len}] {msg} {elapsed}")?;
    let spinner = ProgressBar::new(flow.stages().len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Ok(flow.run(&folder.path, &mut |stage| {
        spinner.set_message(stage.to_string());
        spinner.inc(1);
    })?)
}

#[derive(Serialize)]
struct Findings {
    result: Closure,
    top: Top,
    part: String,
    #[serde(flatten)]
    area: Area,
    fmax_mhz: Option<f64>,
    clock_mhz: f64,
    bitstream: Option<String>,
    blocks: Vec<BlockArea>,
    harness: Option<Area>,
    critical_path: Vec<Leg>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Closure {
    Met,
    Missed,
    NotRouted,
}

impl Findings {
    fn new(top: Top, part: &Part, outcome: Outcome) -> Self {
        let Outcome { area, blocks, harness, clock_mhz, timing, missed_timing, bitstream } =
            outcome;
        let result = match timing {
            None => Closure::NotRouted,
            Some(_) if missed_timing => Closure::Missed,
            Some(_) => Closure::Met,
        };
        Self {
            result,
            top,
            part: part.to_string(),
            area,
            fmax_mhz: timing.as_ref().map(|timing| timing.fmax_mhz),
            clock_mhz,
            bitstream: bitstream.map(|path| path.display().to_string()),
            blocks,
            harness,
            critical_path: timing.map(|timing| timing.critical_path).unwrap_or_default(),
        }
    }

    fn summary(&self) -> String {
        let clock = self.clock_mhz;
        let timing = match self.result {
            Closure::Met => format!("met at {clock} MHz"),
            Closure::Missed => {
                format!("MISSED at {clock} MHz; lower --clock-mhz, or try another --seed")
            }
            Closure::NotRouted => "not routed".into(),
        };
        let mut table = output::columns();
        table.add_rows(top_row(self.top));
        table.add_row(["part", &self.part]);
        table.add_rows(self.fmax_mhz.map(|fmax| ["Fmax".into(), format!("{fmax:.2} MHz")]));
        table.add_row(["timing", &timing]);
        table.add_rows(self.bitstream.as_deref().map(|path| ["bitstream", path]));
        table.trim_fmt()
    }

    fn areas(&self) -> String {
        let blocks = self.blocks.iter().map(|block| (block.block.as_str(), block.area));
        let harness = self.harness.map(|area| ("harness, not counted", area));
        let mut table = output::columns();
        table.set_header(["block", "LUTs", "flip-flops", "block RAMs"]);
        for (name, Area { luts, ffs, brams }) in blocks.chain([("total", self.area)]).chain(harness)
        {
            table.add_row([name.into(), luts.to_string(), ffs.to_string(), brams.to_string()]);
        }
        table
            .column_iter_mut()
            .skip(1)
            .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table.trim_fmt()
    }

    fn path(&self) -> String {
        let mut table = output::columns();
        table.set_header(["critical path", "ns", "signals"]);
        for Leg { block, ns, signals } in &self.critical_path {
            table.add_row([block, &format!("{ns:.2}"), &signals.join("\n")]);
        }
        table.trim_fmt()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.summary(), self.areas())?;
        if !self.critical_path.is_empty() {
            write!(f, "\n\n{}", self.path())?;
        }
        Ok(())
    }
}
