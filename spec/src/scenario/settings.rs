//! Layers of settings, and the scenarios that they resolve to.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::error::{Error, Place, Refusal};
use super::file::File;
use super::keys::{Assignment, KEYS, Key};
use super::opensm::OpensmConf;
use super::parse::Context;
use super::preset::Preset;
use super::sweep::{self, MOST_POINTS, MOST_RUNS, Sweep};
use super::{Model, OVERHEAD, PacketSizes, Pattern, Scenario, Top, parse};
use crate::{ArbiterKind, InputFile, SettingError, SwitchConfig};

/// MTUs that a lane's buffer holds, unless its size is set.
const BUFFER_MTUS: usize = 4;
const MTU: &str = "switch.mtu";
const PORTS: &str = "switch.ports";
const PATTERN: &str = "traffic.pattern";
/// Each of these has a key of its own name, which selects it.
const SELECTED: [Pattern; 3] = [Pattern::Matrix, Pattern::Schedule, Pattern::Trace];

type Check = fn(&Scenario) -> Result<(), SettingError>;

#[derive(Clone)]
struct Setting {
    key: &'static Key,
    /// At least one.
    values: Vec<Assignment>,
    place: Option<Place>,
    /// It comes from an `opensm.conf`, and so follows `switch.lanes`.
    is_opensm: bool,
}

/// What has been set, over the defaults. Each call adds a layer, and later layers win.
#[derive(Clone, Default)]
pub struct Settings {
    given: HashMap<&'static str, Setting>,
    arbiters: Vec<String>,
    /// The MTU is a preset's, and so gives way to the frames of an endpoint.
    has_preset_mtu: bool,
    /// So are the ports, which give way to a topology.
    has_preset_ports: bool,
    opensm: Option<OpensmConf>,
}

impl Settings {
    /// No settings yet, in a program that has registered arbiters of these names.
    pub fn with_arbiters(arbiters: Vec<String>) -> Self {
        Self { arbiters, ..Self::default() }
    }

    /// Replaces the whole switch with a named one.
    pub fn preset(&mut self, name: &str) -> Result<&mut Self, Error> {
        let preset: Preset = parse::name(name).map_err(|refusal| refusal.of("preset"))?;
        self.given.retain(|_, setting| !setting.key.is_switch());
        for (key, text) in preset.settings() {
            self.set(key, text)?;
        }
        self.has_preset_mtu = self.has(MTU);
        self.has_preset_ports = self.has(PORTS);
        Ok(self)
    }

    /// Adds the `text` of a scenario file. Errors call the file `name`, and paths in it start there.
    pub fn file(&mut self, name: &str, text: &str) -> Result<&mut Self, Error> {
        // A matrix selects its pattern, but not over one that the same file names.
        let entries = (File { name, text }).entries()?;
        for entry in entries.into_iter().sorted_by_key(|entry| selected_by(entry.key).is_none()) {
            self.add(entry.key, &entry.text, Some(entry.place))?;
        }
        Ok(self)
    }

    /// Adds the lane settings of an `opensm.conf`, in place of any earlier one's.
    pub fn opensm_conf(&mut self, file: &InputFile) -> Result<&mut Self, Error> {
        let conf = OpensmConf::read(file)?;
        self.given.retain(|_, setting| !setting.is_opensm);
        for choice in &conf.choices {
            let text = conf.text(choice, *crate::limits::LANES.end());
            self.insert(Key::named(choice.key)?, &text, choice.place())?;
            self.given.entry(choice.key).and_modify(|setting| setting.is_opensm = true);
        }
        self.opensm = Some(conf);
        Ok(self)
    }

