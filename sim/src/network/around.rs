//! The links of a switch, as it meets them.
//!
//! Events are dated at the switches' pins. A switch tells of a packet and of its credit when it
//! matches it, which is a dozen cycles before either is on a link.

use crosslane_fabric::End;
use crosslane_spec::counters::Fault;
use crosslane_spec::{Blocks, Cycle, Lane, Port};

use super::layout::Home;
use super::region::{Event, Far, Mailbox, Wire, Wiring};
use super::{Books, World};
use crate::observe::Signal;
use crate::switch::{Departure, LinkState, Packet, Surroundings, Switch, Timer};

pub(super) struct Around<'a> {
    /// The switch that is acting.
    switch: u32,
    pub wiring: &'a mut Wiring,
    world: &'a World<'a>,
    pub books: &'a mut Books,
    /// By region.
    out: &'a mut [Mailbox],
}

impl<'a> Around<'a> {
    pub fn new(
        switch: u32,
        wiring: &'a mut Wiring,
        world: &'a World,
        books: &'a mut Books,
        out: &'a mut [Mailbox],
    ) -> Self {
        Self { switch, wiring, world, books, out }
    }

    /// Turns to another switch of the region.
    #[inline(always)]
    pub fn of(&mut self, switch: u32) -> &mut Self {
        self.switch = switch;
        self
    }

    /// Lets `host` try to send.
    #[inline(never)]
    pub fn attempt<const W: usize>(&mut self, now: Cycle, host: u16, switches: &mut [Switch<W>]) {
        let Wiring { hosts, calendar, .. } = self.wiring;
        let host = &mut hosts[usize::from(host)];
        let (switch, port) = (host.switch, host.port);
        match host.attempt(now, calendar, self.world, self.books) {
            Some((arrives, packet)) if arrives == now => {
                self.of(switch).arrive(now, &mut switches[switch as usize], port, &packet);
            }
            Some((arrives, packet)) => {
                self.schedule(arrives, Event::Packet { switch, port, packet })
            }
            None => {}
        }
    }

    /// A packet's first word is on the pins of the acting `switch`.
    #[inline(always)]
    pub fn arrive<const W: usize>(
        &mut self,
        now: Cycle,
        switch: &mut Switch<W>,
        port: Port,
        packet: &Packet,
    ) {
        self.note(now, port, || Signal::Received(*packet));
        if switch.receive(now, port, packet, self).is_err() {
            self.books.stats.counts.dropped += 1;
        }
    }

    #[inline(always)]
    pub fn note_credit(&mut self, now: Cycle, port: Port, lane: Lane, blocks: Blocks) {
        self.note(now, port, || Signal::Credited(lane, blocks));
    }

    #[inline(always)]
    fn note(&mut self, at: Cycle, port: Port, signal: impl FnOnce() -> Signal) {
        if let Some(probe) = &mut self.books.probe {
            probe.note(
                at,
                End { switch: self.wiring.first_switch + self.switch as usize, port },
                signal(),
            );
        }
    }

    #[inline(always)]
    fn wire(&mut self, port: Port) -> &mut Wire {
        &mut self.wiring.wires[self.switch as usize * self.wiring.stride + port.index()]
    }

    #[inline(always)]
    fn schedule(&mut self, at: Cycle, event: Event) {
        self.wiring.calendar.schedule(at, event.phase(), event);
    }

    #[inline(always)]
    fn send(&mut self, home: Home, at: Cycle, event: Event) {
        if home.region == self.wiring.index {
            self.schedule(at, event);
        } else {
            self.out[usize::from(home.region)].push((at, event));
        }
    }

    /// Holds a port from after the round at `now`, until a match is needed to keep its wire full.
    #[cold]
    fn hold(&mut self, now: Cycle, port: Port, hungry: Cycle) {
        let switch = self.switch;
        let release = Cycle(hungry.0.saturating_sub(self.wiring.leads[switch as usize]));
        if release > now + 1 {
            for (at, link) in [(now + 1, LinkState::Held), (release, LinkState::Up)] {
                self.schedule(at, Event::Link { switch, port, link });
                self.note(at, port, || Signal::Hold(link == LinkState::Held));
            }
        }
    }
}

impl Surroundings for Around<'_> {
    #[inline(always)]
    fn set_timer(&mut self, at: Cycle, timer: Timer) {
        self.schedule(at, Event::Timer { switch: self.switch, timer });
    }

    #[inline(always)]
    fn transmit(&mut self, departure: &Departure) {
        let &Departure { ref packet, port, arrived, matched, leaves, .. } = departure;
        self.note(leaves, port, || Signal::Sent(*packet));
        let words = self.world.switch.words(packet.lrh.bytes()) as u64;
        let wire = self.wire(port);
        let (far, delay) = (wire.far, u64::from(wire.delay));
        // A host needs no store, and has a packet with its last word.
        let (mut first, mut last) = (leaves + delay, leaves + (delay + words - 1));
        if let Some(slow) = &mut wire.slow {
            (first, last) = (slow.carry(leaves, words) + delay, slow.stored() + (delay - 1));
            let hungry = slow.hungry();
            self.hold(matched, port, hungry);
        }
        self.books.stats.cross(last, words, leaves - arrived);
        match far {
            Far::Switch(home, port) => {
                self.send(
                    home,
                    first,
                    Event::Packet { switch: home.switch, port, packet: *packet },
                );
            }
            Far::Host(host) => {
                let Wiring { hosts, calendar, .. } = self.wiring;
                hosts[usize::from(host)].deliver(last, packet, calendar, self.world, self.books);
                let (lane, blocks) = (packet.lrh.lane, packet.lrh.blocks());
                self.schedule(
                    last + delay,
                    Event::Credit { switch: self.switch, port, lane, blocks },
                );
            }
            Far::Nothing => unreachable!("a port without a link has no credit"),
        }
    }

    fn discard(&mut self, _: Departure, _: Fault) {
        self.books.stats.counts.dropped += 1;
    }

    #[inline(always)]
    fn free(&mut self, at: Cycle, port: Port, lane: Lane, blocks: Blocks) {
        self.note(at, port, || Signal::Advertised(lane, blocks));
        let wire = self.wire(port);
        let arrives = at + u64::from(wire.delay);
        match wire.far {
            Far::Switch(home, port) => {
                self.send(home, arrives, Event::Credit { switch: home.switch, port, lane, blocks });
            }
            Far::Host(host) => {
                let Wiring { hosts, calendar, .. } = self.wiring;
                hosts[usize::from(host)].expect_credit(arrives, lane, blocks, calendar);
            }
            Far::Nothing => unreachable!("no packet comes without a link"),
        }
    }
}
