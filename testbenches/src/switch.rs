//! The bench of the whole switch.

use crosslane_hw::NativeSwitch;
use crosslane_sim::arbiter::Source;
use crosslane_sim::pins::PinModel;
use crosslane_spec::SwitchConfig;
use crosslane_spec::axi::{Master, Slave};
use crosslane_spec::pins::{Inputs, Links, Outputs, Pin};
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::RESET_DELAY;

use crate::bench::Bench;
use crate::device::Hardware;
use crate::stimulus::Stimulus;
use crate::verilator::{Library, VerilatedSwitch};
use crate::{Against, Cause, Coverage, Error, failure};

/// The golden model under traffic.
pub struct Switch {
    golden: PinModel,
    source: Source,
    stimulus: Stimulus,
}

impl Bench for Switch {
    type Shape = SwitchConfig;
    type Inputs = Inputs;
    type Outputs = Outputs;
    type Coverage = Coverage;

    const TOP: Top = Top::Switch;
    const SETTLING: u64 = RESET_DELAY;

    fn new(scenario: &Scenario, config: &SwitchConfig, source: Source) -> Result<Self, Error> {
        let golden = PinModel::new(config, &source);
        Ok(Self { golden, source, stimulus: Stimulus::new(scenario) })
    }

    fn idle(config: &SwitchConfig) -> (Inputs, Outputs) {
        (Inputs::idle(config), Outputs::idle(config))
    }

    fn native(config: &SwitchConfig) -> impl Hardware<Self> + use<> {
        NativeSwitch::new(config)
    }

    fn verilated(
        library: Library,
        config: &SwitchConfig,
        seed: u64,
    ) -> Result<impl Hardware<Self> + use<>, String> {
        VerilatedSwitch::power_up(library, config, seed)
    }

    fn cycle(
        &mut self,
        now: u64,
        inputs: &mut Inputs,
        expected: &mut Outputs,
    ) -> Result<(), Cause> {
        expected.copy_from(self.golden.outputs());
        let verdict = self.stimulus.cycle(now, expected, inputs);
        self.golden.clock(inputs);
        Cause::check_arbiter(&self.source).and(verdict)
    }

    fn is_over(&self) -> bool {
        self.stimulus.is_over()
    }

    fn progress(&self) -> u64 {
        self.stimulus.traffic_cycles()
    }

    fn tally(&self) -> (u64, Coverage) {
        let forced = self.golden.tally().forced;
        (self.stimulus.delivered(), Coverage { forced, ..self.stimulus.coverage() })
    }

    fn difference(
        _: &SwitchConfig,
        against: Against,
        _: &Inputs,
        expected: &Outputs,
        actual: &Outputs,
    ) -> Option<Cause> {
        failure::difference(against, expected, actual)
    }

    fn trace_name(_: &SwitchConfig, pin: &Pin, port: usize) -> String {
        format!("port{}_{}", port + 1, pin.name)
    }

    fn trace(pin: &Pin, port: usize, inputs: &Inputs, outputs: &Outputs) -> Option<Vec<u8>> {
        let driven = Master::PINS.into_iter().zip(inputs.management.values());
        let mut management = driven.chain(Slave::PINS.into_iter().zip(outputs.management.values()));
        let number = match (pin.name, management.find(|(other, _)| other == pin)) {
            (_, Some((_, value))) => value?,
            ("reset", _) => inputs.reset.into(),
            ("ready", _) => outputs.ready.into(),
            ("link_up", _) => (!inputs.down >> port & 1) as u32,
            ("hold", _) => (inputs.hold >> port & 1) as u32,
            _ => return trace_link(pin, port, if pin.output { &outputs.tx } else { &inputs.rx }),
        };
        Some(u32::to_le_bytes(number).into())
    }
}

fn trace_link(pin: &Pin, port: usize, links: &Links) -> Option<Vec<u8>> {
    let flag = |mask: u64| (mask >> port & 1) as u8;
    Some(match pin.name.split_once('_')?.1 {
        "valid" => vec![flag(links.valid)],
        "last" => vec![flag(links.last)],
        "bad" => vec![flag(links.bad)],
        "data" => (flag(links.valid) == 1).then(|| links.word(port))?.into(),
        _ => links.message(port).0.to_le_bytes().into(),
    })
}

impl Hardware<Switch> for NativeSwitch {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        outputs.copy_from(NativeSwitch::cycle(self, inputs));
        Ok(())
    }
}
