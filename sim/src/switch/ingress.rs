//! An input: which packets it takes, and the credit that it gives back.

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{LARGEST_VL15, Lrh, NextHeader};
use crosslane_spec::timing::{FAULT_DELAY, REFUND_DELAY, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port, SwitchConfig};

use super::queues::Waiting;
use super::{Packet, Surroundings, Switch, Task, Timer};
use crate::lists::END;

/// A packet's credit, which comes back with its last word.
#[derive(Clone, Copy, Default)]
struct Release {
    at: Cycle,
    lane: Lane,
    blocks: Blocks,
}

#[derive(Clone)]
pub(super) struct Ingress {
    /// By lane: the credit that the sender has left, once every release has come.
    room: [Blocks; 16],
    /// The latest, of which no older one can be still to come.
    releases: [Release; 3],
    next_start: Cycle,
    last_refund: Cycle,
    /// When an arrival last joined a data lane's queue.
    pub last_queued: Option<Cycle>,
}

impl Ingress {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            room: [config.lane_blocks(); 16],
            releases: Default::default(),
            next_start: Cycle(0),
            last_refund: Cycle(0),
            last_queued: None,
        }
    }

    /// The credit that the sender has left at `now`.
    #[inline(always)]
    fn room(&self, now: Cycle, lane: Lane) -> Blocks {
        let to_come = |release: &Release| {
            release.blocks.0 * u16::from((release.at > now) & (release.lane == lane))
        };
        self.room[lane.index()] - Blocks(self.releases.iter().map(to_come).sum())
    }
}

/// Where an admitted packet goes.
enum Route {
    Unicast(Port, Lane),
    /// A bit for each output, and whether the group has others that lack a lane.
    Multicast(u64, bool),
    Urgent(Port),
}

impl<const W: usize> Switch<W> {
    /// A packet's first word arrives, in [`Phase::Arrive`](crate::calendar::Phase::Arrive).
    /// An error is the cause for which it is dropped.
    #[inline(always)]
    pub fn receive(
        &mut self,
        now: Cycle,
        input: Port,
        packet: Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let admitted = self.admit(now, input, packet, around);
        let route = admitted.inspect_err(|&fault| self.count(now, input, fault, around))?;
        let input_lane = packet.lrh.lane;
        let mut waiting = Waiting {
            packet,
            output: input,
            input_lane,
            markable: false,
            arrived: now,
            fanout: END,
        };
        match route {
            Route::Unicast(output, lane) => {
                (waiting.output, waiting.packet.lrh.lane) = (output, lane);
                waiting.markable = self.marker.as_mut().is_some_and(|marker| {
                    marker.note_arrival(now, input, output, lane, packet.lrh.blocks());
                    marker.may_mark(packet.lrh)
                });
            }
            Route::Multicast(outputs, some_lack_lane) => {
                if some_lack_lane {
                    self.count(now, input, Fault::NoLane, around);
                }
                waiting = self.copy_for(input, outputs, waiting);
            }
            Route::Urgent(output) => {
                self.usher.post(input, Waiting { output, ..waiting });
                self.call_round(now, around);
                return Ok(());
            }
        }
        self.ingress[input.index()].last_queued = Some(now);
        self.enqueue(input, waiting, around);
        Ok(())
    }

    /// Counts a fault that showed in the word of cycle `at`, which may be the one before this.
    pub fn count(&self, at: Cycle, port: Port, fault: Fault, around: &mut impl Surroundings) {
        around.set_timer(at + FAULT_DELAY, Timer(Task::Count { port, fault }));
    }

    #[inline(always)]
    pub(super) fn enqueue(
        &mut self,
        input: Port,
        waiting: Waiting,
        around: &mut impl Surroundings,
    ) {
        let Waiting { output, arrived: now, .. } = waiting;
        self.queues.push(input, waiting);
        self.scheduler.note_arrival(input, output);
        self.plan_visit(now, around);
        self.plan_review(now, around);
        self.call_round_for(now, output, around);
    }

