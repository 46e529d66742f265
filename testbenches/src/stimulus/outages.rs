//! Links that go down or are held for a while.

use crosslane_sim::random::Rng;
use crosslane_spec::pins::Inputs;
use crosslane_spec::scenario::Scenario;
use rand::Rng as _;

use super::packets::one_of;

/// The most cycles for which all links stay as they are: now a blip, now long enough to back up.
const SPELLS: [u64; 3] = [4, 40, 400];

pub struct Outages {
    share: f64,
    ports: usize,
    changes: u64,
    down: u64,
    hold: u64,
}

impl Outages {
    pub fn new(scenario: &Scenario) -> Self {
        let (share, ports) = (scenario.cosim.outages, scenario.switch.crossbar_ports());
        Self { share, ports, changes: 0, down: 0, hold: 0 }
    }

    pub fn drive(&mut self, now: u64, inputs: &mut Inputs, rng: &mut Rng) {
        if now >= self.changes {
            let longest = one_of(&SPELLS, rng);
            self.changes = now + rng.random_range(1..=longest);
            (self.down, self.hold) = (0, 0);
            for port in 0..self.ports {
                if rng.random_bool(self.share) {
                    let [down, hold] = one_of(&[[1, 0], [1, 1], [0, 1], [0, 1]], rng);
                    self.down |= down << port;
                    self.hold |= hold << port;
                }
            }
        }
        (inputs.down, inputs.hold) = (self.down, self.hold);
    }
}
