use crosslane_spec::SwitchConfig;
use crosslane_spec::arbiter_pins::{Inputs, Outputs};

use crate::Sizes;
use crate::arbiter::Alone;
use crate::hdl::{Num, settle, tick};

/// The rust-hdl arbiter alone, clocked one cycle at a time.
pub struct NativeArbiter(Alone);

impl NativeArbiter {
    /// An arbiter at power-up. `config` must have passed [`SwitchConfig::check_arbiter_hardware`].
    pub fn new(config: &SwitchConfig) -> Self {
        Self(Alone::new(&Sizes::of(config)))
    }

    /// Applies a cycle's inputs, returns its outputs, and moves to the next.
    pub fn cycle(&mut self, inputs: &Inputs) -> Outputs {
        let alone = &mut self.0;
        (alone.reset.next, alone.start.next) = (inputs.reset, inputs.start);
        let pins = alone.request.iter_mut().chain(&mut alone.lane);
        let values = inputs.request.iter().chain(&inputs.lane).chain(&inputs.weight);
        for (pin, &value) in pins.chain(alone.weight.iter_mut().flatten()).zip(values) {
            pin.next = Num(value);
        }
        settle(alone);
        let grant = alone.done.val().then(|| alone.grant.iter().map(|row| row.val().0).collect());
        tick(alone);
        grant
    }
}
