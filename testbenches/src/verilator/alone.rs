//! The pins of the Verilated arbiter alone.

use crosslane_spec::SwitchConfig;
use crosslane_spec::arbiter_pins::{self, Inputs, Outputs};
use crosslane_spec::pins::Pin;

use super::model::{Library, Model, Storage};
use crate::alone::{Alone, high_bits};
use crate::device::Hardware;

/// The Verilated arbiter alone.
pub struct VerilatedAlone {
    model: Model,
    inputs: Vec<(Pin, Storage)>,
    done: Storage,
    grant: Storage,
}

impl VerilatedAlone {
    /// An arbiter whose state is random, from `seed`.
    pub fn power_up(library: Library, config: &SwitchConfig, seed: u64) -> Result<Self, String> {
        let pins = arbiter_pins::alone(config);
        let model = library.power_up(seed, pins.clone(), config.ports);
        let inputs = pins.iter().filter(|pin| !pin.output && pin.name != "clock");
        let inputs = inputs.map(|pin| Ok((*pin, model.storage(pin.name)?)));
        Ok(Self {
            inputs: inputs.collect::<Result<_, String>>()?,
            done: model.storage("done")?,
            grant: model.storage("grant")?,
            model,
        })
    }
}

impl Hardware<Alone> for VerilatedAlone {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        let ports = inputs.request.len();
        for (pin, storage) in &mut self.inputs {
            let (pin, parts) = (&*pin, if pin.per_port { ports } else { 1 });
            let of_port = |port| high_bits(pin, port, inputs).map(move |at| port * pin.bits + at);
            storage.set_ones((0..parts).flat_map(of_port));
        }
        self.model.set_clock(false)?;
        *outputs = (self.done.get() != 0).then(|| {
            let mut grant = vec![0; ports];
            self.grant.ones().for_each(|at| grant[at / ports] |= 1 << (at % ports));
            grant
        });
        self.model.set_clock(true)
    }
}
