//! What a management access does, and when.

use crosslane_spec::axi::Request;
use crosslane_spec::lanes::{Entry, Priority};
use crosslane_spec::registers::{Access, Register, index};
use crosslane_spec::timing::WRITE_DELAY;
use crosslane_spec::{Cycle, Lane};

use super::{Surroundings, Switch, Task, Timer};

impl<const W: usize> Switch<W> {
    /// A management access starts. The next may start once `Timing::response` has passed.
    pub fn manage(&mut self, now: Cycle, request: Request, around: &mut impl Surroundings) {
        (self.request, self.answer) = (request, 0);
        let access = Register::at(request.address).map(|register| register.describe().access);
        if access != Some(Access::WriteClears) {
            around.set_timer(now + WRITE_DELAY, Timer(Task::Access));
        } else if let Some(port) = self.design.config.port_numbered(index::PORT.of(request.address))
        {
            let turns = self.design.timing.turns;
            let turn = (self.epoch.0 + port.index() as u64).wrapping_sub(now.0 + 1) % turns;
            around.set_timer(now + 1 + turn, Timer(Task::Look));
        }
    }

    /// What the latest access read, once `Timing::response` has passed.
    pub fn answer(&self) -> u32 {
        self.answer
    }

    pub(super) fn access(&mut self, now: Cycle, around: &mut impl Surroundings) {
        // An element that does not exist takes no value, and reads as 0.
        match self.request {
            Request { address, write: Some(value) } => _ = self.store(now, address, value, around),
            Request { address, write: None } => self.answer = self.load(address).unwrap_or(0),
        }
    }

    pub(super) fn access_counter(&mut self, now: Cycle) {
        let Request { address, write } = self.request;
        self.answer = self.look(now, address, write.is_some()).unwrap_or(0);
    }

    fn store(
        &mut self,
        now: Cycle,
        address: u32,
        value: u32,
        around: &mut impl Surroundings,
    ) -> Option<()> {
        let register = Register::at(address)?;
        let value = value & register.describe().max();
        let port = self.design.config.port_numbered(index::PORT.of(address));
        let data_lane =
            |lane: Lane| Some(lane).filter(|lane| lane.index() < self.design.config.lanes);
        match register {
            Register::Forwarding => {
                self.tables.set_port_number(index::LID.of(address), value as u8)
            }
            Register::Multicast => {
                self.tables.set_members(index::GROUP.of(address), index::HALF.of(address), value);
            }
            Register::SlToLane => {
                let input = self.design.config.port_numbered(index::INPUT.of(address))?;
                let output = self.design.config.port_numbered(index::OUTPUT.of(address))?;
                let lane = data_lane(Lane(value as u8));
                self.tables.set_lane(input, output, index::SL.of(address), lane);
            }
            Register::HighLimit => self.outputs[port?.index()].lane_arbiter.set_limit(value as u8),
            Register::LaneTable => {
                self.guard.is_weighted |= self.design.config.lanes > 1;
                let entry = Entry::from_register(value);
                let entry = data_lane(entry.lane).map_or(Entry::default(), |_| entry);
                let priority = Priority::ALL[index::TABLE.of(address)];
                let output = &mut self.outputs[port?.index()];
                output.lane_arbiter.write(priority, index::ENTRY.of(address), entry);
                output.outlet.listed = output.lane_arbiter.listed();
                self.scheduler.call_round(now, around);
            }
            Register::Lifetime => {
                self.watchdog.watches.get_mut(port?.index())?.lifetime = value as u8;
                self.reset_watch(now, around);
            }
            Register::StallCount => {
                self.watchdog.watches.get_mut(port?.index())?.stall_count = value as u8;
            }
            _ => self.marker.store(&self.design.config, (register, port), value as u16),
        }
        Some(())
    }

    fn load(&self, address: u32) -> Option<u32> {
        let port = self.design.config.port_numbered(index::PORT.of(address));
        let watch = port.and_then(|port| self.watchdog.watches.get(port.index()));
        Some(match Register::at(address)? {
            Register::HighLimit if self.design.config.lanes > 1 => {
                self.outputs[port?.index()].lane_arbiter.limit().into()
            }
            Register::Lifetime => watch?.lifetime.into(),
            Register::StallCount => watch?.stall_count.into(),
            other => match self.design.config.size_in(other) {
                Some(size) => size as u32,
                None => self.marker.load((other, port))?.into(),
            },
        })
    }
}
