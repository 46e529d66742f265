//! One co-simulation, from building the hardware to its outcome.

use std::fs;
use std::sync::Arc;
use std::time::Instant;

use crosslane_hw::NativeSwitch;
use crosslane_spec::SettingError;
use crosslane_spec::pins::Outputs;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::RESET_DELAY;

use crate::bench::{Batch, Bench};
use crate::device::{Device, Response};
use crate::failure::difference;
use crate::wave::{self, WaveFile};
use crate::{
    Against, Cause, Error, Failure, Options, Outcome, Progress, Seconds, netlist, verilator,
};

/// Runs the golden model and each form of the hardware on one stimulus.
pub fn cosim(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome, Error> {
    scenario.check()?;
    let config = &scenario.switch;
    config.check_hardware()?;
    if options.against.is_empty() {
        return Err(SettingError::new("against", "it is empty", "use native or verilator").into());
    }
    let devices =
        options.against.iter().map(|&against| start(against, scenario, options, progress));
    let devices = devices.collect::<Result<Vec<_>, _>>()?;
    let mut wave =
        options.wave.as_deref().map(|path| WaveFile::create(path, config)).transpose()?;

    let mut bench = Bench::new(scenario);
    let [mut earlier, mut batch] = [(); 2].map(|()| Arc::new(Batch::new(config)));
    let mut spares = vec![Vec::new(); devices.len()];
    let mut seconds = Seconds::default();
    let mut finding = None;
    while finding.is_none() && !bench.stimulus.is_over() {
        std::mem::swap(&mut earlier, &mut batch);
        let verdict = timed(&mut seconds.harness, || bench.fill(Arc::make_mut(&mut batch)));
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
            let found = timed(&mut seconds.harness, || judge(device.against, &batch, &response));
            finding = finding.into_iter().chain(found).min_by_key(|finding| finding.at);
            *spare = response.outputs;
        }
        if let Some(wave) = &mut wave {
            wave.add(wave::frames(&batch, finding.as_ref()))?;
        }
        progress(Progress::Cycle(bench.stimulus.traffic_cycles()));
    }
    wave.map(WaveFile::close).transpose()?;

    let cycles = batch.first + finding.as_ref().map_or(batch.len, |finding| finding.at + 1) as u64;
    let failure = finding.map(|finding| {
        let frames = wave::frames(&earlier, None).chain(wave::frames(&batch, Some(&finding)));
        let waveform = wave::last_cycles(config, frames);
        Failure { cycle: cycles - 1, cause: finding.cause, waveform }
    });
    let (packets, coverage) = (bench.stimulus.delivered(), bench.coverage());
    Ok(Outcome { cycles, packets, coverage, seconds, failure })
}

/// Something wrong in a batch.
pub struct Finding {
    pub at: usize,
    pub cause: Cause,
    /// The hardware's outputs, where they differ from the model's.
    pub actual: Option<Outputs>,
}

fn start(
    against: Against,
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Device, Error> {
    let (config, seed) = (scenario.switch.clone(), scenario.run.seed);
    if against == Against::Native {
        return Ok(Device::start(against, move || Ok(NativeSwitch::new(&config))));
    }
    let mut verilog = match &options.rtl {
        Some(path) => fs::read(path).map_err(Error::file("read", path, "export it again"))?,
        None => crosslane_gen::verilog(scenario)?.into_bytes(),
    };
    if against == Against::Netlist {
        verilator::version()?;
        verilog = netlist::map(scenario, &verilog, &options.cache, progress)?;
    }
    let library = verilator::build(scenario, &verilog, against, &options.cache, progress)?;
    Ok(Device::start(against, move || library.power_up(&config, seed)))
}

fn judge(against: Against, batch: &Batch, response: &Response) -> Option<Finding> {
    let cycles = batch.expected.iter().zip(&response.outputs).take(response.cycles).enumerate();
    // Until the first reset has had its effect, the hardware's state is whatever power-up left.
    let mut cycles = cycles.skip(RESET_DELAY.saturating_sub(batch.first) as usize);
    let mismatch = cycles.find_map(|(at, (expected, actual))| {
        let cause = difference(against, expected, actual)?;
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
