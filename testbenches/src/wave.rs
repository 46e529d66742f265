//! Waveforms of the pins, as VCD. Each port's part of a pin is a signal of its own.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crosslane_spec::pins::Pin;
use crosslane_spec::scenario::Scenario;
use itertools::Itertools;
use vcd::{IdCode, TimescaleUnit, Value};

use crate::Error;
use crate::bench::{Batch, Bench, Shape};
use crate::lock_step::Finding;

/// How much of a failed run is kept.
const LAST_CYCLES: usize = 256;

/// The pins in one cycle.
pub struct Frame<'a, B: Bench> {
    cycle: u64,
    inputs: &'a B::Inputs,
    expected: &'a B::Outputs,
    actual: &'a B::Outputs,
}

/// A batch's cycles, up to and including what was found wrong in it.
pub fn frames<'a, B: Bench>(
    batch: &'a Batch<B>,
    finding: Option<&'a Finding<B>>,
) -> impl Iterator<Item = Frame<'a, B>> {
    (0..finding.map_or(batch.len, |finding| finding.at + 1)).map(move |at| {
        let (inputs, expected) = (&batch.inputs[at], &batch.expected[at]);
        let actual =
            finding.filter(|finding| finding.at == at).and_then(|finding| finding.actual.as_ref());
        Frame {
            cycle: batch.first + at as u64,
            inputs,
            expected,
            actual: actual.unwrap_or(expected),
        }
    })
}

pub fn last_cycles<'a, B: Bench>(
    scenario: &Scenario,
    shape: &B::Shape,
    frames: impl Iterator<Item = Frame<'a, B>>,
) -> String {
    let mut text = Vec::new();
    let written = Wave::new::<B>(&mut text, scenario, shape)
        .and_then(|mut wave| wave.add(frames.tail(LAST_CYCLES)));
    written.expect("memory takes any write");
    String::from_utf8(text).expect("VCD is ASCII")
}

pub struct WaveFile {
    wave: Wave<BufWriter<File>>,
    path: PathBuf,
}

impl WaveFile {
    pub fn create<B: Bench>(
        path: &Path,
        scenario: &Scenario,
        shape: &B::Shape,
    ) -> Result<Self, Error> {
        let wave = File::create(path)
            .and_then(|file| Wave::new::<B>(BufWriter::new(file), scenario, shape));
        Ok(Self { wave: wave.map_err(unwritable(path))?, path: path.into() })
    }

    pub fn add<'a, B: Bench>(
        &mut self,
        frames: impl Iterator<Item = Frame<'a, B>>,
    ) -> Result<(), Error> {
        self.wave.add(frames).map_err(unwritable(&self.path))
    }

    pub fn close(mut self) -> Result<(), Error> {
        self.wave.writer.flush().map_err(unwritable(&self.path))
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error + use<> {
    Error::file("write", path, "choose a folder that you can write to and that has room")
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Scope {
    Inputs,
    Expected,
    Actual,
}

struct Trace {
    scope: Scope,
    pin: Pin,
    port: usize,
    code: IdCode,
    shown: Option<Option<Vec<u8>>>,
}

struct Wave<W: Write> {
    writer: vcd::Writer<W>,
    clock: IdCode,
    traces: Vec<Trace>,
}

impl<W: Write> Wave<W> {
    /// A cycle is ten nanoseconds, so that a time shows its cycle's number.
    const PERIOD: u64 = 10;

    fn new<B: Bench>(sink: W, scenario: &Scenario, shape: &B::Shape) -> io::Result<Self> {
        let mut writer = vcd::Writer::new(sink);
        writer.timescale(1, TimescaleUnit::NS)?;
        writer.add_module("cosim")?;
        let clock = writer.add_wire(1, "clock")?;
        let mut traces = Vec::new();
        for scope in [Scope::Inputs, Scope::Expected, Scope::Actual] {
            writer.add_module(&scope.to_string())?;
            let pins = shape.pins(scenario).into_iter().filter(|pin| pin.name != "clock");
            for pin in pins.filter(|pin| pin.output == (scope != Scope::Inputs)) {
                for port in 0..pin.parts(&scenario.switch) {
                    let name = if pin.per_port {
                        B::trace_name(shape, &pin, port)
                    } else {
                        pin.name.into()
                    };
                    let code = writer.add_wire(pin.bits as u32, &name)?;
                    traces.push(Trace { scope, pin, port, code, shown: None });
                }
            }
            writer.upscope()?;
        }
        writer.upscope()?;
        writer.enddefinitions()?;
        Ok(Self { writer, clock, traces })
    }

    fn add<'a, B: Bench>(&mut self, frames: impl Iterator<Item = Frame<'a, B>>) -> io::Result<()> {
        for frame in frames {
            self.writer.timestamp(frame.cycle * Self::PERIOD)?;
            self.writer.change_scalar(self.clock, true)?;
            for trace in &mut self.traces {
                let outputs =
                    if trace.scope == Scope::Actual { frame.actual } else { frame.expected };
                let value = B::trace(&trace.pin, trace.port, frame.inputs, outputs);
                if trace.shown.as_ref() != Some(&value) {
                    let bit = |at: usize| {
                        value
                            .as_ref()
                            .map_or(Value::X, |bytes| (bytes[at / 8] >> (at % 8) & 1 == 1).into())
                    };
                    self.writer.change_vector(trace.code, (0..trace.pin.bits).rev().map(bit))?;
                    trace.shown = Some(value);
                }
            }
            self.writer.timestamp(frame.cycle * Self::PERIOD + Self::PERIOD / 2)?;
            self.writer.change_scalar(self.clock, false)?;
        }
        Ok(())
    }
}
