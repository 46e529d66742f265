//! The tables and counters, and the management accesses that reach them.

use std::collections::VecDeque;

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::pins::Request;
use crosslane_spec::registers::{Fault, Register, index};
use crosslane_spec::timing::{READ_DELAY, WRITE_DELAY};
use crosslane_spec::{Cycle, Lane, Lid, Port, SwitchConfig};

use super::{Switch, Task};

/// A read looks just late enough to see the write of the cycle before it.
pub(super) const LOOK_DELAY: u64 = WRITE_DELAY - 1;

/// When an access takes place, and what it does.
pub(super) fn plan(Request { address, write }: Request) -> (u64, Task) {
    match write {
        // No writable register is wider.
        Some(value) => (WRITE_DELAY, Task::Write { address, value: value as u16 }),
        None => (LOOK_DELAY, Task::Read { address }),
    }
}

pub(super) struct Tables {
    ports: usize,
    forwarding: Vec<Option<Port>>,
    /// By input and output. It is empty until written, as in a large switch it outgrows the cache.
    lanes: Vec<[Option<Lane>; SERVICE_LEVELS]>,
    default_lanes: [Option<Lane>; SERVICE_LEVELS],
    faults: Vec<[u16; Fault::COUNT]>,
    answers: VecDeque<(Cycle, u32)>,
}

impl Tables {
    pub fn new(config: &SwitchConfig) -> Self {
        let ports = config.ports;
        Self {
            ports,
            forwarding: (0..config.lids).map(|lid| data_port(lid, ports)).collect(),
            lanes: Vec::new(),
            default_lanes: std::array::from_fn(|sl| Some(config.default_lane(sl as u8))),
            faults: vec![[0; Fault::COUNT]; ports],
            answers: VecDeque::new(),
        }
    }

    #[inline]
    pub fn output(&self, dlid: Lid) -> Option<Port> {
        *self.forwarding.get(usize::from(dlid.0))?
    }

    #[inline]
    pub fn lane(&self, input: Port, output: Port, sl: u8) -> Option<Lane> {
        let written = self.lanes.get(input.index() * self.ports + output.index());
        written.unwrap_or(&self.default_lanes)[usize::from(sl)]
    }

    pub fn count(&mut self, input: Port, fault: Fault, most: u16) {
        let counter = &mut self.faults[input.index()][fault as usize];
        *counter = counter.saturating_add(1).min(most);
    }
}

fn data_port(number: usize, ports: usize) -> Option<Port> {
    (1..=ports).contains(&number).then_some(Port(number as u8))
}

impl<const W: usize> Switch<W> {
    /// The answer to a management read that is on the pins at `now`. Ask in every cycle.
    pub fn answer(&mut self, now: Cycle) -> Option<u32> {
        let answers = &mut self.tables.answers;
        answers.front().filter(|(due, _)| *due == now)?;
        answers.pop_front().map(|(_, value)| value)
    }

    pub(super) fn write(&mut self, address: u32, value: u16) {
        // An element that does not exist takes no value.
        _ = self.store(address, value);
    }

    pub(super) fn read(&mut self, now: Cycle, address: u32) {
        let value = self.load(address).unwrap_or(0);
        self.tables.answers.push_back((now + (READ_DELAY - LOOK_DELAY), value));
    }

    fn store(&mut self, address: u32, value: u16) -> Option<()> {
        let register = Register::at(address)?;
        let value = value & register.describe().max() as u16;
        let ports = self.config.ports;
        match register {
            Register::Ports | Register::Lanes | Register::Faults => {}
            Register::Threshold => {
                let marker = self.marker.as_mut()?;
                marker.settings.threshold = value as u8;
                marker.level = self.config.marking_level(value as u8);
            }
            Register::MarkingRate => self.marker.as_mut()?.settings.marking_rate = value,
            Register::PacketSize => self.marker.as_mut()?.settings.packet_size = value as u8,
            Register::Victim => {
                let port = data_port(index::VICTIM_PORT.of(address), ports)?;
                let mask = &mut self.marker.as_mut()?.settings.victim_mask;
                mask.retain(|&other| other != port);
                mask.extend((value == 1).then_some(port));
            }
            Register::Forwarding => {
                let lid = Some(index::LID.of(address)).filter(|&lid| lid != 0)?;
                *self.tables.forwarding.get_mut(lid)? = data_port(value.into(), ports);
            }
            Register::SlToLane => {
                let input = data_port(index::INPUT.of(address), ports)?;
                let output = data_port(index::OUTPUT.of(address), ports)?;
                self.tables.lanes.resize(ports * ports, self.tables.default_lanes);
                let lanes = &mut self.tables.lanes[input.index() * ports + output.index()];
                let lane = Some(Lane(value as u8)).filter(|lane| lane.index() < self.config.lanes);
                lanes[index::SL.of(address)] = lane;
            }
        }
        Some(())
    }

    fn load(&self, address: u32) -> Option<u32> {
        let settings = self.marker.as_ref().map(|marker| &marker.settings);
        let port = |index: crosslane_spec::registers::Index| {
            data_port(index.of(address), self.config.ports)
        };
        Some(match Register::at(address)? {
            Register::Ports => self.config.ports as u32,
            Register::Lanes => self.config.lanes as u32,
            Register::Threshold => settings?.threshold.into(),
            Register::MarkingRate => settings?.marking_rate.into(),
            Register::PacketSize => settings?.packet_size.into(),
            Register::Victim => settings?.victim_mask.contains(&port(index::VICTIM_PORT)?).into(),
            Register::Faults => self.tables.faults[port(index::FAULT_PORT)?.index()]
                [index::CAUSE.of(address)]
            .into(),
            Register::Forwarding | Register::SlToLane => 0,
        })
    }
}
