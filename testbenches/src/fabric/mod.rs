//! The bench of a fabric, or of one of its switches, under the engine that `sim` runs.
//!
//! The model's cycle 0 is the one in which the switches become ready. The hardware then loads its
//! tables, and the model's hosts wait for as long.

mod border;
mod engine;
mod lead;
mod ports;

use std::sync::Arc;

use crosslane_gen::Blueprint;
use crosslane_hw::Native;
use crosslane_hw::network::Socket;
use crosslane_sim::arbiter::Source;
use crosslane_spec::levels::Levels;
use crosslane_spec::pin::Pin;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::RESET_DELAY;
use crosslane_spec::{Cycle, Lane, Port, SettingError};
use serde::Serialize;

use self::engine::Engine;
use self::ports::Ports;
use crate::bench::{Bench, Shape};
use crate::device::Hardware;
use crate::verilator::{Library, Verilated};
use crate::{Against, Cause, Error, Options, Outcome, Progress, listed, lock_step};

/// Verilator builds every switch, and its time grows with their ports.
const MOST_PORTS: usize = 512;
/// The cycles of traffic before each reset. The scenario's whole run follows the last.
const SHORT_RUN: u64 = 1000;

/// Runs the model of a fabric, and each form of its hardware or of that of `options.switch`.
pub fn cosim_fabric(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<FabricCoverage>, Error> {
    lock_step::run::<FabricBench>(scenario, options, progress)
}

/// What happened in the switches that were hardware.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FabricCoverage {
    /// Those switches.
    pub switches: u64,
    /// Entries that each reset had to load into their tables.
    pub table_entries: u64,
    /// Times that a packet left one of them.
    pub hops: u64,
    /// Those in which it had a FECN mark.
    pub marked: u64,
    /// Times that a slow link held a port.
    pub holds: u64,
    /// Resets in mid-traffic.
    pub resets: u64,
    /// 1 if a deadlock ended the run.
    pub deadlocks: u64,
}

impl Shape for Arc<Blueprint> {
    fn of(scenario: &Scenario, options: &Options) -> Result<Self, Error> {
        let blueprint = match &options.switch {
            Some(name) => Blueprint::of_switch(scenario, name)?,
            None => Blueprint::whole(scenario)?,
        };
        let ports = blueprint.plan.outer().len() + blueprint.plan.inner().len();
        if ports > MOST_PORTS {
            let cause =
                format!("its switches have {ports} ports, and `cosim` builds at most {MOST_PORTS}");
            let fix = "use a smaller fabric, or build one of its switches with --switch NAME";
            return Err(SettingError::new("fabric.topology", cause, fix).into());
        }
        Ok(blueprint.into())
    }

    fn pins(&self, _: &Scenario) -> Vec<Pin> {
        self.plan.pins()
    }

    fn verilog(&self, scenario: &Scenario) -> Result<String, crosslane_gen::Error> {
        Blueprint::verilog(self, scenario)
    }
}

/// The model of a fabric, and the pins that follow from it.
pub struct FabricBench {
    scenario: Scenario,
    blueprint: Arc<Blueprint>,
    source: Source,
    engine: Engine,
    ports: Ports,
    /// The model's cycle 0, in this run of it.
    zero: u64,
    /// The cycle of a reset that has not had its effect yet.
    reset: Option<u64>,
    resets_left: u32,
    progress: u64,
    delivered: u64,
    coverage: FabricCoverage,
    is_over: bool,
}

impl FabricBench {
    fn restart(&mut self, reset: u64) {
        self.ports = Ports::new(&self.blueprint);
        self.engine =
            Engine::start(&self.scenario, &self.blueprint, &self.source, self.ports.watched());
        (self.zero, self.reset) = (reset + self.blueprint.plan.start_up(), None);
        self.coverage.resets += 1;
    }

    /// Takes the sightings of a cycle of the model, and decides whether its run ends there.
    fn follow(&mut self, at: Cycle) -> Result<(), Cause> {
        let [has_next, outlasts_reset] = [self.reaches(at + 1)?, self.reaches(at + RESET_DELAY)?];
        while let Some(sighting) = self.engine.next_by(at) {
            self.ports.see(sighting, &mut self.coverage)?;
        }
        let traffic = at.0.saturating_sub(self.blueprint.plan.loading());
        match (self.reset, self.resets_left) {
            (None, 0) => (self.progress, self.is_over) = (traffic, !has_next),
            (None, _) if traffic == SHORT_RUN || !outlasts_reset => {
                self.resets_left -= 1;
                self.reset = Some(self.zero + at.0);
            }
            _ => {}
        }
        Ok(())
    }