    #[inline(always)]
    fn admit(
        &mut self,
        now: Cycle,
        input: Port,
        packet: Packet,
        around: &mut impl Surroundings,
    ) -> Result<Route, Fault> {
        let (ingress, lrh) = (&mut self.ingress[input.index()], packet.lrh);
        if now < ingress.next_start {
            return Err(Fault::TooSoon);
        }
        ingress.next_start = now + SPACING;
        let verdict = if lrh.lane == Lane::VL15 && self.config.vl15 {
            self.judge_urgent(now, input, packet)
        } else {
            self.judge(now, input, lrh)
        };
        if !matches!(verdict, Err(Fault::Malformed)) {
            self.counters.totals[input.index()].receive(lrh);
        }
        if lrh.lane.index() < self.config.lanes {
            let (lane, blocks) = (lrh.lane, lrh.blocks());
            self.ingress[input.index()].room[lane.index()] -= blocks;
            if verdict.is_err() {
                around.set_timer(now + REFUND_DELAY, Timer(Task::Refund { input, lane, blocks }));
            }
        }
        verdict
    }

    #[inline(always)]
    fn judge(&self, now: Cycle, input: Port, lrh: Lrh) -> Result<Route, Fault> {
        if !is_well_formed(lrh, self.config.largest_packet()) {
            return Err(Fault::Malformed);
        }
        if lrh.lane.index() >= self.config.lanes {
            return Err(Fault::DeadLane);
        }
        if self.ingress[input.index()].room(now, lrh.lane) < lrh.blocks() {
            return Err(Fault::Overrun);
        }
        let Some(output) = self.output_for(lrh.dlid) else {
            let members = self.tables.members(lrh.dlid).ok_or(Fault::NoRoute)?;
            let (outputs, some_lack_lane) = self.copies(input, members, lrh.sl)?;
            return Ok(Route::Multicast(outputs, some_lack_lane));
        };
        let lane = self.tables.lane(input, output, lrh.sl).ok_or(Fault::NoLane)?;
        Ok(Route::Unicast(output, lane))
    }

    #[inline(always)]
    fn output_for(&self, dlid: Lid) -> Option<Port> {
        self.config.port_numbered(self.tables.port_number(dlid))
    }

    fn judge_urgent(&self, now: Cycle, input: Port, packet: Packet) -> Result<Route, Fault> {
        let (config, lrh) = (&self.config, packet.lrh);
        if lrh.next != NextHeader::Local || !is_well_formed(lrh, LARGEST_VL15) {
            return Err(Fault::Malformed);
        }
        if !self.usher.has_room(now, input) {
            return Err(Fault::Vl15Full);
        }
        let output = match (lrh.dlid, config.number_of(input)) {
            (Lid::PERMISSIVE, 0) => config.port_numbered(packet.directed.into()),
            (Lid::PERMISSIVE, _) => config.port_numbered(0),
            (dlid, _) => self.output_for(dlid),
        };
        output.map(Route::Urgent).ok_or(Fault::NoRoute)
    }

    /// Gives a matched packet's credit back `at` its last word.
    #[inline(always)]
    pub(super) fn release(
        &mut self,
        at: Cycle,
        input: Port,
        lane: Lane,
        blocks: Blocks,
        around: &mut impl Surroundings,
    ) {
        let ingress = &mut self.ingress[input.index()];
        let [latest, earlier, _] = ingress.releases;
        ingress.releases = [Release { at, lane, blocks }, latest, earlier];
        ingress.room[lane.index()] += blocks;
        around.free(at, input, lane, blocks);
    }

    /// A port sends one message a cycle, and a dropped packet's credit yields.
    pub(super) fn refund(
        &mut self,
        now: Cycle,
        input: Port,
        lane: Lane,
        blocks: Blocks,
        around: &mut impl Surroundings,
    ) {
        let ingress = &mut self.ingress[input.index()];
        if ingress.last_refund == now || ingress.releases.iter().any(|release| release.at == now) {
            around.set_timer(now + 1, Timer(Task::Refund { input, lane, blocks }));
        } else {
            ingress.last_refund = now;
            ingress.room[lane.index()] += blocks;
            around.free(now, input, lane, blocks);
        }
    }
}

#[inline]
fn is_well_formed(lrh: Lrh, largest: usize) -> bool {
    lrh.version == 0 && (lrh.next.smallest_packet()..=largest).contains(&lrh.bytes())
}
