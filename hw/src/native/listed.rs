use bitvec::field::BitField;
use crosslane_spec::SwitchConfig;
use crosslane_spec::levels::Levels;
use crosslane_spec::pin::Pin;
use crosslane_spec::scenario::Top;

use crate::hdl::{Pinned, settle, tick};
use crate::network::{Network, Plan};

/// Any top module in rust-hdl, clocked one cycle at a time through its list of pins.
pub struct Native {
    block: Box<dyn Pinned>,
    /// For each signal that the block shows, in order: its pin, and its lowest bit in that pin.
    places: Vec<(Pin, usize)>,
}

impl Native {
    /// Any module but a fabric, at power-up. `config` must be one that can be built.
    pub fn new(config: &SwitchConfig, top: Top) -> Self {
        Self::of(crate::block(config, top), &top.pins(config), config)
    }

    /// A fabric at power-up.
    pub fn network(plan: &Plan) -> Self {
        Self::of(Box::new(Network::new(plan)), &plan.pins(), plan.common())
    }

    fn of(mut block: Box<dyn Pinned>, pins: &[Pin], config: &SwitchConfig) -> Self {
        let (mut places, mut filled) = (Vec::new(), vec![0; pins.len()]);
        block.visit_pins(&mut |path, signal| {
            let name = path.join("_");
            let at = pins.iter().position(|pin| pin.name == name);
            let at = at.unwrap_or_else(|| panic!("`{name}` is no pin of the module"));
            places.push((pins[at], filled[at]));
            filled[at] += signal.bits();
        });
        for (pin, bits) in pins.iter().zip(filled).skip(1) {
            assert_eq!(bits, pin.total_bits(config), "the bits of `{}`", pin.name);
        }
        Self { block, places }
    }

    /// Applies a cycle's inputs, gives its outputs, and moves to the next.
    pub fn cycle(&mut self, inputs: &Levels, outputs: &mut Levels) {
        let mut places = self.places.iter();
        self.block.visit_pins(&mut |_, signal| {
            if let Some((pin, low)) = places.next().filter(|(pin, _)| !pin.output) {
                let bits = &inputs.bits(pin.name)[*low..][..signal.bits()];
                signal.drive(bits.chunks(64).map(BitField::load_le).collect());
            }
        });
        settle(&mut *self.block);
        let mut places = self.places.iter();
        self.block.visit_pins(&mut |_, signal| {
            if let Some((pin, low)) = places.next().filter(|(pin, _)| pin.output) {
                let bits = &mut outputs.bits_mut(pin.name)[*low..][..signal.bits()];
                let limbs = bits.chunks_mut(64).zip(signal.level().limbs());
                limbs.for_each(|(chunk, limb)| chunk.store_le(limb));
            }
        });
        tick(&mut *self.block);
    }
}
