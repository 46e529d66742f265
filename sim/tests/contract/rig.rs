//! A golden switch that a test drives by hand.

use crosslane_sim::calendar::{Calendar, Phase};
use crosslane_sim::switch::{Departure, LinkState, Packet, Surroundings, Switch, Timer};
use crosslane_spec::axi::Request;
use crosslane_spec::counters::Fault;
use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::Register;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port, SwitchConfig};

#[derive(Default)]
pub struct Log {
    timers: Calendar<Timer>,
    pub departures: Vec<Departure>,
    pub discards: Vec<(Departure, Fault)>,
    /// When credit came back, and to which port.
    pub credits: Vec<(Cycle, Port)>,
}

impl Surroundings for Log {
    fn set_timer(&mut self, at: Cycle, timer: Timer) {
        self.timers.schedule(at, timer.phase(), timer);
    }

    fn transmit(&mut self, departure: &Departure) {
        self.departures.push(*departure);
    }

    fn discard(&mut self, departure: Departure, cause: Fault) {
        self.discards.push((departure, cause));
    }

    fn free(&mut self, at: Cycle, port: Port, _: Lane, _: Blocks) {
        self.credits.push((at, port));
    }
}

pub struct Rig {
    pub switch: Switch<1>,
    pub timing: Timing,
    pub log: Log,
    pub now: Cycle,
}

/// A packet whose SL is its lane.
pub fn packet(dlid: u16, lane: u8, bytes: u16) -> Lrh {
    Lrh { lane: Lane(lane), sl: lane, dlid: Lid(dlid), length: bytes / 4, ..Lrh::default() }
}

impl Rig {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            switch: Switch::new(config, Cycle(0), crosslane_sim::arbiter::built_in(config)),
            timing: Timing::of(config),
            log: Log::default(),
            now: Cycle(0),
        }
    }

    pub fn wait(&mut self, cycles: u64) {
        self.now = self.now + cycles;
        while let Some((at, &timer)) = self.log.timers.next_before_phase(self.now, Phase::Arrive) {
            self.switch.wake(at, timer, &mut self.log);
        }
    }

    /// Lets an output send this many blocks beyond what it has.
    pub fn allow(&mut self, port: u8, lane: u8, blocks: u16) {
        let sent = self.left(port).filter(|left| left.packet.lrh.lane == Lane(lane));
        let limit = sent.fold(Blocks(blocks), |total, left| total + left.packet.lrh.blocks());
        self.switch.credit(self.now, Port(port), Lane(lane), limit, &mut self.log);
    }

    pub fn set_link(&mut self, port: u8, link: LinkState) {
        self.switch.set_link(self.now, Port(port), link, &mut self.log);
    }

    pub fn send(&mut self, from: u8, to: u8, lane: u8, bytes: u16) {
        self.offer(from, packet(to.into(), lane, bytes), 0).unwrap();
    }

    pub fn offer(&mut self, from: u8, lrh: Lrh, directed: u8) -> Result<(), Fault> {
        let lrh = Lrh { slid: Lid(from.into()), ..lrh };
        let packet = Packet { lrh, directed, ..Packet::default() };
        self.switch.receive(self.now, Port(from), &packet, &mut self.log)
    }

    pub fn access(&mut self, register: Register, indices: &[usize], write: Option<u32>) -> u32 {
        let request = Request { address: register.address(indices), write };
        self.switch.manage(self.now, request, &mut self.log);
        self.wait(self.timing.response);
        self.switch.answer()
    }

    pub fn left(&self, port: u8) -> impl Iterator<Item = &Departure> {
        self.log.departures.iter().filter(move |left| left.port == Port(port))
    }
}
