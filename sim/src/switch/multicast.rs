//! Multicast: a packet waits for one of its outputs after another, from the lowest up.

use crosslane_spec::counters::Fault;
use crosslane_spec::pins::ones;
use crosslane_spec::{Cycle, Lane, Port};

use super::queues::{Waiting, Way};
use super::{Surroundings, Switch, Task, Timer};
use crate::lists::{END, Lists};

/// What follows a copy, or while one is between two queues, that copy.
#[derive(Clone, Copy)]
struct Fanout {
    /// A bit for each output that has yet to be queued for.
    outputs: u64,
    copy: Option<Waiting>,
}

#[derive(Default)]
pub(super) struct Fanouts(Lists<Fanout>);

impl Fanouts {
    /// A copy is matched. Returns whether another follows it, which it does `at` that cycle.
    #[cold]
    pub fn plan_copy(
        &mut self,
        at: Cycle,
        input: Port,
        matched: &Waiting,
        around: &mut impl Surroundings,
    ) -> bool {
        let Fanout { outputs, .. } = self.take(matched.fanout);
        if outputs != 0 {
            let fanout = self.keep(outputs, Some(*matched));
            around.set_timer(at, Timer(Task::Copy { input, fanout }));
        }
        outputs != 0
    }

    /// Packets that are between two queues.
    pub fn under_way(&self) -> usize {
        self.0.values().filter(|fanout| fanout.copy.is_some()).count()
    }

    fn keep(&mut self, outputs: u64, copy: Option<Waiting>) -> u32 {
        self.0.insert(Fanout { outputs, copy }, END)
    }

    fn take(&mut self, place: u32) -> Fanout {
        *self.0.remove(place).0
    }
}

impl<const W: usize> Switch<W> {
    /// Of a group's `members`, those that get a copy from `input`, and whether any lacks a lane.
    pub(super) fn copies(&self, input: Port, members: u64, sl: u8) -> Result<(u64, bool), Fault> {
        let others = members & !(1 << input.index());
        let mapped = ones(others).filter(|&at| self.tables.lane(input, Port::at(at), sl).is_some());
        match mapped.fold(0, |outputs, at| outputs | 1 << at) {
            _ if others == 0 => Err(Fault::NoRoute),
            0 => Err(Fault::NoLane),
            outputs => Ok((outputs, outputs != others)),
        }
    }

    /// The same packet, bound for the lowest of `outputs`.
    pub(super) fn copy_for(&mut self, input: Port, outputs: u64, mut copy: Waiting) -> Waiting {
        copy.output = Port::at(outputs.trailing_zeros() as usize);
        // The entry may have been removed since the packet came.
        let lane = self.tables.lane(input, copy.output, copy.packet.lrh.sl);
        copy.packet.lrh.lane = lane.unwrap_or(Lane(0));
        Waiting { fanout: self.fanouts.keep(outputs & (outputs - 1), None), ..copy }
    }

    /// Finds the next copy's queue. It joins at once, unless an arrival has just joined one.
    pub(super) fn make_copy(
        &mut self,
        now: Cycle,
        input: Port,
        fanout: u32,
        around: &mut impl Surroundings,
    ) {
        let Fanout { outputs, copy } = self.fanouts.take(fanout);
        let copy = self.copy_for(input, outputs, copy.expect("`plan_copy` has left it"));
        if self.inputs[input.index()].ingress.has_queued_at(now) {
            let fanout = self.fanouts.keep(0, Some(copy));
            around.set_timer(now + 1, Timer(Task::Requeue { input, fanout }));
        } else {
            self.queue_copy(now, input, copy, around);
        }
    }

    pub(super) fn requeue(
        &mut self,
        now: Cycle,
        input: Port,
        fanout: u32,
        around: &mut impl Surroundings,
    ) {
        let copy = self.fanouts.take(fanout).copy.expect("`make_copy` has left it");
        self.queue_copy(now, input, copy, around);
    }

    pub(super) fn queue_copy(
        &mut self,
        now: Cycle,
        input: Port,
        copy: Waiting,
        around: &mut impl Surroundings,
    ) {
        let way = Way { input, output: copy.output, lane: copy.packet.lrh.lane };
        self.enqueue(way, Waiting { arrived: now, ..copy }, around);
    }
}
