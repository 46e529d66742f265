//! The sending half of a host: a queue for each lane, and the credit to empty them with.

use std::collections::VecDeque;
use std::hint::black_box;

use crosslane_spec::packet::blocks;
use crosslane_spec::pins::ones;
use crosslane_spec::timing::SPACING;
use crosslane_spec::{Blocks, Cycle, Lane, SwitchConfig};

use super::backlog::{Backlog, most_kept};
use crate::stats::Stats;
use crate::traffic::{Arrival, Arrivals, Source, Worker, Workload};

/// Credit on its way to the host.
struct Credit {
    arrives: Cycle,
    lane: Lane,
    blocks: Blocks,
}

pub(super) struct Sender {
    source: Source,
    lanes: Box<[Backlog]>,
    /// By lane, in blocks.
    credit: [u16; 16],
    /// A bit for each lane that has a packet.
    occupied: u16,
    /// A bit for each lane that packets take.
    used: u16,
    /// The lane whose turn comes first.
    next_lane: u8,
    /// Read only when the host wants to send, which spares an event for each.
    credits: VecDeque<Credit>,
    /// When the link takes another packet.
    free: Cycle,
}

impl Sender {
    pub fn new(host: usize, hosts: usize, arrivals: &Arrivals, switch: &SwitchConfig) -> Self {
        let packets = Backlog::new(most_kept(hosts * switch.lanes));
        Self {
            source: arrivals.source(host),
            lanes: vec![packets; switch.lanes].into(),
            credit: [switch.lane_blocks().0; _],
            occupied: 0,
            used: arrivals.lanes(),
            next_lane: 0,
            credits: VecDeque::new(),
            free: Cycle(0),
        }
    }

    /// Tells of credit that is going to arrive, after all that were told of before.
    #[inline]
    pub fn expect_credit(&mut self, arrives: Cycle, lane: Lane, blocks: Blocks) {
        self.credits.push_back(Credit { arrives, lane, blocks });
    }

    /// Starts no packet before `free`.
    pub fn wait_until(&mut self, free: Cycle) {
        self.free = self.free.max(free);
    }

    /// Whether some lane has a packet, of its own or of a `worker`, and no credit for it at `now`.
    pub fn is_starved(&self, now: Cycle, worker: Option<&Worker>) -> bool {
        let heads = ones(self.occupied.into()).filter_map(|lane| self.lanes[lane].head());
        heads.chain(worker.into_iter().flat_map(|worker| worker.due(now))).any(|head| {
            let arrived = |more: &&Credit| more.arrives <= now && more.lane == head.lane;
            let more: u16 = self.credits.iter().filter(arrived).map(|more| more.blocks.0).sum();
            self.credit[head.lane.index()] + more < cost(head)
        })
    }

    pub fn warm(&self) {
        let next_credit = self.credits.front().map(|credit| credit.arrives.0);
        black_box((self.source.due().0, self.credit[0], next_credit.unwrap_or(self.free.0)));
    }

    /// The packet that starts at `now`, if any can. `now` is no earlier than `next_chance`.
    #[inline(always)]
    pub fn send(&mut self, now: Cycle, arrivals: &Arrivals, stats: &mut Stats) -> Option<Arrival> {
        self.take_credit(now);
        while self.wants_packets()
            && let Some(packet) = draw(&mut self.source, now, arrivals, stats)
        {
            // Most packets meet no other, and need not see a queue.
            if self.occupied == 0 && self.source.due() > now && self.can_pay(&packet) {
                return Some(self.start(now, packet));
            }
            self.lanes[packet.lane.index()].push(packet, &self.source);
            self.occupied |= 1 << packet.lane.0;
        }
        let lane = self.pick_lane()?;
        let queue = &mut self.lanes[lane.index()];
        let packet = queue.pop(&self.source, arrivals)?;
        self.occupied &= !(u16::from(queue.head().is_none()) << lane.0);
        Some(self.start(now, packet))
    }

    /// The first cycle after a call of `send` at `now` in which another may succeed, as far as
    /// the credit told of so far goes.
    #[inline]
    pub fn next_chance(&self, now: Cycle) -> Option<Cycle> {
        if self.occupied == 0 {
            return Some(self.free.max(self.source.due()));
        }
        if self.free > now {
            return Some(self.free);
        }
        let packet = self.wants_packets().then(|| self.source.due());
        let credit = self.credits.front().map(|credit| credit.arrives);
        packet.into_iter().chain(credit).min()
    }

