//! Where a run gets its arbiter, whoever wrote it.

use std::sync::Arc;

use crosslane_spec::scenario::Scenario;
use crosslane_spec::{ArbiterChoice, Cycle, SettingError, Sight, SwitchConfig};

use super::referee::{Card, Player, Referee, Twin};
use super::registry::Constructor;
use super::{Arbiter, Circuit, Foul, Registry, Setup, built_in};

/// Makes a simulation of a user's Verilog for so many ports, as it is after reset.
pub type Simulator = Arc<dyn Fn(usize) -> Result<Box<dyn Circuit>, String> + Send + Sync>;

/// Makes the arbiter of one run, anew at each reset. A user's arbiter has every match checked.
#[derive(Clone)]
pub struct Source {
    config: SwitchConfig,
    setup: Setup,
    rust: Option<Constructor>,
    verilog: Option<Simulator>,
    card: Card,
}

impl Source {
    /// The source for a checked scenario. `verilog` simulates [`SwitchConfig::arbiter_verilog`].
    pub fn new(
        scenario: &Scenario,
        registry: &Registry,
        verilog: Option<Simulator>,
    ) -> Result<Self, SettingError> {
        let config = scenario.switch.clone();
        if let (Some(file), None) = (config.arbiter_verilog(), &verilog) {
            let fix = "take the run's source from `crosslane_testbenches::OutsideArbiters`";
            let cause = format!("{file} needs a simulator of Verilog");
            return Err(SettingError::new("switch.arbiter", cause, fix));
        }
        let setup =
            Setup { ports: config.crossbar_ports(), lanes: config.lanes, seed: scenario.run.seed };
        let rust = match &config.arbiter {
            ArbiterChoice::Rust(name) => Some(registry.constructor(name)?),
            _ => None,
        };
        if let (Some(construct), Some(_)) = (&rust, &config.arbiter_rtl) {
            config.check_rtl_sight(construct(setup).sight())?;
        }
        Ok(Self { config, setup, rust, verilog, card: Card::default() })
    }

    /// The arbiter, as it is after reset.
    pub fn arbiter(&self) -> Box<dyn Arbiter> {
        self.arbiter_of(&self.config)
    }

    /// The same, for one of a fabric's switches, which differ in their ports.
    pub fn arbiter_of(&self, config: &SwitchConfig) -> Box<dyn Arbiter> {
        let ports = config.crossbar_ports();
        let model = match &self.rust {
            Some(construct) => Some(construct(Setup { ports, ..self.setup })),
            None => self.config.arbiter.kind().map(|_| built_in(config)),
        };
        let verilog = self.config.arbiter_verilog().zip(self.verilog.as_ref());
        let verilog = verilog
            .map(|(file, simulate)| Player { name: file.to_string(), circuit: simulate(ports) });
        let sight = model.as_ref().map_or(Sight::Requests, |model| model.sight());
        let (player, twin) = match (model, verilog) {
            (Some(model), None) if self.rust.is_none() => return model,
            (Some(model), twin) => (
                Player { name: self.config.arbiter.to_string(), circuit: Ok(Box::new(model)) },
                twin,
            ),
            (None, verilog) => (verilog.expect("`new` asks for a simulator"), None),
        };
        let twin = twin.map(|twin| Twin::new(twin, ports));
        Box::new(Referee { player, sight, twin, card: self.card.clone() })
    }

    /// Whether its arbiters are built in, and so commit no foul.
    pub fn is_built_in(&self) -> bool {
        self.rust.is_none() && self.config.arbiter_verilog().is_none()
    }

    /// The first foul of any of its arbiters, and its cycle. After that they match nothing.
    pub fn foul(&self) -> Option<&(Cycle, Foul)> {
        self.card.get()
    }
}
