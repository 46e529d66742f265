//! A host and its link.
//!
//! Its attempt to send is played one link delay late, when the packet reaches the switch, and a
//! delivery is booked as soon as the switch announces it. So a packet costs one event at each end.

mod backlog;
mod receiver;
mod sender;

use std::hint::black_box;

use crosslane_fabric::Link;
use crosslane_spec::packet::{LENGTH_UNIT, Lrh};
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port};

pub(crate) use self::backlog::most_kept;
use self::receiver::Receiver;
use self::sender::Sender;
use super::region::Event;
use super::slow::SlowLink;
use super::{Books, World};
use crate::calendar::{Calendar, Phase};
use crate::capture::Node;
use crate::stats::Stats;
use crate::switch::Packet;
use crate::traffic::Worker;

pub(super) struct Host {
    /// Its index in the fabric.
    pub index: u16,
    /// Its index in its region, and its switch's.
    local: u16,
    pub switch: u32,
    pub port: Port,
    lid: Lid,
    delay: u64,
    /// The direction that leaves the host, if the link is slow.
    slow: Option<Box<SlowLink>>,
    /// When it next tries to send, by its own clock. An `Attempt` for any other time is stale.
    attempt: Option<Cycle>,
    /// The furthest stale one, which serves again, so that none pile up at a distant time.
    stale: Option<Cycle>,
    /// Its latest attempt failed, so credit may bring the next one forward.
    stalled: bool,
    sent: u32,
    sender: Sender,
    receiver: Receiver,
    /// Its part in the workload, unless the traffic is random.
    worker: Option<Box<Worker>>,
}

impl Host {
    pub fn new(
        index: usize,
        (local, switch, port): (u16, u32, Port),
        link: Link,
        world: &World,
    ) -> Self {
        let hosts = &world.fabric.topology.hosts;
        Self {
            index: index as u16,
            local,
            switch,
            port,
            lid: hosts[index].lid,
            delay: link.delay,
            slow: SlowLink::new(link.rate),
            attempt: None,
            stale: None,
            stalled: false,
            sent: 0,
            sender: Sender::new(index, hosts.len(), &world.arrivals, world.switch),
            receiver: Receiver::new(),
            worker: world.workload.as_ref().map(|workload| Worker::new(index, workload).into()),
        }
    }

    #[inline(always)]
    pub fn plan_attempt(&mut self, start: Cycle, calendar: &mut Calendar<Event>) {
        let superseded = self.attempt.replace(start);
        if self.stale != Some(start) {
            let event = Event::Attempt { host: self.local };
            calendar.schedule(start + self.delay, Phase::Arrive, event);
        }
        self.stale = self.stale.max(superseded);
    }

    /// The packet that started one delay before `now`, if any, and when the switch has its first word.
    #[inline(always)]
    pub fn attempt(
        &mut self,
        now: Cycle,
        calendar: &mut Calendar<Event>,
        world: &World,
        books: &mut Books,
    ) -> Option<(Cycle, Packet)> {
        let started = Cycle(now.0 - self.delay);
        self.attempt.take_if(|planned| *planned == started)?;
        let sent = match (&mut self.worker, &world.workload) {
            (Some(worker), Some(workload)) => {
                self.sender.send_work((started, self.sent), worker, workload, &mut books.stats)
            }
            _ => self.sender.send(started, &world.arrivals, &mut books.stats),
        };
        self.stalled = sent.is_none();
        let mut arrives = now;
        if let Some((slow, sent)) = self.slow.as_mut().zip(sent) {
            arrives = slow.carry(started, sent.words.into()) + self.delay;
            self.sender.wait_until(slow.hungry());
        }
        let next = match &self.worker {
            Some(worker) => self.sender.next_chance_of_work(started, worker),
            None => self.sender.next_chance(started),
        };
        if let Some(next) = next {
            self.plan_attempt(next, calendar);
        }
        let sent = sent?;
        books.stats.counts.injected += 1;
        let lrh = Lrh {
            lane: sent.lane,
            sl: sent.sl,
            dlid: sent.dlid,
            length: sent.bytes / LENGTH_UNIT as u16,
            slid: self.lid,
            ..Lrh::default()
        };
        let packet = Packet { lrh, tag: self.sent, created: sent.created, ..Packet::default() };
        self.sent = self.sent.wrapping_add(1);
        if let Some(probe) = &mut books.probe {
            probe.note_host(arrives, Node::Switch, self.index.into(), packet);
        }
        Some((arrives, packet))
    }