    fn reaches(&mut self, at: Cycle) -> Result<bool, Cause> {
        self.engine.reaches(at).map_err(|error| match error {
            crosslane_sim::Error::Foul { foul, .. } => Cause::Foul(foul),
            other => Cause::Scoreboard { complaint: other.to_string() },
        })
    }
}

impl Bench for FabricBench {
    type Shape = Arc<Blueprint>;
    type Inputs = Levels;
    type Outputs = Levels;
    type Coverage = FabricCoverage;

    const TOP: Top = Top::Fabric;
    const SETTLING: u64 = RESET_DELAY;

    fn new(scenario: &Scenario, blueprint: &Self::Shape, source: Source) -> Result<Self, Error> {
        let ports = Ports::new(blueprint);
        let mut engine = Engine::start(scenario, blueprint, &source, ports.watched());
        // What the engine refuses is bad input, and is better told before a build.
        if let Err(crosslane_sim::Error::Setting(error)) = engine.reaches(Cycle(0)) {
            return Err(error.into());
        }
        let (sites, has_cables) = (blueprint.plan.sites(), !blueprint.plan.spans().is_empty());
        Ok(Self {
            scenario: scenario.clone(),
            blueprint: blueprint.clone(),
            source,
            engine,
            ports,
            zero: blueprint.plan.start_up(),
            reset: None,
            // Loading a large fabric's table again would show nothing new of a switch alone.
            resets_left: if has_cables { scenario.cosim.resets } else { 0 },
            progress: 0,
            delivered: 0,
            coverage: FabricCoverage {
                switches: sites.len() as u64,
                table_entries: sites.iter().map(|site| site.writes.len() as u64).sum(),
                ..FabricCoverage::default()
            },
            is_over: false,
        })
    }

    fn idle(blueprint: &Self::Shape) -> (Levels, Levels) {
        Levels::idle(&blueprint.plan.pins(), blueprint.plan.common())
    }

    fn native(blueprint: &Self::Shape) -> impl Hardware<Self> + use<> {
        Native::network(&blueprint.plan)
    }

    fn verilated(
        library: Library,
        blueprint: &Self::Shape,
        seed: u64,
    ) -> Result<impl Hardware<Self> + use<>, String> {
        Verilated::power_up(library, blueprint.plan.pins(), blueprint.plan.common(), seed)
    }

    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause> {
        inputs.clear();
        expected.clear();
        if let Some(reset) = self.reset.filter(|reset| now == reset + RESET_DELAY) {
            self.restart(reset);
        }
        let is_loaded = now >= self.zero + self.blueprint.plan.loading();
        expected.set("ready", is_loaded && self.reset.is_none());

        let lanes = self.scenario.switch.lanes as u64;
        if now >= self.zero {
            self.follow(Cycle(now - self.zero))?;
        } else if let Some(lane) = (now + lanes).checked_sub(self.zero) {
            self.ports.open(Lane(lane as u8));
        }
        inputs.set("reset", now == 0 || self.reset == Some(now));
        self.delivered += self.ports.show(inputs, expected);
        Cause::check_arbiter(&self.source)?;
        if self.is_over && self.delivered == 0 { Err(Cause::NothingDelivered) } else { Ok(()) }
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn progress(&self) -> u64 {
        self.progress
    }

    fn tally(&self) -> (u64, FabricCoverage) {
        let deadlocks = self.engine.has_deadlocked().into();
        (self.delivered, FabricCoverage { deadlocks, ..self.coverage.clone() })
    }

    fn difference(
        blueprint: &Self::Shape,
        against: Against,
        _: &Levels,
        expected: &Levels,
        actual: &Levels,
    ) -> Option<Cause> {
        let (pin, part, [expected, actual]) = listed::first_difference(expected, actual)?;
        let place = pin.per_port.then(|| blueprint.name(socket(blueprint, pin, part)));
        let (switch, port) = place.map(|(name, port)| (name.into(), Port(port as u8))).unzip();
        Some(Cause::Pin { against, pin: own_name(pin), switch, port, expected, actual })
    }

    fn trace_name(blueprint: &Self::Shape, pin: &Pin, part: usize) -> String {
        let socket = socket(blueprint, pin, part);
        let (switch, (_, port)) = (blueprint.end(socket).switch + 1, blueprint.name(socket));
        format!("switch{switch}_port{port}_{}", own_name(pin))
    }

    fn trace(pin: &Pin, part: usize, inputs: &Levels, outputs: &Levels) -> Option<Vec<u8>> {
        listed::trace(pin, part, inputs, outputs)
    }
}

/// What a switch itself calls the pin.
fn own_name(pin: &Pin) -> &'static str {
    pin.name.trim_start_matches("tap_")
}

fn socket(Blueprint { plan, .. }: &Blueprint, pin: &Pin, part: usize) -> Socket {
    (if own_name(pin) == pin.name { plan.outer() } else { plan.inner() })[part]
}
