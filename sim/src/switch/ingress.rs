//! An input: which packets it takes, and the credit that it gives back.

use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::Fault;
use crosslane_spec::timing::{COUNT_DELAY, REFUND_DELAY, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane, Port, SwitchConfig};

use super::management::LOOK_DELAY;
use super::queues::Waiting;
use super::{Packet, Surroundings, Switch, Task, Timer};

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
}

impl Ingress {
    pub fn new(config: &SwitchConfig) -> Self {
        let account = Account { limit: config.lane_blocks(), received: Blocks(0) };
        Self { accounts: [account; 16], next_start: Cycle(0), last_message: Cycle(0) }
    }
}

impl<const W: usize> Switch<W> {
    /// A packet's first word arrives, in [`Phase::Arrive`](crate::calendar::Phase::Arrive).
    /// An error is the cause for which it is dropped.
    #[inline]
    pub fn receive(
        &mut self,
        now: Cycle,
        input: Port,
        mut packet: Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let admitted = self.admit(now, input, packet.lrh, around);
        let (output, lane) =
            admitted.inspect_err(|&fault| self.count(now, input, fault, around))?;
        let markable = self.marker.as_mut().is_some_and(|marker| {
            marker.note_arrival(now, input, output, lane, packet.lrh.blocks());
            marker.may_mark(packet.lrh)
        });
        let input_lane = std::mem::replace(&mut packet.lrh.lane, lane);
        self.queues.push(input, Waiting { packet, output, input_lane, markable, arrived: now });
        self.scheduler.note_arrival(input, output);
        self.plan_visit(now, around);
        self.call_round_for(now, output, around);
        Ok(())
    }

    /// Counts a fault that showed in the word of cycle `at`, which may be up to two cycles ago.
    pub fn count(&self, at: Cycle, input: Port, fault: Fault, around: &mut impl Surroundings) {
        around.set_timer(at + (COUNT_DELAY + LOOK_DELAY), Timer(Task::Count { input, fault }));
    }

    #[inline]
    fn admit(
        &mut self,
        now: Cycle,
        input: Port,
        lrh: Lrh,
        around: &mut impl Surroundings,
    ) -> Result<(Port, Lane), Fault> {
        let ingress = &mut self.ingress[input.index()];
        if now < ingress.next_start {
            return Err(Fault::TooSoon);
        }
        ingress.next_start = now + SPACING;
        let verdict = self.judge(input, lrh);
        if lrh.lane.index() < self.config.lanes {
            let (lane, blocks) = (lrh.lane, lrh.blocks());
            self.ingress[input.index()].accounts[lane.index()].received += blocks;
            if verdict.is_err() {
                around.set_timer(now + REFUND_DELAY, Timer(Task::Refund { input, lane, blocks }));
            }
        }
        verdict
    }

    #[inline]
    fn judge(&self, input: Port, lrh: Lrh) -> Result<(Port, Lane), Fault> {
        let lengths = lrh.next.smallest_packet()..=self.config.largest_packet();
        if lrh.version != 0 || !lengths.contains(&lrh.bytes()) {
            return Err(Fault::Malformed);
        }
        if lrh.lane.index() >= self.config.lanes {
            return Err(Fault::DeadLane);
        }
        let account = self.ingress[input.index()].accounts[lrh.lane.index()];
        if account.limit - account.received < lrh.blocks() {
            return Err(Fault::Overrun);
        }
        let output = self.tables.output(lrh.dlid).ok_or(Fault::NoRoute)?;
        let lane = self.tables.lane(input, output, lrh.sl).ok_or(Fault::NoLane)?;
        Ok((output, lane))
    }

    #[inline]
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
