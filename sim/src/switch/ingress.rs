//! An input: which packets it takes, and the credit that it gives back.

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{LARGEST_VL15, Lrh, NextHeader};
use crosslane_spec::timing::{FAULT_DELAY, REFUND_DELAY, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port, SwitchConfig};

use super::queues::Waiting;
use super::{Packet, Surroundings, Switch, Task, Timer};
use crate::lists::END;

#[derive(Clone, Copy)]
struct Account {
    /// FCCL, as last advertised.
    limit: Blocks,
    /// Blocks that the sender has spent, on dropped packets too.
    received: Blocks,
}

#[derive(Clone)]
pub(super) struct Ingress {
    accounts: [Account; 16],
    next_start: Cycle,
    last_message: Cycle,
    /// When an arrival last joined a data lane's queue.
    pub last_queued: Option<Cycle>,
}

impl Ingress {
    pub fn new(config: &SwitchConfig) -> Self {
        let account = Account { limit: config.lane_blocks(), received: Blocks(0) };
        Self {
            accounts: [account; 16],
            next_start: Cycle(0),
            last_message: Cycle(0),
            last_queued: None,
        }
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
            self.judge(input, lrh)
        };
        if !matches!(verdict, Err(Fault::Malformed)) {
            self.counters.totals[input.index()].receive(lrh);
        }
        if lrh.lane.index() < self.config.lanes {
            let (lane, blocks) = (lrh.lane, lrh.blocks());
            self.ingress[input.index()].accounts[lane.index()].received += blocks;
            if verdict.is_err() {
                around.set_timer(now + REFUND_DELAY, Timer(Task::Refund { input, lane, blocks }));
            }
        }
        verdict
    }

    #[inline(always)]
    fn judge(&self, input: Port, lrh: Lrh) -> Result<Route, Fault> {
        if !is_well_formed(lrh, self.config.largest_packet()) {
            return Err(Fault::Malformed);
        }
        if lrh.lane.index() >= self.config.lanes {
            return Err(Fault::DeadLane);
        }
        let account = self.ingress[input.index()].accounts[lrh.lane.index()];
        if account.limit - account.received < lrh.blocks() {
            return Err(Fault::Overrun);
        }
        let Some(output) = self.tables.output(lrh.dlid) else {
            let members = self.tables.members(lrh.dlid).ok_or(Fault::NoRoute)?;
            let (outputs, some_lack_lane) = self.copies(input, members, lrh.sl)?;
            return Ok(Route::Multicast(outputs, some_lack_lane));
        };
        let lane = self.tables.lane(input, output, lrh.sl).ok_or(Fault::NoLane)?;
        Ok(Route::Unicast(output, lane))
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
            (dlid, _) => self.tables.output(dlid),
        };
        output.map(Route::Urgent).ok_or(Fault::NoRoute)
    }

    #[inline(always)]
    pub(super) fn release(
        &mut self,
        now: Cycle,
        input: Port,
        lane: Lane,
        blocks: Blocks,
        around: &mut impl Surroundings,
    ) {
        let ingress = &mut self.ingress[input.index()];
        ingress.last_message = now;
        let account = &mut ingress.accounts[lane.index()];
        account.limit += blocks;
        around.advertise(now, input, lane, account.limit);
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
        if self.ingress[input.index()].last_message == now {
            around.set_timer(now + 1, Timer(Task::Refund { input, lane, blocks }));
        } else {
            self.release(now, input, lane, blocks, around);
        }
    }
}

#[inline]
fn is_well_formed(lrh: Lrh, largest: usize) -> bool {
    lrh.version == 0 && (lrh.next.smallest_packet()..=largest).contains(&lrh.bytes())
}