    /// Takes the place of `send` at a host with a worker. The packet is going to bear `tag`.
    #[cold]
    pub fn send_work(
        &mut self,
        (now, tag): (Cycle, u32),
        worker: &mut Worker,
        workload: &Workload,
        stats: &mut Stats,
    ) -> Option<Arrival> {
        self.take_credit(now);
        let packet = worker.send(now, tag, |head| self.can_pay(head), workload)?;
        stats.create(self.source.host(), &packet);
        Some(self.start(now, packet))
    }

    /// Takes the place of `next_chance` there.
    #[cold]
    pub fn next_chance_of_work(&self, now: Cycle, worker: &Worker) -> Option<Cycle> {
        let is_due = worker.due(now).next().is_some();
        if is_due && self.free > now {
            return Some(self.free);
        }
        let credit = self.credits.front().filter(|_| is_due).map(|credit| credit.arrives);
        worker.next_change(now).into_iter().chain(credit).min().map(|next| next.max(self.free))
    }

    /// When the link takes another packet.
    pub fn free(&self) -> Cycle {
        self.free
    }

    /// Records the packets that the host has not got round to by the end of the run.
    pub fn count_backlog(mut self, arrivals: &Arrivals, stats: &mut Stats) {
        let end = stats.window.end();
        let heads = self.lanes.iter().filter_map(Backlog::head);
        let oldest = heads.map(|packet| packet.created).fold(self.source.due(), Cycle::min);
        stats.leave_waiting(end - oldest.min(end));
        while draw(&mut self.source, Cycle(end.0 - 1), arrivals, stats).is_some() {}
    }

    /// Only the head of each queue matters, so packets stay undrawn while every lane has one.
    #[inline]
    fn wants_packets(&self) -> bool {
        self.occupied != self.used
    }

    #[inline]
    fn take_credit(&mut self, now: Cycle) {
        while let Some(credit) = self.credits.front().filter(|credit| credit.arrives <= now) {
            self.credit[credit.lane.index()] += credit.blocks.0;
            self.credits.pop_front();
        }
    }

    /// The first lane, in turn, whose oldest packet has credit.
    #[inline]
    fn pick_lane(&self) -> Option<Lane> {
        let in_turn = self.occupied.rotate_right(self.next_lane.into());
        let lane_at = |turn| Lane((self.next_lane + turn as u8) % u16::BITS as u8);
        let can_send =
            |lane: &Lane| self.lanes[lane.index()].head().is_some_and(|head| self.can_pay(head));
        ones(in_turn.into()).map(lane_at).find(can_send)
    }

    #[inline]
    fn can_pay(&self, packet: &Arrival) -> bool {
        self.credit[packet.lane.index()] >= cost(packet)
    }

    #[inline(always)]
    fn start(&mut self, now: Cycle, packet: Arrival) -> Arrival {
        self.credit[packet.lane.index()] -= cost(&packet);
        self.next_lane = packet.lane.0 + 1;
        self.free = now + u64::from(packet.words).max(SPACING);
        packet
    }
}

#[inline]
fn cost(packet: &Arrival) -> u16 {
    blocks(packet.bytes.into()).0
}

#[inline(always)]
fn draw(source: &mut Source, now: Cycle, from: &Arrivals, stats: &mut Stats) -> Option<Arrival> {
    let packet = from.next(source, now)?;
    stats.create(source.host(), &packet);
    Some(packet)
}

#[cfg(test)]
mod tests {
    use crosslane_fabric::Fabric;
    use crosslane_spec::scenario::Scenario;

    use super::*;

    #[test]
    fn a_lane_without_credit_holds_up_no_other() {
        let scenario = Scenario::from_toml("switch.lanes = 2\ntraffic.load = 1").unwrap();
        let arrivals = Arrivals::new(&scenario, &Fabric::new(&scenario).unwrap()).unwrap();
        let (mut stats, switch) = (Stats::new(&scenario, 8, 1.0), scenario.switch);
        let mut sender = Sender::new(0, 8, &arrivals, &switch);
        let mut sent = [0; 2];
        let mut next = Some(Cycle(0));
        while let Some(now) = next.filter(|&now| now < Cycle(640_000)) {
            if let Some(packet) = sender.send(now, &arrivals, &mut stats) {
                sent[packet.lane.index()] += 1;
                if packet.lane == Lane(1) {
                    sender.expect_credit(now + 40, packet.lane, blocks(packet.bytes.into()));
                }
            }
            next = sender.next_chance(now);
        }
        assert_eq!(sent[0], switch.lane_blocks().0 / blocks(256).0);
        // Half of the 20,000 packets that were created.
        assert!(sent[1] > 9800, "{sent:?}");
    }
}
