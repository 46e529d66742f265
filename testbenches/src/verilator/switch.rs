//! The pins of the Verilated switch.

use crosslane_spec::SwitchConfig;
use crosslane_spec::axi::{Master, Slave};
use crosslane_spec::pins::{Inputs, Links, Outputs, Pin};

use super::model::{Library, Model, Storage};
use crate::device::Hardware;
use crate::switch::Switch;

struct LinkStorage {
    /// Valid, last and bad.
    flags: [Storage; 3],
    data: Storage,
    control: Storage,
}

impl LinkStorage {
    fn set(&mut self, links: &Links) {
        for (storage, mask) in self.flags.iter_mut().zip([links.valid, links.last, links.bad]) {
            storage.set(mask);
        }
        self.data.bytes().copy_from_slice(&links.data);
        self.control.bytes().copy_from_slice(&links.control);
    }

    fn get(&mut self, links: &mut Links) {
        [links.valid, links.last, links.bad] = self.flags.each_mut().map(Storage::get);
        links.data.copy_from_slice(self.data.bytes());
        links.control.copy_from_slice(self.control.bytes());
    }
}

/// A Verilated switch.
pub struct VerilatedSwitch {
    model: Model,
    reset: Storage,
    ready: Storage,
    rx: LinkStorage,
    tx: LinkStorage,
    ports: usize,
    link_up: Storage,
    hold: Storage,
    master: Vec<Storage>,
    slave: Vec<Storage>,
}

impl VerilatedSwitch {
    /// A switch whose state is random, from `seed`.
    pub fn power_up(library: Library, config: &SwitchConfig, seed: u64) -> Result<Self, String> {
        let model = library.power_up(seed, Pin::all(config), config.crossbar_ports());
        let find = |name: &str| model.storage(name);
        let links = |side: &str| {
            let find = |pin| find(&format!("{side}_{pin}"));
            let flags = [find("valid")?, find("last")?, find("bad")?];
            Ok::<_, String>(LinkStorage { flags, data: find("data")?, control: find("control")? })
        };
        Ok(Self {
            reset: find("reset")?,
            ready: find("ready")?,
            rx: links("rx")?,
            tx: links("tx")?,
            ports: config.crossbar_ports(),
            link_up: find("link_up")?,
            hold: find("hold")?,
            master: Master::PINS.iter().map(|pin| find(pin.name)).collect::<Result<_, _>>()?,
            slave: Slave::PINS.iter().map(|pin| find(pin.name)).collect::<Result<_, _>>()?,
            model,
        })
    }
}

impl Hardware<Switch> for VerilatedSwitch {
    fn cycle(&mut self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), String> {
        self.reset.set(inputs.reset);
        self.rx.set(&inputs.rx);
        self.link_up.set(inputs.link_up(self.ports));
        self.hold.set(inputs.hold);
        for (storage, value) in self.master.iter_mut().zip(inputs.management.values()) {
            value.into_iter().for_each(|value| storage.set(value));
        }
        self.model.set_clock(false)?;

        outputs.ready = self.ready.get() != 0;
        self.tx.get(&mut outputs.tx);
        outputs.management =
            Slave::from_values(std::array::from_fn(|at| self.slave[at].get() as u32));
        self.model.set_clock(true)
    }
}
