//! Random management accesses under traffic, and what they mean for the packets.

use std::collections::VecDeque;

use crosslane_sim::random::Rng;
use crosslane_spec::axi::{ALL_STROBES, Master, Request, Slave};
use crosslane_spec::counters::Fault;
use crosslane_spec::lanes::{Entry, NO_LIFETIME, NO_LIMIT, Priority};
use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::registers::{ADDRESS_BITS, BYTE_BITS, Register, index};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::WRITE_DELAY;
use crosslane_spec::{Lane, Port, SwitchConfig};
use rand::Rng as _;

use super::initiator::Initiator;
use super::packets::{home_lid, managed_group, managed_lid, one_of};
use super::routes::Routes;
use crate::scoreboard::{Scoreboard, Verdict, is_loss};

pub struct Manager {
    config: SwitchConfig,
    rate: f64,
    initiator: Initiator,
    /// Accesses that wait for the bus.
    planned: VecDeque<Request>,
    /// A write that has yet to take effect, and when it will.
    pending: Option<(u64, u32, u32)>,
    /// Some lane may be in no table.
    may_starve: bool,
    pub routes: Routes,
}

impl Manager {
    pub fn new(scenario: &Scenario) -> Self {
        let mut manager = Self {
            config: scenario.switch.clone(),
            rate: scenario.cosim.table_writes,
            initiator: Initiator::default(),
            planned: VecDeque::new(),
            pending: None,
            may_starve: scenario.switch.is_weighted(),
            routes: Routes::new(&scenario.switch),
        };
        // Reset leaves the groups empty, and chance alone would be slow to fill one.
        if scenario.switch.multicast > 0 {
            manager.write(Register::Multicast, &[0, 0], 0b1111);
        }
        manager
    }

    pub fn is_idle(&self) -> bool {
        self.planned.is_empty() && self.initiator.is_idle()
    }

    pub fn plan(&mut self, request: Request) {
        self.planned.push_back(request);
    }

    /// Now and then plans an access.
    pub fn improvise(&mut self, rng: &mut Rng) {
        if !self.planned.is_empty() || !rng.random_bool(self.rate) {
            return;
        }
        let request = self.any_access(rng);
        if rng.random_ratio(1, 20) && self.initiator.has_room(request) {
            return self.initiator.start(request, rng.random_range(0..ALL_STROBES));
        }
        self.may_starve |= Register::at(request.address) == Some(Register::LaneTable);
        self.plan(request);
        if rng.random_ratio(1, 3) {
            self.plan(Request { write: None, ..request });
        }
    }

    /// Puts every lane back in a table, ends the lifetimes, and leads each port's SL 0 to its
    /// `home_lid`, so that the switch can drain and be filled again.
    pub fn mend(&mut self) {
        let config = self.config.clone();
        for port in (0..config.crossbar_ports()).map(Port::at) {
            let (number, home) = (config.number_of(port), home_lid(&config, port).0.into());
            for lane in 0..if self.may_starve { config.lanes } else { 0 } {
                let entry = Entry { lane: Lane(lane as u8), weight: 1 }.to_register();
                self.write(Register::LaneTable, &[number, Priority::Low as usize, lane], entry);
            }
            self.write(Register::Lifetime, &[number], NO_LIFETIME.into());
            self.write(Register::Forwarding, &[home], home as u32);
            self.write(Register::SlToLane, &[number, home, 0], 0);
        }
    }

    fn write(&mut self, register: Register, indices: &[usize], value: u32) {
        self.plan(Request { address: register.address(indices), write: Some(value) });
    }

