//! Users' own arbiters, made ready for a model to run.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crosslane_gen::outside::{OutsideVerilog, PARAMETER};
use crosslane_sim::arbiter::{Circuit, Registry, Simulator, Source};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{InputFile, SwitchConfig, arbiter_pins};
use regex::Regex;

use crate::verilator::{Design, Library, VerilatedOutside};
use crate::{Error, Progress};

/// A port in a Verilated model's header: its direction, its name, and the ends of its range.
static PORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"VL_(INOUT|IN|OUT)\w*\(&?(\w+),(-?\d+),(-?\d+)").expect("the pattern is valid")
});

/// By file and port count.
type Builds = HashMap<(InputFile, usize), Library>;

/// Arbiters in Rust, and the builds of those in Verilog. Threads may share it, and clones do.
#[derive(Clone, Default)]
pub struct OutsideArbiters {
    registry: Registry,
    cache: PathBuf,
    builds: Arc<Mutex<Builds>>,
}

impl OutsideArbiters {
    /// `cache` is the folder that keeps Verilator's builds.
    pub fn new(registry: Registry, cache: PathBuf) -> Self {
        Self { registry, cache, builds: Arc::default() }
    }

    /// The source of a checked scenario's arbiter, for one run. Its Verilog is built the first time.
    pub fn source(
        &self,
        scenario: &Scenario,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Source, Error> {
        let (ports, seed) = (scenario.switch.crossbar_ports(), scenario.run.seed);
        let verilog = scenario.switch.arbiter_verilog();
        verilog.map(|file| self.library(file, ports, progress)).transpose()?;
        let simulator = verilog.cloned().map(|file| -> Simulator {
            // A fabric's switches may need builds of other sizes.
            let arbiters = self.clone();
            Arc::new(move |ports| {
                let library = arbiters.library(&file, ports, &mut |_| {});
                let library = library.map_err(|error| error.to_string())?;
                let arbiter = VerilatedOutside::after_reset(library, ports, seed)?;
                Ok(Box::new(arbiter) as Box<dyn Circuit>)
            })
        });
        Ok(Source::new(scenario, &self.registry, simulator)?)
    }

    fn library(
        &self,
        file: &InputFile,
        ports: usize,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Library, Error> {
        // A build takes every core, so other threads lose nothing by waiting.
        let mut builds = self.builds.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&library) = builds.get(&(file.clone(), ports)) {
            return Ok(library);
        }
        let (verilog, design) = design(file, ports)?;
        let library = design.build(
            &self.cache,
            |cpp| check_ports(&verilog, ports, &cpp.header()?),
            progress,
        )?;
        builds.insert((file.clone(), ports), library);
        Ok(library)
    }
}

/// Has Verilator check the syntax and the ports of a switch's Verilog arbiter, if it has one.
pub fn check_verilog(config: &SwitchConfig) -> Result<(), Error> {
    let Some(file) = config.arbiter_verilog() else { return Ok(()) };
    let (verilog, design) = design(file, config.crossbar_ports())?;
    check_ports(&verilog, config.crossbar_ports(), &design.translate()?.header()?)
}

fn design(file: &InputFile, ports: usize) -> Result<(OutsideVerilog, Design), Error> {
    let verilog = OutsideVerilog::read(file)?;
    let design = Design {
        title: file.to_string(),
        top: verilog.module().into(),
        parameters: vec![format!("{PARAMETER}={ports}")],
        pins: arbiter_pins::outside(ports),
        ports,
        verilog: verilog.text().into(),
        is_netlist: false,
    };
    Ok((verilog, design))
}

fn check_ports(verilog: &OutsideVerilog, ports: usize, header: &str) -> Result<(), Error> {
    let mut found: Vec<_> = PORT.captures_iter(header).map(|port| port.extract::<4>().1).collect();
    let module = verilog.module();
    for pin in arbiter_pins::outside(ports) {
        let name = pin.name;
        let (direction, word) = if pin.output { ("OUT", "output") } else { ("IN", "input") };
        let (bits, range) =
            if pin.per_port { (ports * ports, " [PORTS*PORTS-1:0]") } else { (1, "") };
        let port = found.iter().position(|port| port[..2] == [direction, name]);
        let cause =
            match port.map(|at| found.remove(at)).map(|[.., left, right]| width(left, right)) {
                Some(actual) if actual == bits => continue,
                Some(actual) => {
                    format!("`{name}` is {actual} bits wide with {ports} ports, not {bits}")
                }
                None => format!("the module `{module}` has no {word} `{name}`"),
            };
        return Err(verilog
            .port_flaw(name, cause, format!("declare `{word}{range} {name}`"))
            .into());
    }
    let Some([_, name, ..]) = found.iter().find(|[direction, ..]| *direction != "OUT") else {
        return Ok(());
    };
    let fix = "an arbiter has only clock, reset, valid and request".into();
    Err(verilog.port_flaw(name, format!("nothing would drive the input `{name}`"), fix).into())
}

fn width(left: &str, right: &str) -> usize {
    let [left, right] = [left, right].map(|end| end.parse::<isize>().unwrap_or_default());
    left.abs_diff(right) + 1
}
