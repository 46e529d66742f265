//! `crosslane cosim`: the golden model and the hardware in lock step.

use std::path::{self, Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use crosslane_fabric::Fabric;
use crosslane_gen::File;
use crosslane_spec::scenario::{Scenario, Top, TopologyChoice};
use crosslane_testbenches::{
    Against, Error, Failure, Options, Outcome, Progress, Seconds, cosim, cosim_arbiter,
    cosim_endpoint, cosim_fabric, cosim_link, cosim_system,
};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::{Verdict, shown, top_row, total_cycles, with_inputs};
use crate::arbiters::Arbiters;
use crate::draft::{self, Draft};
use crate::folder::{Folder, hash};
use crate::output::{self, Output};
use crate::scenario_args::{ScenarioArgs, add_file};

const SCENARIO: &str = "scenario.toml";
const WAVEFORM: &str = "failure.vcd";
const FAILURES: &str = "crosslane-failures";
/// Hexadecimal digits in the name of a failure's folder.
const NAME_DIGITS: usize = 12;

#[derive(Args)]
pub struct Cosim {
    /// The forms of the hardware to check [default: native,verilator; with a Verilog arbiter, verilator]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(["native", "verilator", "netlist"])
        .try_map(|name| name.parse::<Against>()))]
    against: Vec<Against>,
    /// Check the Verilog in this folder, under its scenario.toml, instead of a fresh export
    #[arg(long, value_name = "DIR")]
    rtl: Option<PathBuf>,
    /// In a fabric: build only this switch, by name or GUID, and model the others
    #[arg(long, value_name = "NAME", conflicts_with = "rtl")]
    switch: Option<String>,
    /// Write every pin of the whole run to this VCD file
    #[arg(long, value_name = "FILE")]
    wave: Option<PathBuf>,
    /// Where to save a failure [default: a folder of its own in crosslane-failures]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files there that were edited, or that crosslane did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Cosim {
    pub fn run(mut self, arbiters: &Arbiters, output: Output) -> Result<Verdict> {
        self.against = self.against.iter().copied().unique_by(Against::to_string).collect();
        let (scenario, rtl) = match &self.rtl {
            Some(folder) => {
                self.exported(arbiters, folder).map(|(scenario, rtl)| (scenario, Some(rtl)))?
            }
            None => (self.scenario.settings(arbiters)?.hardware_or_arbiter()?, None),
        };
        let top = scenario.top();
        ensure!(
            self.switch.is_none() || top == Top::Fabric,
            "--switch: there is no fabric to choose from; add --topology, or leave --switch out"
        );
        ensure!(
            !scenario.traffic.pattern.is_workload() || top == Top::Fabric,
            "traffic.pattern: only a fabric is co-simulated under `{}`; add --topology, \
             or use a random pattern",
            scenario.traffic.pattern
        );
        if let TopologyChoice::File(_) = scenario.fabric.topology {
            Fabric::new(&scenario)?.topology.warnings.iter().for_each(output::warn);
        }
        if self.against.is_empty() {
            let native = scenario.switch.arbiter_verilog().is_none().then_some(Against::Native);
            self.against.extend(native.into_iter().chain([Against::Verilator]));
        }
        let wave = self.wave.as_deref().map(|path| draft::WAVEFORM.reserve(path)).transpose()?;
        if let Some(path) = &self.output {
            Folder { path: path.clone(), force: self.force }.reserve(&[SCENARIO, WAVEFORM])?;
        }

        let options = Options {
            against: self.against.clone(),
            rtl,
            switch: self.switch.clone(),
            wave: wave.as_ref().map(Draft::path),
            cache: arbiters.cache.clone(),
            registry: arbiters.registry.clone(),
        };
        let Outcome { cycles, packets, coverage, seconds, failure } = match top {
            Top::Switch => run(cosim, &scenario, &options)?,
            Top::Arbiter => run(cosim_arbiter, &scenario, &options)?,
            Top::Link => run(cosim_link, &scenario, &options)?,
            Top::Endpoint => run(cosim_endpoint, &scenario, &options)?,
            Top::System => run(cosim_system, &scenario, &options)?,
            Top::Fabric => run(cosim_fabric, &scenario, &options)?,
        };
        wave.map(Draft::keep).transpose()?;

        let mismatch = failure.map(|failure| self.preserve(failure, &scenario));
        let (result, verdict) = match mismatch {
            Some(_) => ("mismatch", Verdict::Faulty),
            None => ("match", Verdict::Sound),
        };
        let against = self.against.iter().map(Against::to_string).collect();
        let findings =
            Findings { result, top, cycles, packets, against, coverage, seconds, mismatch };
        output.print(findings, &scenario)?;
        Ok(verdict)
    }

    /// The scenario for the export in `folder`, and its Verilog file.
    fn exported(&self, arbiters: &Arbiters, folder: &Path) -> Result<(Scenario, PathBuf)> {
        ensure!(
            self.against != [Against::Native],
            "--rtl: `--against native` runs no Verilog; add verilator or netlist, or leave --rtl out"
        );
        let fix = "give --rtl a folder that `crosslane gen` wrote";
        let mut settings = arbiters.settings();
        add_file(&mut settings, &folder.join(SCENARIO), fix)?;
        let built = settings.hardware()?;
        let scenario = self.scenario.over(settings)?.hardware()?;
        if let Some(key) = built.hardware_difference(&scenario) {
            bail!(
                "{key}: the Verilog in {} was built with another value; \
                 leave the setting as it is there, or run `crosslane gen` again",
                folder.display()
            );
        }
        let verilog = folder.join(crosslane_gen::verilog_name(&scenario));
        ensure!(verilog.is_file(), "--rtl: there is no file {}; {fix}", verilog.display());
        Ok((scenario, verilog))
    }

    /// Saves what it takes to study a failure. It is reported even if that cannot be done.
    fn preserve(&self, failure: Failure, scenario: &Scenario) -> Mismatch {
        let (saved, words) = self.save(&failure, scenario).unwrap_or_else(|error| {
            output::complain(&error.context("the failure is not saved"));
            (Vec::new(), env::args_os().map(PathBuf::from).collect())
        });
        Mismatch { failure, saved: shown(saved), repeat: shell_words::join(shown(words)) }
    }

    /// The saved files, and the words of a command that repeats the run from any folder.
    fn save(&self, failure: &Failure, scenario: &Scenario) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let mut portable = scenario.portable();
        let text = portable.to_toml();
        let own = || Path::new(FAILURES).join(&hash(format!("{text}{failure}"))[..NAME_DIGITS]);
        let folder = Folder { path: self.output.clone().unwrap_or_else(own), force: self.force };
        let files = [(SCENARIO, text), (WAVEFORM, failure.waveform.clone())];
        let files = files.map(|(name, text)| File { name: name.into(), text });
        let saved = folder.write_bytes(&with_inputs(&files, &mut portable))?;

        let mut words = vec![
            env::current_exe().context("cannot find this program")?,
            "cosim".into(),
            path::absolute(folder.path.join(SCENARIO))?,
            "--against".into(),
            self.against.iter().join(",").into(),
        ];
        if let Some(rtl) = &self.rtl {
            words.extend(["--rtl".into(), path::absolute(rtl)?]);
        }
        words.extend(self.switch.iter().map(|name| format!("--switch={name}").into()));
        Ok((saved, words))
    }
}

