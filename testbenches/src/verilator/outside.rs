//! A user's Verilog arbiter, driven one round at a time.

use crosslane_sim::arbiter::{Circuit, Match, Requests};
use crosslane_spec::arbiter_pins;

use super::model::{Library, Model, Storage};

/// A user's Verilated arbiter.
pub struct VerilatedOutside {
    model: Model,
    request: Storage,
    grant: Storage,
}

impl VerilatedOutside {
    /// The arbiter after one cycle of reset. What that leaves alone is random, from `seed`.
    pub fn after_reset(library: Library, ports: usize, seed: u64) -> Result<Self, String> {
        let mut model = library.power_up(seed, arbiter_pins::outside(ports), ports);
        let (mut reset, mut valid) = (model.storage("reset")?, model.storage("valid")?);
        let (mut request, grant) = (model.storage("request")?, model.storage("grant")?);
        reset.set(true);
        valid.set(false);
        request.set_ones([]);
        model.set_clock(false)?;
        model.set_clock(true)?;
        // Only the cycles that count are simulated.
        reset.set(false);
        valid.set(true);
        Ok(Self { model, request, grant })
    }
}

impl Circuit for VerilatedOutside {
    fn round(&mut self, requests: &Requests, matches: &mut Vec<Match>) -> Result<(), String> {
        let ports = requests.ports();
        self.request.set_ones(requests.pairs().map(|pair| pair.input * ports + pair.output));
        self.model.set_clock(false)?;
        matches.extend(self.grant.ones().map(|at| Match { input: at / ports, output: at % ports }));
        self.model.set_clock(true)
    }
}