    /// Tells of credit that is going to arrive, after all that was told of before.
    #[inline(always)]
    pub fn expect_credit(
        &mut self,
        arrives: Cycle,
        lane: Lane,
        blocks: Blocks,
        calendar: &mut Calendar<Event>,
    ) {
        self.sender.expect_credit(arrives, lane, blocks);
        if self.stalled && self.attempt.is_none_or(|planned| arrives < planned) {
            self.plan_attempt(arrives, calendar);
        }
    }

    /// Books a packet whose last word is going to arrive at `last`.
    #[inline(never)]
    pub fn deliver(
        &mut self,
        last: Cycle,
        packet: &Packet,
        calendar: &mut Calendar<Event>,
        world: &World,
        books: &mut Books,
    ) {
        let Packet { lrh, marked, tag, created, .. } = *packet;
        let words = world.switch.words(lrh.bytes()) as u64;
        let first = Cycle(last.0 + 1 - words);
        let Stats { window, lanes, flows, counts, .. } = &mut books.stats;
        let lane = &mut lanes[lrh.lane.index()];
        lane.delivered.add_from(first, words);
        let end = window.end();
        if last >= end {
            counts.in_flight += 1;
            if let Some(usage) = books.probe.as_mut().and_then(|probe| probe.usage.as_mut()) {
                usage.note_host(first, Node::Host, self.index.into(), words);
            }
            return books.stats.leave_waiting(end - created);
        }
        if let Some(probe) = &mut books.probe {
            probe.note_host(first, Node::Host, self.index.into(), *packet);
        }
        counts.delivered += 1;
        counts.marked += u64::from(marked);
        counts.reordered += u64::from(self.receiver.is_overtaken(lrh, tag));
        let flow = flows.between(world.host_of(lrh.slid), self.index.into());
        if last < window.start() {
            flow.early += 1;
        } else {
            flow.delivered += 1;
            lane.latency.record(last - created);
        }
        if self.worker.is_some() {
            let packet = (world.host_of(lrh.slid), tag, words);
            self.hand_to_worker(last, packet, calendar, world, &mut books.stats);
        }
    }

    /// The packet of a source, a tag and some words may be what the worker has been waiting for.
    #[cold]
    fn hand_to_worker(
        &mut self,
        last: Cycle,
        packet: (usize, u32, u64),
        calendar: &mut Calendar<Event>,
        world: &World,
        stats: &mut Stats,
    ) {
        let start = self.sender.free().max(last + 1);
        if let (Some(worker), Some(workload)) = (&mut self.worker, &world.workload)
            && worker.receive(last, packet, workload, stats)
            && self.attempt.is_none_or(|planned| start < planned)
        {
            self.plan_attempt(start, calendar);
        }
    }

    /// Reads the host into the cache.
    pub fn warm(&self) {
        black_box((self.sent, self.attempt.is_some()));
        self.sender.warm();
    }

    /// Whether some lane has a packet, and no credit for it at `now`.
    pub fn is_starved(&self, now: Cycle) -> bool {
        self.sender.is_starved(now, self.worker.as_deref())
    }

    /// Records the packets that it has not got round to by the end of the run.
    pub fn finish(self, world: &World, stats: &mut Stats) {
        match self.worker.zip(world.workload.as_ref()) {
            Some((worker, workload)) => worker.finish(workload, stats),
            None => self.sender.count_backlog(&world.arrivals, stats),
        }
    }
}
