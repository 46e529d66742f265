//! An input: which packets it takes, and the credit that it gives back.

use std::hint::select_unpredictable;

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::{LARGEST_VL15, Lrh, NextHeader};
use crosslane_spec::timing::{FAULT_DELAY, REFUND_DELAY, SPACING};
use crosslane_spec::{Blocks, Cycle, Lane, Lid, Port, SwitchConfig};

use super::dispatch::rested;
use super::marking::Marker;
use super::ports::Served;
use super::queues::{Waiting, Way};
use super::{Packet, Surroundings, Switch, Task, Timer};

/// A packet's credit, which comes back with its last word.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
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
    /// Whether the latest arrival joined a data lane's queue.
    has_queued: bool,
}

impl Ingress {
    pub fn new(config: &SwitchConfig) -> Self {
        let (releases, next_start, has_queued) = Default::default();
        Self { room: [config.lane_blocks(); 16], releases, next_start, has_queued }
    }

    /// Whether an arrival joined a data lane's queue at `now`.
    pub fn has_queued_at(&self, now: Cycle) -> bool {
        self.has_queued && self.next_start == now + SPACING
    }

    /// A packet joins a data lane's queue.
    #[inline(always)]
    fn take(&mut self, lrh: &Lrh) {
        self.room[lrh.lane.index()] -= lrh.blocks();
        self.has_queued = true;
    }

    /// A matched packet's credit comes back `at` its last word.
    #[inline(always)]
    pub fn release(&mut self, at: Cycle, lane: Lane, blocks: Blocks) {
        self.releases.copy_within(..2, 1);
        self.releases[0] = Release { at, lane, blocks };
        self.room[lane.index()] += blocks;
    }

    /// Whether the sender had credit for `blocks` at `now`.
    #[inline(always)]
    fn has_room(&self, now: Cycle, lane: Lane, blocks: Blocks) -> bool {
        let room = self.room[lane.index()];
        let released = self.releases.map(|release| release.blocks.0);
        room.0 >= blocks.0 + released.iter().sum::<u16>() || self.room_at(now, lane) >= blocks
    }

    /// The credit that the sender had left at `now`.
    pub fn room_at(&self, now: Cycle, lane: Lane) -> Blocks {
        let to_come =
            |Release { at, lane: its, blocks }| blocks.0 * u16::from((at > now) & (its == lane));
        self.room[lane.index()] - Blocks(self.releases.map(to_come).iter().sum())
    }
}

impl<const W: usize> Switch<W> {
    /// A packet's first word arrives, in [`Phase::Arrive`](crate::calendar::Phase::Arrive).
    /// An error is the cause for which it is dropped.
    #[inline(always)]
    pub fn receive(
        &mut self,
        now: Cycle,
        input: Port,
        packet: &Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let ingress = &mut self.inputs[input.index()].ingress;
        if now < ingress.next_start {
            self.count(now, input, Fault::TooSoon, around);
            return Err(Fault::TooSoon);
        }
        (ingress.next_start, ingress.has_queued) = (now + SPACING, false);
        let verdict = if packet.lrh.lane == Lane::VL15 && self.design.config.vl15 {
            self.admit_urgent(now, input, packet, around)
        } else {
            self.admit(now, input, packet, around)
        };
        if let Err(fault) = verdict {
            self.refuse(now, input, &packet.lrh, fault, around);
        }
        verdict
    }

    /// Counts a fault that showed in the word of cycle `at`, which may be the one before this.
    #[cold]
    pub fn count(&self, at: Cycle, port: Port, fault: Fault, around: &mut impl Surroundings) {
        around.set_timer(at + FAULT_DELAY, Timer(Task::Count { port, fault }));
    }

    /// Returns the packet in its queue, to be finished in place.
    #[inline(always)]
    pub(super) fn enqueue(
        &mut self,
        way: Way,
        waiting: Waiting,
        around: &mut impl Surroundings,
    ) -> &mut Waiting {
        let now = waiting.arrived;
        self.scheduler.note_arrival(way);
        self.plan_visit(now, around);
        self.plan_review(now, around);
        let output = &mut self.outputs[way.output.index()];
        // A queue that has just been served is not asking in vain.
        let Served { round, input, lane } = output.latest;
        let was_served = (input == way.input) & (lane == way.lane);
        let asking_since =
            now.max(select_unpredictable(was_served, rested(round, &self.design.timing), now));
        let queued = self.queues.push(way, Waiting { asking_since, ..waiting }, output);
        self.scheduler.call_round_for(now, way.output, output, around);
        queued
    }

