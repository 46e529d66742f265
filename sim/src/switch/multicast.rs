//! Multicast: a packet waits for one of its outputs after another, from the lowest up.

use crosslane_spec::counters::Fault;
use crosslane_spec::pins::ones;
use crosslane_spec::{Cycle, Lane, Port};

use super::queues::Waiting;
use super::{Surroundings, Switch, Task, Timer};
use crate::lists::END;

/// What follows a copy, or while one is between two queues, that copy.
#[derive(Clone, Copy)]
pub(super) struct Fanout {
    /// A bit for each output that has yet to be queued for.
    outputs: u64,
    copy: Option<Waiting>,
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
        let rest = Fanout { outputs: outputs & (outputs - 1), copy: None };
        Waiting { fanout: self.fanouts.insert(rest, END), ..copy }
    }

    /// A copy is matched. Returns whether another follows it.
    pub(super) fn plan_copy(
        &mut self,
        now: Cycle,
        input: Port,
        matched: Waiting,
        around: &mut impl Surroundings,
    ) -> bool {
        let (Fanout { outputs, .. }, _) = self.fanouts.remove(matched.fanout);
        if outputs != 0 {
            let fanout = self.fanouts.insert(Fanout { outputs, copy: Some(matched) }, END);
            around.set_timer(now + self.timing.requeue, Timer(Task::Copy { input, fanout }));
        }
        outputs != 0
    }

    /// Finds the next copy's queue. It joins at once, unless an arrival has just joined one.
    pub(super) fn make_copy(
        &mut self,
        now: Cycle,
        input: Port,
        fanout: u32,
        around: &mut impl Surroundings,
    ) {
        let (Fanout { outputs, copy }, _) = self.fanouts.remove(fanout);
        let copy = self.copy_for(input, outputs, copy.expect("`plan_copy` has left it"));
        let fanout = self.fanouts.insert(Fanout { outputs: 0, copy: Some(copy) }, END);
        if self.ingress[input.index()].last_queued == Some(now) {
            around.set_timer(now + 1, Timer(Task::Requeue { input, fanout }));
        } else {
            self.requeue(now, input, fanout, around);
        }
    }

    pub(super) fn requeue(
        &mut self,
        now: Cycle,
        input: Port,
        fanout: u32,
        around: &mut impl Surroundings,
    ) {
        let copy = self.fanouts.remove(fanout).0.copy.expect("`make_copy` has left it");
        self.enqueue(input, Waiting { arrived: now, ..copy }, around);
    }

    /// Packets that are between two queues.
    pub(super) fn copies_under_way(&self) -> usize {
        self.fanouts.values().filter(|fanout| fanout.copy.is_some()).count()
    }
}
