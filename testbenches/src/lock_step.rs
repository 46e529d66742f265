//! One co-simulation, from building the hardware to its outcome.

use std::fs;
use std::sync::Arc;
use std::time::Instant;

use crosslane_spec::SettingError;
use crosslane_spec::scenario::Scenario;

use crate::alone::Alone;
use crate::bench::{Batch, Bench, Shape};
use crate::device::{Device, Response};
use crate::link::{LinkBench, LinkCoverage};
use crate::switch::Switch;
use crate::verilator::Design;
use crate::wave::{self, WaveFile};
use crate::{
    Against, Cause, Error, Failure, Options, Outcome, OutsideArbiters, Progress, RoundCoverage,
    Seconds, netlist, verilator,
};

/// Runs the golden model and each form of the switch on one stimulus.
pub fn cosim(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome, Error> {
    run::<Switch>(scenario, options, progress)
}

/// Runs the arbiter's model and each form of the arbiter alone on random rounds.
pub fn cosim_arbiter(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<RoundCoverage>, Error> {
    run::<Alone>(scenario, options, progress)
}

/// Runs the golden link and each form of the link against a golden far end, over a bad wire.
pub fn cosim_link(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<LinkCoverage>, Error> {
    run::<LinkBench>(scenario, options, progress)
}

fn check(scenario: &Scenario, against: &[Against]) -> Result<(), SettingError> {
    scenario.check_hardware()?;
    if scenario.top() != scenario.verilog.top {
        return Err(SettingError::new(
            "fabric.topology",
            "it is no one switch",
            "call `cosim_fabric`",
        ));
    }
    match scenario.switch.arbiter_verilog() {
        _ if against.is_empty() => {
            Err(SettingError::new("against", "it is empty", "use native or verilator"))
        }
        Some(file) if against.contains(&Against::Native) => Err(SettingError::new(
            "--against",
            format!("`native` simulates only Rust, and cannot run {file}"),
            "use verilator or netlist",
        )),
        _ => Ok(()),
    }
}

pub(crate) fn run<B: Bench>(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<B::Coverage>, Error> {
    let scenario = &mut scenario.clone();
    scenario.verilog.top = B::TOP;
    check(scenario, &options.against)?;
    let arbiters = OutsideArbiters::new(options.registry.clone(), options.cache.clone());
    let shape = &B::Shape::of(scenario, options)?;
    let mut bench = B::new(scenario, shape, arbiters.source(scenario, progress)?)?;
    let devices = options
        .against
        .iter()
        .map(|&against| start::<B>(against, scenario, shape, options, progress));
    let devices = devices.collect::<Result<Vec<_>, _>>()?;
    let mut wave = options
        .wave
        .as_deref()
        .map(|path| WaveFile::create::<B>(path, scenario, shape))
        .transpose()?;

    let [mut earlier, mut batch] = [(); 2].map(|()| Arc::new(Batch::new(shape)));
    let mut spares = vec![Vec::new(); devices.len()];
    let mut seconds = Seconds::default();
    let mut finding = None;
    while finding.is_none() && !bench.is_over() {
        std::mem::swap(&mut earlier, &mut batch);
        let verdict = timed(&mut seconds.harness, || {
            Arc::make_mut(&mut batch).fill(&mut bench, earlier.end())
        });
        finding = verdict.err().map(|cause| Finding { at: batch.len - 1, cause, actual: None });

        for (device, spare) in devices.iter().zip(&mut spares) {
            device.begin(batch.clone(), std::mem::take(spare));
        }
        for (device, spare) in devices.iter().zip(&mut spares) {
            let response = device.finish();
            match device.against {
                Against::Native => seconds.native += response.time.as_secs_f64(),
                Against::Verilator => seconds.verilator += response.time.as_secs_f64(),
                Against::Netlist => seconds.netlist += response.time.as_secs_f64(),
            }
            let found =
                timed(&mut seconds.harness, || judge(shape, device.against, &batch, &response));
            finding = finding.into_iter().chain(found).min_by_key(|finding| finding.at);
            *spare = response.outputs;
        }
        if let Some(wave) = &mut wave {
            wave.add(wave::frames(&batch, finding.as_ref()))?;
        }
        progress(Progress::Cycle(bench.progress()));
    }
    wave.map(WaveFile::close).transpose()?;

    let cycles = batch.first + finding.as_ref().map_or(batch.len, |finding| finding.at + 1) as u64;
    let failure = finding.map(|finding| {
        let frames = wave::frames(&earlier, None).chain(wave::frames(&batch, Some(&finding)));
        let waveform = wave::last_cycles(scenario, shape, frames);
        Failure { cycle: cycles - 1, cause: finding.cause, waveform }
    });
    let (packets, coverage) = bench.tally();
    Ok(Outcome { cycles, packets, coverage, seconds, failure })
}

/// Something wrong in a batch.
pub struct Finding<B: Bench> {
    pub at: usize,
    pub cause: Cause,
    /// The hardware's outputs, where they differ from the model's.
    pub actual: Option<B::Outputs>,
}

pub fn start<B: Bench>(
    against: Against,
    scenario: &Scenario,
    shape: &B::Shape,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Device<B>, Error> {
    let (shape, seed) = (shape.clone(), scenario.run.seed);
    if against == Against::Native {
        return Ok(Device::start(against, move || Ok(B::native(&shape))));
    }
    let mut verilog = match &options.rtl {
        Some(path) => fs::read(path).map_err(Error::file("read", path, "export it again"))?,
        None => shape.verilog(scenario)?.into_bytes(),
    };
    if against == Against::Netlist {
        verilator::version()?;
        verilog = netlist::map(scenario, &verilog, &options.cache, progress)?;
    }
    let design = Design {
        title: format!("the {}", scenario.verilog.top),
        top: crosslane_gen::top_module(scenario),
        parameters: Vec::new(),
        pins: shape.pins(scenario),
        ports: scenario.switch.ports,
        verilog,
        is_netlist: against == Against::Netlist,
    };
    let library = design.build(&options.cache, |_| Ok(()), progress)?;
    Ok(Device::start(against, move || B::verilated(library, &shape, seed)))
}

fn judge<B: Bench>(
    shape: &B::Shape,
    against: Against,
    batch: &Batch<B>,
    response: &Response<B>,
) -> Option<Finding<B>> {
    let cycles = batch.expected.iter().zip(&response.outputs).take(response.cycles).enumerate();
    let mut cycles = cycles.skip(B::SETTLING.saturating_sub(batch.first) as usize);
    let mismatch = cycles.find_map(|(at, (expected, actual))| {
        let cause = B::difference(shape, against, &batch.inputs[at], expected, actual)?;
        Some(Finding { at, cause, actual: Some(actual.clone()) })
    });
    mismatch.or_else(|| {
        Some(Finding { at: response.cycles, cause: response.halt.clone()?, actual: None })
    })
}

fn timed<T>(seconds: &mut f64, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *seconds += began.elapsed().as_secs_f64();
    result
}