/// The co-simulation of one top module.
type Bench<C> = fn(&Scenario, &Options, &mut dyn FnMut(Progress)) -> Result<Outcome<C>, Error>;

/// The outcome, with the coverage of any bench as a table of counts.
fn run<C: Serialize>(
    bench: Bench<C>,
    scenario: &Scenario,
    options: &Options,
) -> Result<Outcome<Value>> {
    let bar = output::progress("starting", total_cycles(scenario));
    let mut show = |progress| match progress {
        Progress::Mapping => bar.set_message("mapping with Yosys"),
        Progress::Building => bar.set_message("building with Verilator"),
        Progress::Cycle(done) => {
            bar.set_message("comparing pins");
            bar.set_position(done);
        }
    };
    let Outcome { cycles, packets, coverage, seconds, failure } =
        bench(scenario, options, &mut show)?;
    Ok(Outcome { cycles, packets, coverage: serde_json::to_value(coverage)?, seconds, failure })
}

#[derive(Serialize)]
struct Findings {
    result: &'static str,
    top: Top,
    cycles: u64,
    packets: u64,
    against: Vec<String>,
    coverage: Value,
    seconds: Seconds,
    #[serde(flatten)]
    mismatch: Option<Mismatch>,
}

#[derive(Serialize)]
struct Mismatch {
    failure: Failure,
    saved: Vec<String>,
    repeat: String,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = output::columns();
        table.add_row(["result", self.result]);
        table.add_rows(top_row(self.top));
        table.add_row(["against", &self.against.join(", ")]);
        table.add_row(["cycles", &self.cycles.to_string()]);
        table.add_row([self.top.about().delivers, &self.packets.to_string()]);
        table.add_row(["covered", &listed(&self.coverage)]);
        if let Some(Mismatch { failure, saved, repeat }) = &self.mismatch {
            table.add_row(["failure", &failure.to_string()]);
            table.add_rows(saved.iter().map(|file| ["saved", file]));
            table.add_row(["repeat", repeat]);
        }
        f.write_str(&table.trim_fmt())
    }
}

/// Every count with its name, so that a new one shows without a change here.
fn listed(coverage: &Value) -> String {
    let counts = coverage.as_object().into_iter().flatten();
    counts.map(|(name, count)| format!("{count} {}", name.replace('_', " "))).join(", ")
}
