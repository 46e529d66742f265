//! What the schemes other than `threshold` share: their registers, and the events that they see.

use std::ops::Index;

use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::Register;
use crosslane_spec::{Blocks, Cycle, Lane, SwitchConfig};

use super::backlog::reported;
use crate::switch::ports::{Input, Output};
use crate::switch::queues::{Waiting, Way};
use crate::switch::{Surroundings, Task, Timer};

/// A unicast packet that joins a data lane's queue.
pub(super) struct Arrival {
    pub at: Cycle,
    pub way: Way,
    pub input_lane: Lane,
    /// It leaves its buffer less than `HEADROOM`.
    pub fills: bool,
}

/// A packet or copy that is matched on a data lane, and has just left its queue.
pub(super) struct Match {
    pub round: Cycle,
    pub way: Way,
    pub input_lane: Lane,
    /// What it takes off the backlog; none for a multicast copy.
    pub blocks: Option<Blocks>,
    /// Its output lane's backlog, as the round sees it.
    pub backlog: u32,
}

/// A way of telling which packets meet congestion.
pub(super) trait Scheme<const W: usize>: Send {
    /// Returns a round in which the scheme must be woken, even if nothing can be matched in it.
    fn arrive(&mut self, _: &Arrival) -> Option<Cycle> {
        None
    }

    /// A round begins. It may be told of one again, once that is over.
    fn wake(&mut self, _: Cycle, _: &[Output<W>]) {}

    /// Whether the packet is congested. It is asked of every match, be it markable or not.
    fn judge(&mut self, matched: &Match, settings: &Settings) -> bool;
}

/// By register: its value, if the scheme has it.
pub(super) struct Settings([Option<u16>; Register::ALL.len()]);

impl Settings {
    pub fn get(&self, register: Register) -> Option<u16> {
        self.0[register as usize]
    }

    pub fn set(&mut self, register: Register, value: u16) {
        self.0[register as usize] = self.get(register).and(Some(value));
    }
}

impl Index<Register> for Settings {
    type Output = u16;

    fn index(&self, register: Register) -> &u16 {
        self.0[register as usize].as_ref().expect("a scheme reads its own registers")
    }
}

pub(in crate::switch) struct Detector<const W: usize> {
    pub(super) settings: Settings,
    scheme: Box<dyn Scheme<W>>,
    epoch: Cycle,
}

impl<const W: usize> Detector<W> {
    pub(super) fn new(config: &SwitchConfig, epoch: Cycle, scheme: Box<dyn Scheme<W>>) -> Self {
        let mut settings = Settings([None; Register::ALL.len()]);
        for &register in config.congestion.marking.registers() {
            settings.0[register as usize] = Some(config.marking_setting(register));
        }
        Self { settings, scheme, epoch }
    }

    /// A unicast packet has taken its credit at `input`. Returns whether it may be marked.
    pub fn admit(
        &mut self,
        now: Cycle,
        way: Way,
        lrh: &Lrh,
        (input, output): (&mut Input, &mut Output<W>),
        around: &mut impl Surroundings,
    ) -> bool {
        output.add_backlog(now, way, lrh.blocks(), input);
        let room = input.ingress.room_at(now, lrh.lane);
        let fills = self.settings.get(Register::Headroom).is_some_and(|least| room.0 < least);
        if let Some(round) =
            self.scheme.arrive(&Arrival { at: now, way, input_lane: lrh.lane, fills })
        {
            around.set_timer(round, Timer(Task::Trigger));
        }
        super::may_mark(lrh, self.settings[Register::PacketSize])
    }

    pub fn wake(&mut self, now: Cycle, outputs: &[Output<W>]) {
        self.scheme.wake(now, outputs);
    }

    /// Whether to mark a packet that is matched at `now`, if it is sent.
    pub fn marks(
        &mut self,
        now: Cycle,
        way: Way,
        waiting: &Waiting,
        (inputs, output): (&[Input], &mut Output<W>),
    ) -> bool {
        let blocks = (!waiting.is_multicast()).then(|| waiting.packet.lrh.blocks());
        let all = output.take_backlog(way.lane, blocks.unwrap_or_default());
        let backlog = reported(way, all, (now, self.epoch), inputs);
        let matched = Match { round: now, way, input_lane: waiting.input_lane, blocks, backlog };
        self.scheme.judge(&matched, &self.settings) && waiting.markable
    }
}
