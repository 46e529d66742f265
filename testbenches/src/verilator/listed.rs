//! Any Verilated top module, driven through its list of pins.

use bitvec::view::BitView;
use crosslane_spec::SwitchConfig;
use crosslane_spec::levels::Levels;
use crosslane_spec::pin::{CLOCK, Pin};

use super::model::{Library, Model, Storage};
use crate::bench::Bench;
use crate::device::Hardware;

/// A Verilated top module.
pub struct Verilated {
    model: Model,
    inputs: Vec<Connection>,
    outputs: Vec<Connection>,
}

/// A port of the module, and what it carries: a whole pin, or the part of one that is apart.
type Connection = ((&'static str, Option<usize>), Storage);

impl Verilated {
    /// A module whose state is random, from `seed`.
    pub fn power_up(
        library: Library,
        pins: Vec<Pin>,
        config: &SwitchConfig,
        seed: u64,
    ) -> Result<Self, String> {
        let model = library.power_up(seed, pins.clone(), config.crossbar_ports());
        let side = |output| -> Result<Vec<_>, String> {
            let pins = pins.iter().filter(|&&pin| pin.output == output && pin != CLOCK);
            let ports = pins.flat_map(|pin| {
                pin.names(config.ports)
                    .into_iter()
                    .enumerate()
                    .map(move |(at, name)| (pin, at, name))
            });
            let connect = |(pin, at, name): (&Pin, usize, String)| {
                let bits = if pin.apart { pin.bits } else { pin.total_bits(config) };
                Ok(((pin.name, pin.apart.then_some(at)), model.find(&name, bits)?))
            };
            ports.map(connect).collect()
        };
        Ok(Self { inputs: side(false)?, outputs: side(true)?, model })
    }
}

impl<B: Bench<Inputs = Levels, Outputs = Levels>> Hardware<B> for Verilated {
    fn cycle(&mut self, inputs: &Levels, outputs: &mut Levels) -> Result<(), String> {
        for (place, storage) in &mut self.inputs {
            let (level, bytes) = (inputs.bits(*place), storage.bytes());
            bytes.fill(0);
            bytes.view_bits_mut()[..level.len()].copy_from_bitslice(level);
        }
        self.model.set_clock(false)?;
        for (place, storage) in &mut self.outputs {
            let level = outputs.bits_mut(*place);
            level.copy_from_bitslice(&storage.bytes().view_bits()[..level.len()]);
        }
        self.model.set_clock(true)
    }
}
