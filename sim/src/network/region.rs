//! Some switches and their hosts, with a calendar of their own.

use std::hint::black_box;

use crosslane_fabric::{End, Link, Peer};
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Port};

use multiversion::multiversion;

use super::around::Around;
use super::host::Host;
use super::layout::Home;
use super::slow::SlowLink;
use super::{Books, World};
use crate::arbiter::Arbiter;
use crate::calendar::{Calendar, Phase};
use crate::switch::{LinkState, Packet, Switch, Timer};

/// Switches and hosts are known by their index within the region.
///
/// The fields lie as they are written, with no padding before a packet, which is then copied whole.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Event {
    Timer {
        switch: u32,
        timer: Timer,
    },
    Packet {
        port: Port,
        switch: u32,
        packet: Packet,
    },
    Credit {
        port: Port,
        lane: Lane,
        switch: u32,
        blocks: Blocks,
    },
    Link {
        port: Port,
        link: LinkState,
        switch: u32,
    },
    /// A host's packet reaches its switch, if it had one to send.
    Attempt {
        host: u16,
    },
}

impl Event {
    #[inline(always)]
    pub fn phase(&self) -> Phase {
        match self {
            Self::Timer { timer, .. } => timer.phase(),
            Self::Credit { .. } | Self::Link { .. } => Phase::Update,
            Self::Packet { .. } | Self::Attempt { .. } => Phase::Arrive,
        }
    }
}

/// Events for one region from the switches of others.
pub(super) type Mailbox = Vec<(Cycle, Event)>;

/// What a port's link leads to.
#[derive(Clone, Copy)]
pub(super) enum Far {
    Nothing,
    Host(u16),
    Switch(Home, Port),
}

pub(super) struct Wire {
    pub far: Far,
    pub delay: u32,
    /// The direction that leaves the port, if the link is slow.
    pub slow: Option<Box<SlowLink>>,
}

/// All of a region but its switches.
pub(super) struct Wiring {
    pub index: u16,
    /// The fabric's index of the region's first switch.
    pub first_switch: usize,
    pub calendar: Calendar<Event>,
    /// By switch × `stride` + port index.
    pub wires: Vec<Wire>,
    pub stride: usize,
    pub hosts: Vec<Host>,
    /// By switch: from a round to the latest that a packet it matches leaves a free port.
    pub leads: Vec<u64>,
}

pub(super) struct Region<const W: usize> {
    pub switches: Vec<Switch<W>>,
    pub wiring: Wiring,
}

impl<const W: usize> Region<W> {
    /// In cycle 0, with credit advertised both ways on every link.
    pub fn new(
        index: usize,
        world: &World,
        books: &mut Books,
        arbiter: &mut impl FnMut(usize) -> Box<dyn Arbiter<W>>,
    ) -> Self {
        let members = world.layout.regions[index].clone();
        let topology = &world.fabric.topology;
        let ports = topology.switches[members.clone()].iter().map(|switch| switch.links.len());
        let wiring = Wiring {
            index: index as u16,
            first_switch: members.start,
            calendar: Calendar::default(),
            wires: Vec::new(),
            stride: ports.max().unwrap_or(0),
            hosts: Vec::new(),
            leads: Vec::new(),
        };
        let mut region = Self { switches: Vec::with_capacity(members.len()), wiring };
        members.for_each(|switch| region.add(switch, world, books, arbiter(switch)));
        region
    }

    fn add(&mut self, at: usize, world: &World, books: &mut Books, arbiter: Box<dyn Arbiter<W>>) {
        let (config, local) = (world.fabric.switch_config(at), self.switches.len() as u32);
        let mut switch = match self.switches.iter().find(|other| *other.config() == config) {
            Some(other) => other.twin(arbiter),
            None => Switch::new(&config, Cycle(0), arbiter),
        };
        switch.load_tables(&world.fabric.routes.tables[at]);
        let timing = Timing::of(&config);
        self.wiring.leads.push(timing.departure + timing.round);
        for port in (0..self.wiring.stride).map(Port::at) {
            let link = world.fabric.topology.link(End { switch: at, port });
            let wire = self.wiring.connect(local, port, link, world);
            self.wiring.wires.push(wire);
            let mut around = Around::new(local, &mut self.wiring, world, books, &mut []);
            for lane in (0..config.lanes as u8).map(Lane).filter(|_| link.is_some()) {
                switch.credit(Cycle(0), port, lane, config.lane_blocks(), &mut around);
            }
        }
        self.switches.push(switch);
    }

    /// Reads into the cache what a busy turn is going to need.
    pub fn warm<'a>(&self, mail: impl Iterator<Item = &'a (Cycle, Event)>) {
        let Wiring { calendar, wires, hosts, .. } = &self.wiring;
        calendar.warm();
        self.switches.iter().for_each(Switch::warm);
        black_box(wires.iter().fold(0, |delays, wire| delays ^ wire.delay));
        hosts.iter().for_each(Host::warm);
        for (_, event) in mail {
            if let Event::Packet { switch, port, packet } = event {
                self.switches[*switch as usize].warm_for(*port, &packet.lrh);
            }
        }
    }

    /// Takes its mail, which was sent before `now`.
    #[inline]
    pub fn post(&mut self, now: Cycle, mail: &Mailbox) {
        for (at, event) in mail {
            // Only a refund could be sooner, and connected fabrics refuse no packet.
            self.wiring.calendar.schedule(now.max(*at), event.phase(), *event);
        }
    }

    /// Simulates every cycle before `end`. What it sends to other regions goes `out`.
    pub fn run_until(&mut self, end: Cycle, world: &World, books: &mut Books, out: &mut [Mailbox]) {
        let mut around = Around::new(0, &mut self.wiring, world, books, out);
        run_events(&mut self.switches, &mut around, end);
    }
}

impl Wiring {
    fn connect(&mut self, switch: u32, port: Port, link: Option<Link>, world: &World) -> Wire {
        let Some(link) = link else { return Wire { far: Far::Nothing, delay: 0, slow: None } };
        let far = match link.peer {
            Peer::Switch(end) => Far::Switch(world.layout.homes[end.switch], end.port),
            Peer::Host(index) => {
                let local = self.hosts.len() as u16;
                let mut host = Host::new(index, (local, switch, port), link, world);
                host.plan_attempt(world.hosts_wait_until, &mut self.calendar);
                self.hosts.push(host);
                Far::Host(local)
            }
        };
        Wire { far, delay: link.delay as u32, slow: SlowLink::new(link.rate) }
    }
}

/// A packet's whole way is inlined here, so that it is compiled again for quick bit operations.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn run_events<const W: usize>(switches: &mut [Switch<W>], around: &mut Around, end: Cycle) {
    while let Some((now, event)) = around.wiring.calendar.next_before(end) {
        match *event {
            Event::Timer { switch, timer } => {
                switches[switch as usize].wake(now, timer, around.of(switch));
            }
            Event::Credit { switch, port, lane, blocks } => {
                around.of(switch).note_credit(now, port, lane, blocks);
                switches[switch as usize].add_credit(now, port, lane, blocks, around);
            }
            Event::Link { switch, port, link } => {
                switches[switch as usize].set_link(now, port, link, around.of(switch));
            }
            Event::Packet { switch, port, packet } => {
                around.of(switch).arrive(now, &mut switches[switch as usize], port, &packet);
            }
            Event::Attempt { host } => around.attempt(now, host, switches),
        }
    }
}
