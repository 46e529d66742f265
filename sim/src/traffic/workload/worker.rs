//! One host's part in a workload.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crosslane_spec::Cycle;
use rand::SeedableRng;

use super::plan::Plan;
use super::queue_pair::QueuePair;
use super::transfer::{NEVER, Transfer};
use super::{Cargo, Workload};
use crate::random::{SmallRng, Stream};
use crate::stats::Stats;
use crate::traffic::Arrival;

/// When a queue pair may send, and its index. It joins anew after each packet, so all take turns.
type Turn = (Cycle, usize);

pub(crate) struct Worker {
    host: usize,
    pairs: Vec<QueuePair>,
    /// By lane: the queue pairs whose next packet takes it.
    lanes: Vec<BinaryHeap<Reverse<Turn>>>,
    /// A queue pair, and its next transfer, which awaits a message.
    blocked: Option<(usize, Transfer)>,
    /// The messages that a transfer is going to await, and when each was whole.
    arrived: HashMap<u32, Cycle>,
    /// The bytes so far of those that are arriving.
    partial: HashMap<u32, u64>,
}

impl Worker {
    pub fn new(host: usize, workload: &Workload) -> Self {
        let Workload { plan, arrivals, firsts, seed, .. } = workload;
        let mut rng = Stream::Host(host).rng(*seed);
        let pair = |&id: &u32| {
            QueuePair::new(plan.transfer(host as u16, id), SmallRng::from_rng(&mut rng), arrivals)
        };
        let mut worker = Self {
            host,
            pairs: firsts[host].iter().map(pair).collect(),
            lanes: vec![BinaryHeap::new(); arrivals.lanes().ilog2() as usize + 1],
            blocked: None,
            arrived: HashMap::new(),
            partial: HashMap::new(),
        };
        (0..worker.pairs.len()).for_each(|index| worker.join(index, Cycle(0)));
        worker
    }

    /// The packet that starts at `now`, if one is due that `has_credit`. It is going to bear `tag`.
    pub fn send(
        &mut self,
        now: Cycle,
        tag: u32,
        has_credit: impl Fn(&Arrival) -> bool,
        workload: &Workload,
    ) -> Option<Arrival> {
        self.withdraw(now, workload);
        let can_send = |&(due, index): &Turn| {
            due <= now && self.pairs[index].head.as_ref().is_some_and(&has_credit)
        };
        let (_, index) = self.turns().filter(can_send).min()?;
        let pair = &mut self.pairs[index];
        let (packet, payload) = pair.pop(&workload.arrivals)?;
        self.lanes[packet.lane.index()].pop();
        let Transfer { id, bytes, start, .. } = pair.transfer;
        workload.manifest(self.host).insert(tag, Cargo { id, payload, bytes, start });
        if pair.head.is_some() {
            self.join(index, now + 1);
        } else if let Some(mut next) = workload.plan.after(&pair.transfer) {
            let sent = now + u64::from(packet.words);
            // A step is timed from when its host is ready for it, and a trace has its own times.
            next.start = next.awaits.map_or(next.start, |_| sent);
            self.begin(index, next, sent, workload);
        }
        Some(packet)
    }

    /// The first cycle after `now` in which a packet falls due or expires.
    pub fn next_change(&self, now: Cycle) -> Option<Cycle> {
        let change = |(due, index): Turn| if due > now { due } else { self.pairs[index].expires };
        self.turns().map(change).min().filter(|&cycle| cycle < NEVER)
    }

    /// The first packet of each lane, of those that are due by `now`.
    pub fn due(&self, now: Cycle) -> impl Iterator<Item = &Arrival> {
        let due = self.turns().filter(move |&(due, _)| due <= now);
        due.filter_map(|(_, index)| self.pairs[index].head.as_ref())
    }

    /// Books the packet of `source` and `tag`, whose last word is going to arrive at `last`.
    /// Says whether the host has something more to send after that.
    pub fn receive(
        &mut self,
        last: Cycle,
        (source, tag, words): (usize, u32, u64),
        workload: &Workload,
        Stats { window, deliveries, .. }: &mut Stats,
    ) -> bool {
        let cargo = workload.manifest(source).remove(&tag).expect("the packet has been sent");
        let Cargo { id, payload, bytes, start } = cargo;
        deliveries.note_packet(last, payload);
        if let Plan::Flows(_) = workload.plan {
            deliveries.note_flow(id, last, words, payload, *window);
        }
        let so_far = self.partial.remove(&id).unwrap_or(0) + u64::from(payload);
        if so_far < bytes {
            self.partial.insert(id, so_far);
            return false;
        }
        deliveries.note_message(last - start);
        match workload.plan {
            Plan::Collective(_) => _ = self.arrived.insert(id, last),
            Plan::Trace(_) if workload.times_each_message => deliveries.ends.push((id, last)),
            Plan::Trace(_) | Plan::Flows(_) => {}
        }
        let unblocked = self.blocked.take_if(|(_, next)| next.awaits == Some(id));
        unblocked.inspect(|&(index, next)| self.begin(index, next, last, workload)).is_some()
    }

    /// Records the packets that it has created and not sent by the end of the run.
    pub fn finish(self, workload: &Workload, stats: &mut Stats) {
        let end = stats.window.end();
        stats.deliveries.is_cut_short |= self.blocked.is_some() || self.turns().next().is_some();
        for mut pair in self.pairs {
            if pair.head.is_some() && pair.expires < end {
                pair.catch_up(Cycle(end.0 - 1), &workload.arrivals);
            }
            while let Some((packet, _)) = pair.pop(&workload.arrivals)
                && packet.created < end
            {
                stats.create(self.host, &packet);
                stats.leave_waiting(end - packet.created);
            }
        }
    }

    /// The first in each lane.
    fn turns(&self) -> impl Iterator<Item = Turn> {
        self.lanes.iter().filter_map(|lane| Some(lane.peek()?.0))
    }

    /// Lines a queue pair up for the lane of its next packet, if it has one.
    fn join(&mut self, index: usize, earliest: Cycle) {
        if let Some(packet) = self.pairs[index].head {
            self.lanes[packet.lane.index()].push(Reverse((packet.created.max(earliest), index)));
        }
    }

    /// Gives a queue pair its next transfer, unless the message that this awaits is still to come.
    fn begin(&mut self, index: usize, mut next: Transfer, earliest: Cycle, workload: &Workload) {
        match next.awaits.map(|id| self.arrived.remove(&id)) {
            Some(None) => return self.blocked = Some((index, next)),
            Some(Some(whole)) => next.start = next.start.max(whole + 1),
            None => {}
        }
        self.pairs[index].begin(next, &workload.arrivals);
        self.join(index, earliest);
    }

    /// A flow sends nothing while it is off, however far it has fallen behind.
    fn withdraw(&mut self, now: Cycle, workload: &Workload) {
        for lane in 0..self.lanes.len() {
            while let Some(&Reverse((_, index))) = self.lanes[lane].peek()
                && self.pairs[index].expires <= now
            {
                self.lanes[lane].pop();
                self.pairs[index].catch_up(now, &workload.arrivals);
                self.join(index, now);
            }
        }
    }
}
