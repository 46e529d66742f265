//! Random management accesses under traffic, and a record of the routes that they leave.

use std::collections::{HashMap, VecDeque};

use crosslane_sim::random::Rng;
use crosslane_spec::packet::{Lrh, SERVICE_LEVELS};
use crosslane_spec::pins::Request;
use crosslane_spec::registers::{ADDRESS_BITS, BYTE_BITS, Fault, Register};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::WRITE_DELAY;
use crosslane_spec::{Lane, Port, SwitchConfig};
use rand::Rng as _;

use super::packets::{managed_lid, one_of};

pub struct Manager {
    config: SwitchConfig,
    rate: f64,
    /// The address of the cycle before.
    latest: Option<u32>,
    /// Writes that have yet to take effect, and when they will.
    pending: VecDeque<(u64, u32, u32)>,
    /// The last value written to each address.
    written: HashMap<u32, u32>,
}

impl Manager {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            config: scenario.switch.clone(),
            rate: scenario.cosim.table_writes,
            latest: None,
            pending: VecDeque::new(),
            written: HashMap::new(),
        }
    }

    /// The access of this cycle, if any.
    pub fn cycle(&mut self, now: u64, rng: &mut Rng) -> Option<Request> {
        if let Some(&(_, address, value)) = self.pending.front().filter(|write| write.0 == now) {
            self.written.insert(address >> BYTE_BITS, value);
            self.pending.pop_front();
        }
        // Reading straight after an access tests the order of the two.
        if let Some(address) = self.latest.take().filter(|_| rng.random_ratio(1, 3)) {
            return Some(Request { address, write: None });
        }
        let request = rng.random_bool(self.rate).then(|| self.any_access(rng))?;
        self.latest = Some(request.address);
        self.pending.extend(request.write.map(|value| (now + WRITE_DELAY, request.address, value)));
        Some(request)
    }

    /// Where a packet that starts now has to go.
    pub fn route(&self, input: Port, lrh: Lrh) -> Result<(Port, Lane), Fault> {
        let lid = usize::from(lrh.dlid.0);
        let output = self.entry(Register::Forwarding, &[lid]).unwrap_or(lid);
        if !(1..self.config.lids).contains(&lid) || !(1..=self.config.ports).contains(&output) {
            return Err(Fault::NoRoute);
        }
        let lane = self.entry(Register::SlToLane, &[input.0.into(), output, lrh.sl.into()]);
        let lane = lane.unwrap_or(self.config.default_lane(lrh.sl).index());
        if lane >= self.config.lanes {
            return Err(Fault::NoLane);
        }
        Ok((Port(output as u8), Lane(lane as u8)))
    }

    pub fn any_access(&self, rng: &mut Rng) -> Request {
        let config = &self.config;
        let tables = [Register::Forwarding, Register::SlToLane, Register::Faults];
        let register = one_of(if rng.random() { &tables } else { Register::ALL }, rng);
        // Now and then a port that does not exist.
        let [port, other] = [(); 2].map(|()| rng.random_range(0..=config.ports + 1));
        let (indices, value) = match register {
            Register::Forwarding => {
                // Most writes restore a route, so that the traffic keeps its pattern.
                let lid = managed_lid(config, rng);
                (vec![lid], one_of(&[lid, lid, lid, port], rng))
            }
            Register::SlToLane => {
                let any = rng.random_range(0..SERVICE_LEVELS);
                let sl = one_of(&[any, any % config.lanes], rng);
                (vec![port, other, sl], rng.random_range(0..config.lanes))
            }
            Register::Faults => (vec![port, rng.random_range(0..Fault::COUNT)], 0),
            Register::Victim => (vec![port], rng.random_range(0..2)),
            Register::Threshold => (vec![], rng.random_range(0..16)),
            _ => (vec![], rng.random_range(0..4)),
        };
        let mut address = register.address(&indices) | rng.random_range(0..1 << BYTE_BITS);
        let mut value = value as u32;
        if rng.random_ratio(1, 10) {
            address ^= 1 << rng.random_range(0..ADDRESS_BITS);
        }
        if rng.random_ratio(1, 10) {
            value = rng.random();
        }
        Request { address, write: rng.random_ratio(3, 4).then_some(value) }
    }

    fn entry(&self, table: Register, indices: &[usize]) -> Option<usize> {
        let value = self.written.get(&(table.address(indices) >> BYTE_BITS))?;
        Some((value & table.describe().max()) as usize)
    }
}