    /// A few lines on what the `opensm.conf` has set, and on what it has not and why.
    pub fn opensm_account(&self) -> Option<String> {
        let (conf, first) = (self.opensm.as_ref()?, self.resolve(Vec::new(), |_| Ok(())).ok()?);
        let mut lanes = self.each("switch.lanes").map(|with| with.switch.lanes).collect_vec();
        if lanes.is_empty() {
            lanes.push(first.switch.lanes);
        }
        let is_all_slots = self.each("run.model").all(|with| with.run.model == Model::Slots);
        let objection = |key: &str| match (first.verilog.top, key) {
            _ if !self.is_opensm(key) => Some(format!("a later setting replaces {key}")),
            _ if first.run.model == Model::Slots && is_all_slots => {
                Some("the slot model has no lanes".into())
            }
            (Top::Switch | Top::Fabric, _) | (Top::System | Top::Endpoint, "lanes.sl_to_lane") => {
                None
            }
            (Top::System, "lanes.high" | "lanes.low" | "lanes.high_limit") => None,
            (top, _) => Some(format!("--top {top} has no use for {key}")),
        };
        Some(conf.account(&lanes, objection))
    }

    /// Sets one key to a value, a list or a range.
    pub fn set(&mut self, key: &str, text: &str) -> Result<&mut Self, Error> {
        self.add(Key::named(key)?, text, None)?;
        Ok(self)
    }

    /// Whether a preset, a file or a flag has set `key`.
    pub fn has(&self, key: &str) -> bool {
        self.given.contains_key(key)
    }

