//! A scenario: a switch, the traffic that it meets and how it is run.

mod amounts;
mod error;
mod fabric;
mod file;
mod host_name;
mod inputs;
mod keys;
mod lanes;
mod matrix;
mod opensm;
mod parse;
mod preset;
mod schedule;
mod sections;
mod settings;
mod sheets;
mod sizes;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;
mod traffic;
mod workload;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use crate::top::{About, Top};
pub use error::{Error, Place};
pub use fabric::{
    Census, Fabric, Failures, Level, MOST_SWITCHES, NamedPort, Routing, TopologyChoice,
};
pub use host_name::HostName;
pub use matrix::Matrix;
pub use schedule::TimedFlow;
pub use sections::{Model, Run, Stimulus, Verilog};
pub use settings::Settings;
pub use sizes::{PacketSizes, SizeRange};
pub use sweep::{MOST_POINTS, Sweep};
pub use trace::{Message, Trace};
pub use traffic::{Flow, Pattern, Traffic};
pub use workload::OVERHEAD;

use crate::{ArbiterChoice, ArbiterKind, InputFile, Queues, SettingError, SwitchConfig};
use keys::{KEYS, Key};

/// The version of the scenario format that this program writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

const HAS_TOML_FORM: &str = "every checked setting has a TOML form";

/// Every setting of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    /// The switch, with its `[lanes]` and `[congestion]` sections.
    pub switch: SwitchConfig,
    /// What the hosts send.
    pub traffic: Traffic,
    /// What joins hosts and switches.
    pub fabric: Fabric,
    /// Which model runs, and for how long.
    pub run: Run,
    /// What co-simulation adds to the traffic.
    pub cosim: Stimulus,
    /// How the Verilog is named.
    pub verilog: Verilog,
}

impl Scenario {
    /// The preset `small`, `default`, `full` or `large`.
    pub fn preset(name: &str) -> Result<Self, Error> {
        Settings::default().preset(name)?.scenario()
    }

