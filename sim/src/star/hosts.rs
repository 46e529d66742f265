//! The hosts and their links, as the switch meets them.
//!
//! Events are dated at the switch's pins. A host's attempt to send is played one link delay late,
//! when its packet reaches the switch, and a delivery is booked as soon as the switch announces it.
//! So a packet costs a single event on each link.

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{LENGTH_UNIT, Lrh};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port, SwitchConfig};

use super::receiver::Receiver;
use super::sender::Sender;
use crate::calendar::{Calendar, Phase};
use crate::capture::Tap;
use crate::lists::{END, Lists};
use crate::stats::Stats;
use crate::switch::{Departure, Packet, Surroundings, Timer};
use crate::traffic::Arrivals;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Timer(Timer),
    /// A host's packet arrives, if it had one to send.
    Attempt(Port),
    /// A host's credit arrives.
    Credit(Port, Lane, Blocks),
}

struct Host {
    sender: Sender,
    receiver: Receiver,
    /// When it next tries to send, by its own clock. An `Attempt` for any other time is stale.
    attempt: Option<Cycle>,
    /// Its latest attempt failed, so credit may bring the next one forward.
    stalled: bool,
}

pub(super) struct Hosts {
    pub calendar: Calendar<Event>,
    pub stats: Stats,
    pub tap: Option<Tap>,
    switch: SwitchConfig,
    link_delay: u64,
    arrivals: Arrivals,
    hosts: Vec<Host>,
    /// By tag: when each packet in the switch was created.
    created: Lists<Cycle>,
}

impl Hosts {
    pub fn new(scenario: &Scenario, arrivals: Arrivals, tap: Option<Tap>) -> Self {
        let Scenario { switch, traffic, fabric, .. } = scenario;
        let host = |index| Host {
            sender: Sender::new(index, &arrivals, switch),
            receiver: Receiver::new(switch),
            attempt: None,
            stalled: false,
        };
        let mut stats = Stats::new(scenario, arrivals.capacity());
        stats.overwhelmed = arrivals.overloads_a_host();
        stats.unloaded_latency = 2 * fabric.link_delay
            + Timing::of(switch).departure
            + switch.words(traffic.packet.largest()) as u64;
        let mut hosts = Self {
            calendar: Calendar::default(),
            stats,
            tap,
            switch: switch.clone(),
            link_delay: fabric.link_delay,
            hosts: (0..switch.ports).map(host).collect(),
            arrivals,
            created: Lists::default(),
        };
        for port in (0..switch.ports).map(Port::at) {
            hosts.plan_attempt(port, Cycle(0));
            for lane in (0..switch.lanes as u8).map(Lane) {
                let credit = Event::Credit(port, lane, switch.lane_blocks());
                hosts.calendar.schedule(Cycle(0), Phase::Update, credit);
            }
        }
        hosts
    }

    /// The packet whose first word reaches `port` at `now`, if there is one.
    #[inline(always)]
    pub fn attempt(&mut self, now: Cycle, port: Port) -> Option<Packet> {
        let started = Cycle(now.0 - self.link_delay);
        let host = &mut self.hosts[port.index()];
        host.attempt.take_if(|planned| *planned == started)?;
        let sent = host.sender.send(started, &self.arrivals, &mut self.stats);
        host.stalled = sent.is_none();
        if let Some(next) = host.sender.next_chance(started) {
            self.plan_attempt(port, next);
        }
        let sent = sent?;
        self.stats.counts.injected += 1;
        let lrh = Lrh {
            lane: sent.lane,
            sl: sent.sl,
            dlid: sent.dlid,
            length: sent.bytes / LENGTH_UNIT as u16,
            slid: Lid(port.0.into()),
            ..Lrh::default()
        };
        let packet =
            Packet { lrh, marked: false, directed: 0, tag: self.created.insert(sent.created, END) };
        if let Some(tap) = &mut self.tap {
            tap.inject(now, port, packet);
        }
        Some(packet)
    }

    /// Forgets a packet that the switch dropped.
    pub fn lose(&mut self, packet: Packet) {
        self.created.remove(packet.tag);
        self.stats.counts.dropped += 1;
    }

    pub fn finish(mut self) -> Stats {
        let end = self.stats.window.end();
        for host in self.hosts {
            host.sender.count_backlog(&self.arrivals, &mut self.stats);
        }
        self.created.values().for_each(|&created| self.stats.leave_waiting(end - created));
        self.stats
    }

    #[inline(always)]
    fn plan_attempt(&mut self, port: Port, start: Cycle) {
        self.hosts[port.index()].attempt = Some(start);
        self.calendar.schedule(start + self.link_delay, Phase::Arrive, Event::Attempt(port));
    }
}

impl Surroundings for Hosts {
    #[inline]
    fn set_timer(&mut self, at: Cycle, timer: Timer) {
        self.calendar.schedule(at, timer.phase(), Event::Timer(timer));
    }

    #[inline(always)]
    fn transmit(&mut self, Departure { packet, port, arrived, leaves, .. }: Departure) {
        let Packet { lrh, marked, tag, .. } = packet;
        let (created, _) = self.created.remove(tag);
        let words = self.switch.words(lrh.bytes()) as u64;
        let first = leaves + self.link_delay;
        let last = first + (words - 1);

        let receiver = &mut self.hosts[port.index()].receiver;
        let credit = Event::Credit(port, lrh.lane, receiver.free(lrh));
        self.calendar.schedule(last + self.link_delay, Phase::Update, credit);

        let Stats { window, lanes, switch_latency, flows, counts, .. } = &mut self.stats;
        let lane = &mut lanes[lrh.lane.index()];
        lane.delivered.add_from(first, words);
        let end = window.end();
        if last >= end {
            counts.in_flight += 1;
            return self.stats.leave_waiting(end - created);
        }
        if let Some(tap) = &mut self.tap {
            tap.deliver(first, port, packet);
        }
        counts.delivered += 1;
        counts.word_hops += words;
        counts.marked += u64::from(marked);
        counts.reordered += u64::from(receiver.is_overtaken(lrh, created));
        let flow = flows.between(usize::from(lrh.slid.0) - 1, port.index());
        if last < window.start() {
            flow.early += 1;
        } else {
            flow.delivered += 1;
            lane.latency.record(last - created);
            switch_latency.record(leaves - arrived);
        }
    }

    fn discard(&mut self, departure: Departure, _: Fault) {
        self.lose(departure.packet);
    }

    #[inline(always)]
    fn advertise(&mut self, now: Cycle, port: Port, lane: Lane, limit: Blocks) {
        let (host, arrives) = (&mut self.hosts[port.index()], now + self.link_delay);
        host.sender.expect_credit(arrives, lane, limit);
        if host.stalled && host.attempt.is_none_or(|planned| arrives < planned) {
            self.plan_attempt(port, arrives);
        }
    }
}
