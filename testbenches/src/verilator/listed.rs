//! Any Verilated top module, driven through its list of pins.

use crosslane_spec::SwitchConfig;
use crosslane_spec::levels::Levels;
use crosslane_spec::pin::{CLOCK, Pin};

use super::model::{Library, Model, Storage};
use crate::device::Hardware;
use crate::listed::Listed;

/// A Verilated top module.
pub struct Verilated {
    model: Model,
    inputs: Vec<(&'static str, Storage)>,
    outputs: Vec<(&'static str, Storage)>,
}

impl Verilated {
    /// A module whose state is random, from `seed`.
    pub fn power_up(
        library: Library,
        pins: Vec<Pin>,
        config: &SwitchConfig,
        seed: u64,
    ) -> Result<Self, String> {
        let model = library.power_up(seed, pins.clone(), config.ports);
        let side = |output| -> Result<Vec<_>, String> {
            let pins = pins.iter().filter(|&&pin| pin.output == output && pin != CLOCK);
            pins.map(|pin| Ok((pin.name, model.storage(pin.name)?))).collect()
        };
        Ok(Self { inputs: side(false)?, outputs: side(true)?, model })
    }
}

impl<T: Listed> Hardware<T> for Verilated {
    fn cycle(&mut self, inputs: &Levels, outputs: &mut Levels) -> Result<(), String> {
        for (name, storage) in &mut self.inputs {
            let level = inputs.bytes(*name);
            let (used, padding) = storage.bytes().split_at_mut(level.len());
            used.copy_from_slice(level);
            padding.fill(0);
        }
        self.model.set_clock(false)?;
        for (name, storage) in &mut self.outputs {
            let level = outputs.bytes_mut(*name);
            level.copy_from_slice(&storage.bytes()[..level.len()]);
        }
        self.model.set_clock(true)
    }
}