    /// Runs the bus for a cycle, and returns what a read gave in it.
    pub fn cycle(
        &mut self,
        now: u64,
        slave: Slave,
        master: &mut Master,
        scoreboard: &mut Scoreboard,
        rng: &mut Rng,
    ) -> Verdict<Option<u32>> {
        if let Some((_, address, value)) = self.pending.take_if(|(due, ..)| *due == now) {
            self.routes.write(address, value);
            scoreboard.note_write(address, value);
        }
        if let Some(request) = self.planned.pop_front_if(|next| self.initiator.has_room(*next)) {
            self.initiator.start(request, ALL_STROBES);
        }
        let news = self.initiator.cycle(slave, master, rng)?;
        if let Some((address, value)) = news.written {
            self.pending = Some((now - 1 + WRITE_DELAY, address, value));
        }
        scoreboard.coverage.accesses += u64::from(slave.awready || slave.arready);
        Ok(news.answer)
    }

    pub fn any_access(&self, rng: &mut Rng) -> Request {
        use Register::*;
        let often = [Forwarding, SlToLane, Multicast, LaneTable, Faults, Counters];
        let register = one_of(if rng.random() { &often } else { self.config.registers() }, rng);
        let (indices, mut value) = self.any_element(register, rng);
        let mut address = register.address(&indices) | rng.random_range(0..1 << BYTE_BITS);
        if rng.random_ratio(1, 10) {
            address ^= 1 << rng.random_range(0..ADDRESS_BITS);
        }
        if rng.random_ratio(1, 10) {
            value = rng.random();
        }
        let writes = match Register::at(address) {
            // The audit needs these to tell that no packet is missing.
            Some(Faults)
                if Fault::ALL.get(index::CAUSE.of(address)).copied().is_some_and(is_loss) =>
            {
                false
            }
            Some(Faults | Counters) => rng.random_ratio(1, 8),
            _ => rng.random_ratio(3, 4),
        };
        Request { address, write: writes.then_some(value) }
    }

    /// The indices of an element of `register`, and a likely value for it.
    fn any_element(&self, register: Register, rng: &mut Rng) -> (Vec<usize>, u32) {
        let config = &self.config;
        // Now and then a port that does not exist.
        let [port, other] = [(); 2].map(|()| rng.random_range(0..=config.ports + 1));
        let (indices, value) = match register {
            Register::Forwarding => {
                // Most writes restore a route, so that the traffic keeps its pattern.
                let lid = managed_lid(config, rng);
                (vec![lid], one_of(&[lid, lid, lid, port], rng))
            }
            Register::Multicast => {
                let half = rng.random_range(0..if config.ports < 31 { 1 } else { 2 });
                (
                    vec![managed_group(config, rng) % (1 << index::GROUP.bits), half],
                    rng.random::<u32>() as usize,
                )
            }
            Register::SlToLane => {
                let any = rng.random_range(0..SERVICE_LEVELS);
                let sl = one_of(&[any, any % config.lanes], rng);
                (vec![port, other, sl], rng.random_range(0..=4 * config.lanes) / 4)
            }
            Register::LaneTable => {
                let at = rng.random_range(0..=config.table_entries()) % (1 << index::ENTRY.bits);
                let lanes = [at % config.lanes, rng.random_range(0..=config.lanes)];
                let weights = [0, 1, rng.random_range(1..20), rng.random_range(1..20), u8::MAX];
                let entry =
                    Entry { lane: Lane(one_of(&lanes, rng) as u8), weight: one_of(&weights, rng) };
                (vec![port, rng.random_range(0..2), at], entry.to_register() as usize)
            }
            Register::Faults | Register::Counters => {
                (vec![port, rng.random_range(0..=Fault::COUNT)], 0)
            }
            Register::HighLimit => (vec![port], one_of(&[0, 1, 2, NO_LIMIT], rng).into()),
            Register::Lifetime => (vec![port], one_of(&[0, 0, 1, NO_LIFETIME], rng).into()),
            Register::Victim | Register::StallCount => (vec![port], rng.random_range(0..4)),
            Register::Threshold => (vec![], rng.random_range(0..16)),
            Register::Headroom | Register::OutputLevel | Register::RedMin | Register::RedMax => {
                (vec![], rng.random_range(0..=config.lane_blocks().0).into())
            }
            Register::RedChance => (vec![], rng.random::<u8>().into()),
            _ => (vec![], rng.random_range(0..4)),
        };
        (indices, value as u32)
    }
}