    /// The checked scenario that a file's `text` describes, over the defaults.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Settings::default().file("scenario", text)?.scenario()
    }

    /// A file that names every setting, and that `from_toml` reads back exactly.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect(HAS_TOML_FORM)
    }

    /// The cycles before the measured ones. A finite workload has none.
    pub fn warmup(&self) -> u64 {
        if self.traffic.is_finite() { 0 } else { self.run.warmup }
    }

    /// The files that the scenario names.
    pub fn input_files(&mut self) -> Vec<&mut InputFile> {
        let SwitchConfig { arbiter, arbiter_rtl, .. } = &mut self.switch;
        let arbiter = if let ArbiterChoice::Verilog(file) = arbiter { Some(file) } else { None };
        let matrix = self.traffic.matrix.as_mut().map(|matrix| &mut matrix.file);
        let trace = self.traffic.trace.as_mut().map(|trace| &mut trace.file);
        arbiter
            .into_iter()
            .chain(arbiter_rtl)
            .chain(matrix)
            .chain(trace)
            .chain(self.fabric.input_files())
            .collect()
    }

    /// How many hosts there are, unless only the topology's file can tell.
    pub fn hosts(&self) -> Option<usize> {
        let generated = self.fabric.topology.census().map(|census| census.hosts);
        generated.or(self.fabric.is_one_switch().then_some(self.switch.ports))
    }

    /// Checks that every setting is in range and that none contradicts another.
    pub fn check(&self) -> Result<(), SettingError> {
        match self.run.model {
            Model::Switch => self.switch.check_golden()?,
            Model::Slots => self.check_slots()?,
        }
        self.check_surroundings()
    }

    fn check_surroundings(&self) -> Result<(), SettingError> {
        self.fabric.check(self.run.model)?;
        self.traffic.check(&self.switch)?;
        if let Some(hosts) = self.hosts() {
            self.traffic.check_hosts(hosts, self.run.model)?;
        }
        self.traffic.check_workload(&self.switch, self.run.model)?;
        self.run.check()?;
        self.cosim.check()?;
        self.verilog.check()
    }

    /// What is built as hardware: `verilog.top`, but a topology makes the switch a fabric.
    pub fn top(&self) -> Top {
        match self.verilog.top {
            Top::Switch if !self.fabric.is_one_switch() => Top::Fabric,
            top => top,
        }
    }

    /// Checks the settings, and that [`Self::top`] can be built as hardware.
    pub fn check_hardware(&self) -> Result<(), SettingError> {
        if !self.fabric.is_one_switch() {
            self.check_wired()?;
        }
        self.switch.check_top(self.verilog.top)?;
        match (self.verilog.top.holds_switch(), self.run.model) {
            (false, _) => self.check_surroundings(),
            (true, Model::Switch) => self.check(),
            (true, Model::Slots) => Err(SettingError::new(
                "run.model",
                "`slots` has no hardware but its arbiter",
                "use `switch`, or build the arbiter alone with --top arbiter",
            )),
        }
    }

    /// The first key, if any, for which `other` would be exported as different Verilog. Files are
    /// compared by their contents.
    pub fn hardware_difference(&self, other: &Self) -> Option<&'static str> {
        let [ours, theirs] = [self, other].map(|scenario| {
            let mut scenario = scenario.clone();
            // A file is written as its path.
            for file in scenario.input_files() {
                file.path = String::from_utf8_lossy(&file.bytes).as_ref().into();
            }
            toml::Table::try_from(scenario).expect(HAS_TOML_FORM)
        });
        let is_wired = self.top() == Top::Fabric || other.top() == Top::Fabric;
        let sections = if is_wired { &["verilog", "fabric"][..] } else { &["verilog"] };
        let mut built =
            KEYS.iter().filter(|key| key.is_switch() || sections.contains(&key.section()));
        let differs =
            |key: &&Key| ours[key.section()][key.word()] != theirs[key.section()][key.word()];
        built.find(differs).map(|key| key.name)
    }

    /// Checks what the hardware of a topology needs, as far as that is known without building it.
    fn check_wired(&self) -> Result<(), SettingError> {
        let (topology, top) = (&self.fabric.topology, self.top());
        if top != Top::Fabric {
            let cause = format!("`{top}` is one block, and `{topology}` wires whole switches");
            return Err(SettingError::new("verilog.top", cause, "leave out --top or --topology"));
        }
        self.switch.check_fabric_ports(&format!("a switch of `{topology}`"))
    }

    fn check_slots(&self) -> Result<(), SettingError> {
        self.switch.check()?;
        if self.switch.port_0 {
            let cause = "the slot model has no management port";
            return Err(SettingError::new(
                "switch.port_0",
                cause,
                "use `false`, or --model switch",
            ));
        }
        if self.switch.queues == Queues::Fifo
            && self.switch.arbiter.kind() == Some(ArbiterKind::OutputQueued)
        {
            return Err(SettingError::new(
                "switch.queues",
                "`fifo` queues cells at the inputs, and the arbiter `output-queued` at the outputs",
                "use `voq`, or another arbiter",
            ));
        }
        Ok(())
    }
}

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = serializer.serialize_struct("Scenario", 9)?;
        file.serialize_field("format", &FORMAT)?;
        file.serialize_field("switch", &self.switch)?;
        file.serialize_field("lanes", &self.switch.lane_rules)?;
        file.serialize_field("congestion", &self.switch.congestion)?;
        file.serialize_field("endpoint", &self.switch.endpoint)?;
        file.serialize_field("traffic", &self.traffic)?;
        file.serialize_field("fabric", &self.fabric)?;
        file.serialize_field("run", &self.run)?;
        file.serialize_field("cosim", &self.cosim)?;
        file.serialize_field("verilog", &self.verilog)?;
        file.end()
    }
}

pub(crate) fn or_auto<S: Serializer>(
    value: &Option<impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(serializer),
        None => serializer.serialize_str("auto"),
    }
}
