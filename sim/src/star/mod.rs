//! The switch model: one golden switch, with a host on every port.

mod backlog;
mod hosts;
mod receiver;
mod sender;

use crosslane_fabric::Fabric;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Cycle, SettingError};
use multiversion::multiversion;

pub(crate) use self::backlog::MOST_KEPT;
use self::hosts::{Event, Hosts};
use crate::arbiter::Arbiter;
use crate::capture::Tap;
use crate::run::Simulation;
use crate::stats::Stats;
use crate::switch::Switch;
use crate::traffic::Arrivals;

/// Cycle 0 is the one in which the switch becomes ready, with credit advertised both ways.
pub(crate) struct Star<const W: usize> {
    switch: Switch<W>,
    hosts: Hosts,
}

impl<const W: usize> Star<W> {
    pub fn new(
        scenario: &Scenario,
        arbiter: Box<dyn Arbiter<W>>,
        tap: Option<Tap>,
    ) -> Result<Self, SettingError> {
        let fabric = Fabric::new(scenario).expect("one switch can be built");
        let arrivals = Arrivals::new(scenario, &fabric)?;
        let switch = Switch::new(&scenario.switch, Cycle(0), arbiter);
        Ok(Self { switch, hosts: Hosts::new(scenario, arrivals, tap) })
    }
}

/// A packet's whole way is inlined here, so that it is compiled again for quick bit operations.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn run_events<const W: usize>(star: &mut Star<W>, end: Cycle) {
    let Star { switch, hosts } = star;
    while let Some((now, event)) = hosts.calendar.next_before(end) {
        match event {
            Event::Timer(timer) => switch.wake(now, timer, hosts),
            Event::Credit(port, lane, limit) => switch.credit(now, port, lane, limit, hosts),
            Event::Attempt(port) => {
                if let Some(packet) = hosts.attempt(now, port)
                    && switch.receive(now, port, packet, hosts).is_err()
                {
                    hosts.lose(packet);
                }
            }
        }
    }
}

impl<const W: usize> Simulation for Star<W> {
    fn run_until(&mut self, end: Cycle) {
        run_events(self, end);
    }

    fn tap(&mut self) -> Option<&mut Tap> {
        self.hosts.tap.as_mut()
    }

    fn finish(self) -> Stats {
        let mut stats = self.hosts.finish();
        stats.matches = stats.counts.delivered + stats.counts.in_flight;
        stats.counts.in_flight += self.switch.waiting() as u64;
        stats.counts.forced = self.switch.tally().forced;
        stats
    }
}