    #[inline(always)]
    fn admit(
        &mut self,
        now: Cycle,
        input: Port,
        packet: &Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let (lrh, blocks) = (&packet.lrh, packet.lrh.blocks());
        if !is_well_formed(lrh, self.design.config.largest_packet()) {
            return Err(Fault::Malformed);
        }
        let output = self.output_for(lrh.dlid);
        let port = &mut self.inputs[input.index()];
        port.received.add(lrh.length);
        if lrh.lane.index() >= self.design.config.lanes {
            return Err(Fault::DeadLane);
        }
        if !port.ingress.has_room(now, lrh.lane, blocks) {
            return Err(Fault::Overrun);
        }
        let Some(output) = output else { return self.admit_multicast(now, input, packet, around) };
        let lane = self.tables.lane(input, output, lrh.sl).ok_or(Fault::NoLane)?;
        let way = Way { input, output, lane };
        port.ingress.take(lrh);
        let markable = match &mut self.marker {
            Marker::None => false,
            Marker::Threshold(threshold) => {
                self.outputs[output.index()].add_backlog(now, way, blocks, port);
                threshold.may_mark(lrh)
            }
            Marker::Detector(_) => return self.admit_detected(now, way, packet, around),
        };
        self.enqueue_unicast(now, way, packet, markable, around);
        Ok(())
    }

    /// Apart from `admit`, so that the call to the scheme costs the other switches no registers.
    #[cold]
    #[inline(never)]
    fn admit_detected(
        &mut self,
        now: Cycle,
        way: Way,
        packet: &Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let ports = (&mut self.inputs[way.input.index()], &mut self.outputs[way.output.index()]);
        let Marker::Detector(detector) = &mut self.marker else { unreachable!("`admit` saw one") };
        let markable = detector.admit(now, way, &packet.lrh, ports, around);
        self.enqueue_unicast(now, way, packet, markable, around);
        Ok(())
    }

    #[inline(always)]
    fn enqueue_unicast(
        &mut self,
        now: Cycle,
        way: Way,
        packet: &Packet,
        markable: bool,
        around: &mut impl Surroundings,
    ) {
        let waiting = Waiting { markable, ..Waiting::new(now, packet, way.output) };
        self.enqueue(way, waiting, around).packet.lrh.lane = way.lane;
    }

    #[cold]
    fn admit_multicast(
        &mut self,
        now: Cycle,
        input: Port,
        packet: &Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let members = self.tables.members(packet.lrh.dlid).ok_or(Fault::NoRoute)?;
        let (outputs, some_lack_lane) = self.copies(input, members, packet.lrh.sl)?;
        if some_lack_lane {
            self.count(now, input, Fault::NoLane, around);
        }
        self.inputs[input.index()].ingress.take(&packet.lrh);
        let copy = self.copy_for(input, outputs, Waiting::new(now, packet, input));
        self.queue_copy(now, input, copy, around);
        Ok(())
    }

    #[cold]
    fn admit_urgent(
        &mut self,
        now: Cycle,
        input: Port,
        packet: &Packet,
        around: &mut impl Surroundings,
    ) -> Result<(), Fault> {
        let (config, lrh) = (&self.design.config, &packet.lrh);
        if lrh.next != NextHeader::Local || !is_well_formed(lrh, LARGEST_VL15) {
            return Err(Fault::Malformed);
        }
        self.inputs[input.index()].received.add(lrh.length);
        if !self.usher.has_room(now, input) {
            return Err(Fault::Vl15Full);
        }
        let output = match (lrh.dlid, config.number_of(input)) {
            (Lid::PERMISSIVE, 0) => config.port_numbered(packet.directed.into()),
            (Lid::PERMISSIVE, _) => config.port_numbered(0),
            (dlid, _) => self.output_for(dlid),
        };
        self.usher.post(input, Waiting::new(now, packet, output.ok_or(Fault::NoRoute)?));
        self.scheduler.call_round(now, around);
        Ok(())
    }

    /// The sender has spent credit on a dropped packet too, and gets it back.
    #[cold]
    fn refuse(
        &mut self,
        now: Cycle,
        input: Port,
        lrh: &Lrh,
        fault: Fault,
        around: &mut impl Surroundings,
    ) {
        if lrh.lane.index() < self.design.config.lanes {
            let (lane, blocks) = (lrh.lane, lrh.blocks());
            self.inputs[input.index()].ingress.room[lane.index()] -= blocks;
            around.set_timer(now + REFUND_DELAY, Timer(Task::Refund { input, lane, blocks }));
        }
        self.count(now, input, fault, around);
    }

    #[inline(always)]
    pub(super) fn output_for(&self, dlid: Lid) -> Option<Port> {
        self.design.config.port_numbered(self.tables.port_number(dlid))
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
        let (ingress, last) =
            (&mut self.inputs[input.index()].ingress, &mut self.refunded[input.index()]);
        if *last == now || ingress.releases.iter().any(|release| now == { release.at }) {
            around.set_timer(now + 1, Timer(Task::Refund { input, lane, blocks }));
        } else {
            *last = now;
            ingress.room[lane.index()] += blocks;
            around.free(now, input, lane, blocks);
        }
    }
}

#[inline]
fn is_well_formed(lrh: &Lrh, largest: usize) -> bool {
    lrh.version == 0 && (lrh.next.smallest_packet()..=largest).contains(&lrh.bytes())
}