    /// The one scenario that the settings describe.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        self.single(Scenario::check)
    }

    /// The same, for a switch that is to be built.
    pub fn hardware(&self) -> Result<Scenario, Error> {
        self.single(Scenario::check_hardware)
    }

    /// The same, but where there can be no switch and no top is set, for the arbiter alone.
    pub fn hardware_or_arbiter(&self) -> Result<Scenario, Error> {
        let mut scenario = self.single(|_| Ok(()))?;
        let fits = scenario.switch.arbiter.kind().is_none_or(ArbiterKind::fits_switch);
        let is_free = !self.has("verilog.top") && scenario.fabric.is_one_switch();
        if is_free && (scenario.run.model == Model::Slots || !fits) {
            scenario.verilog.top = Top::Arbiter;
        }
        scenario.check_hardware().map_err(|error| self.locate(error))?;
        Ok(scenario)
    }

    /// Every scenario that the lists and ranges span.
    pub fn sweep(&self) -> Result<Sweep, Error> {
        // Patterns outermost and loads innermost make each curve a run of neighbouring points.
        let mut swept = self.swept();
        swept.sort_by_key(|setting| match setting.key.name {
            PATTERN => 0,
            "traffic.load" => 2,
            _ => 1,
        });
        let keys = swept.iter().map(|setting| setting.key.name).collect_vec();
        let size = swept.iter().fold(1, |size, axis| axis.values.len().saturating_mul(size));
        if size > MOST_POINTS {
            return Err(sweep::too_many_points().of(&keys.join(", ")).into());
        }
        let points: Vec<_> = swept
            .iter()
            .map(|axis| &axis.values)
            .multi_cartesian_product()
            .map(|choices| self.resolve(choices, Scenario::check))
            .try_collect()?;
        let points = points.into_iter().unique_by(Scenario::to_toml).collect_vec();
        let twinned = points.iter().filter(|point| point.switch.arbiter_rtl.is_some());
        if !twinned.map(|point| &point.switch.arbiter).all_equal() {
            let cause = "it would be the hardware of every arbiter in the list";
            let fix = "check it against one arbiter, and compare it with others as verilog:FILE";
            return Err(self.locate(SettingError::new("switch.arbiter_rtl", cause, fix)));
        }
        let runs = points.iter().map(|point| point.run.seeds).sum();
        if runs > MOST_RUNS {
            return Err(self.locate(sweep::too_many_runs(runs).of("run.seeds")));
        }
        Ok(Sweep { keys, points })
    }

    /// Sets a key, and the other that it implies: a matrix its pattern, or `matrix:FILE` the file.
    fn add(&mut self, key: &'static Key, text: &str, place: Option<Place>) -> Result<(), Error> {
        if key.name == PATTERN {
            let (patterns, files) = parse::patterns_and_files(text);
            if let Some((pattern, _)) = files.iter().duplicates_by(|(pattern, _)| pattern).next() {
                let cause = format!("names several files for `{pattern}`");
                let error = SettingError::new(PATTERN, cause, "sweep one at a time");
                return Err(Error::at(place.as_ref(), error));
            }
            for (pattern, file) in files {
                self.insert(Key::named(&format!("traffic.{pattern}"))?, file, place.clone())?;
            }
            return self.insert(key, &patterns, place);
        }
        if let Some(pattern) = selected_by(key)
            && parse::items(text).next().is_some()
            && !self.lists_pattern(pattern)
        {
            self.insert(Key::named(PATTERN)?, &pattern.to_string(), place.clone())?;
        }
        self.insert(key, text, place)
    }

    fn lists_pattern(&self, pattern: Pattern) -> bool {
        self.each(PATTERN).any(|with| with.traffic.pattern == pattern)
    }

    /// The defaults, with each value that `key` has been given.
    fn each(&self, key: &str) -> impl Iterator<Item = Scenario> {
        self.given.get(key).into_iter().flat_map(|setting| &setting.values).map(|assign| {
            let mut scenario = Scenario::default();
            assign(&mut scenario);
            scenario
        })
    }

    fn is_opensm(&self, key: &str) -> bool {
        self.given.get(key).is_some_and(|setting| setting.is_opensm)
    }

    /// Sets the keys of the `opensm.conf` again, now that the number of lanes is known.
    fn fold_opensm(&self, scenario: &mut Scenario) -> Result<(), SettingError> {
        let Some(conf) = &self.opensm else { return Ok(()) };
        let context = Context { folder: Path::new(""), arbiters: &[] };
        for choice in conf.choices.iter().filter(|choice| self.is_opensm(choice.key)) {
            let text = conf.text(choice, scenario.switch.lanes);
            let assign = (Key::named(choice.key)?.read)(&text, &context);
            assign.map_err(|refusal| refusal.of(choice.key))?(scenario);
        }
        Ok(())
    }

    fn insert(&mut self, key: &'static Key, text: &str, place: Option<Place>) -> Result<(), Error> {
        let folder = place.as_ref().and_then(|place| Path::new(&place.file).parent());
        let context = Context { folder: folder.unwrap_or(Path::new("")), arbiters: &self.arbiters };
        let values = values(key, text, &context)
            .map_err(|refusal| Error::at(place.as_ref(), refusal.of(key.name)))?;
        self.has_preset_mtu &= key.name != MTU;
        self.has_preset_ports &= key.name != PORTS;
        self.given.insert(key.name, Setting { key, values, place, is_opensm: false });
        Ok(())
    }

    fn swept(&self) -> Vec<&Setting> {
        let given = KEYS.iter().filter_map(|key| self.given.get(key.name));
        given.filter(|setting| setting.values.len() > 1).collect()
    }

    fn single(&self, check: Check) -> Result<Scenario, Error> {
        let refuse = |key, cause, one| {
            let fix = format!("give {one}, or use `crosslane compare`");
            Err(self.locate(SettingError::new(key, cause, fix)))
        };
        if let Some(Setting { key, values, .. }) = self.swept().first() {
            let cause = format!("a list of {} values is a sweep", values.len());
            return refuse(key.name, cause, "one value");
        }
        let scenario = self.resolve(Vec::new(), check)?;
        match scenario.run.seeds {
            1 => Ok(scenario),
            seeds => refuse("run.seeds", format!("{seeds} seeds are a sweep"), "--seeds 1"),
        }
    }

    /// The scenario that has these `choices` for its swept keys.
    fn resolve(&self, choices: Vec<&Assignment>, check: Check) -> Result<Scenario, Error> {
        let mut scenario = Scenario::default();
        let firsts = self.given.values().map(|setting| &setting.values[0]);
        firsts.chain(choices).for_each(|assign| assign(&mut scenario));
        self.suit_endpoints(&mut scenario);
        if !self.given.contains_key("switch.buffer") {
            scenario.switch.buffer = scenario.switch.mtu.saturating_mul(BUFFER_MTUS);
        }
        if scenario.traffic.pattern.sends_messages() && !self.has("traffic.packet") {
            let full = scenario.switch.mtu.saturating_add(OVERHEAD);
            scenario.traffic.packet = PacketSizes::between(full, full);
        }
        if let Some(matrix) = &scenario.traffic.matrix
            && !self.has(PORTS)
            && scenario.fabric.is_one_switch()
        {
            scenario.switch.ports = matrix.ports();
        }
        self.suit_topology(&mut scenario).map_err(|error| self.locate(error))?;
        self.fold_opensm(&mut scenario).map_err(|error| self.locate(error))?;
        if scenario.verilog.top == Top::System {
            // The counts of its endpoints remain.
            let counter_bits = scenario.switch.counter_bits;
            scenario.switch = SwitchConfig { counter_bits, ..scenario.switch.within_system() };
        }
        check(&scenario).map_err(|error| self.locate(error))?;
        Ok(scenario)
    }

    /// Sets the ports to those of a generated topology's largest switch, and for a file's to the
    /// default. Only those of a preset, or of a file that a later layer overrides, may differ.
    fn suit_topology(
        &self,
        Scenario { switch, fabric, .. }: &mut Scenario,
    ) -> Result<(), SettingError> {
        if fabric.is_one_switch() {
            return Ok(());
        }
        fabric.topology.check()?;
        let census = fabric.topology.census();
        let ports = census.map_or(SwitchConfig::default().ports, |census| census.ports);
        let file_of = |key| Some(&self.given.get(key)?.place.as_ref()?.file);
        let differs = match file_of(PORTS) {
            None => census.is_none() || switch.ports != ports,
            file => file == file_of("fabric.topology") && switch.ports != ports,
        };
        if differs && self.has(PORTS) && !self.has_preset_ports {
            let cause = format!("`{}` sets each switch's ports", fabric.topology);
            return Err(SettingError::new(PORTS, cause, "leave out one of the two"));
        }
        (switch.ports, switch.lids) = (ports, switch.lids.max(ports + 1));
        Ok(())
    }

    /// Gives the tops that have endpoints their own defaults.
    fn suit_endpoints(&self, Scenario { switch, verilog, .. }: &mut Scenario) {
        let is_free = !self.has(MTU) || self.has_preset_mtu;
        match (verilog.top, switch.endpoint.least_mtu().filter(|_| is_free)) {
            (Top::System, Some(least)) => switch.mtu = least,
            // It never falls, as a switch sends only to a buffer that holds its own largest packet.
            (Top::Endpoint, Some(least)) => switch.mtu = switch.mtu.max(least),
            _ => {}
        }
        // A stream is one queue, so more lanes gain it little, and each costs two buffers a port.
        if verilog.top == Top::System && !self.has("switch.lanes") {
            switch.lanes = 1;
        }
    }

    fn locate(&self, error: SettingError) -> Error {
        let setting = self.given.get(error.key.as_str());
        Error::at(setting.and_then(|setting| setting.place.as_ref()), error)
    }
}

fn selected_by(key: &Key) -> Option<Pattern> {
    SELECTED.into_iter().find(|pattern| key.name == format!("traffic.{pattern}"))
}

/// Parses at once, so that a later layer cannot hide a typing mistake.
fn values(key: &Key, text: &str, context: &Context) -> Result<Vec<Assignment>, Refusal> {
    let values = sweep::values(text, key.shape)?;
    if values.is_empty() {
        return Err(Refusal::new("has no value", "give one, or leave the setting out"));
    }
    values.iter().map(|value| (key.read)(value, context)).collect()
}
