//! The starvation guard.
//!
//! Every dwell it visits one queue of each output, no two at the same input. A queue that has
//! been asking since its last visit gets both of its ports reserved, until it is served, its lane
//! closes, or the guard moves on.

use crosslane_spec::timing::WEIGHTED_ROTATIONS;
use crosslane_spec::{Cycle, Lane, Port, SwitchConfig};

use super::queues::Way;
use super::{Surroundings, Switch, Task, Timer, align};
use crate::port_set::PortSet;

#[derive(Default)]
pub(super) struct Guard<const W: usize> {
    /// The lane tables may favour some lanes, which the guard should seldom overrule.
    pub is_weighted: bool,
    /// None while the switch is empty: nothing can be overdue until a rotation after it fills.
    next_visit: Option<Cycle>,
    /// How many ports past its own number each output's visited input is.
    diagonal: usize,
    lane: Lane,
    inputs: PortSet<W>,
    outputs: PortSet<W>,
}

impl<const W: usize> Guard<W> {
    pub fn new(config: &SwitchConfig) -> Self {
        Self { is_weighted: config.is_weighted(), ..Self::default() }
    }

    #[inline]
    pub fn is_holding(&self) -> bool {
        !self.outputs.is_empty()
    }

    #[inline]
    pub fn holds(&self, output: Port) -> bool {
        self.outputs.contains(output.index())
    }

    /// The reserved inputs.
    #[inline]
    pub fn inputs(&self) -> PortSet<W> {
        self.inputs
    }
}

impl<const W: usize> Switch<W> {
    /// The queue that `output` is reserved for.
    #[inline]
    pub(super) fn reservation(&self, output: Port) -> Option<(Port, Lane)> {
        self.guard.holds(output).then(|| (self.visited_input(output), self.guard.lane))
    }

    #[inline(always)]
    pub(super) fn plan_visit(&mut self, now: Cycle, around: &mut impl Surroundings) {
        if self.guard.next_visit.is_none() {
            self.visit_at(
                align(self.epoch, now + self.design.timing.rotation, self.design.timing.dwell),
                around,
            );
        }
    }

    /// Sets the reservations for the rounds after the one at `now`.
    #[inline(always)]
    pub(super) fn review_guard(&mut self, now: Cycle, around: &mut impl Surroundings) {
        if self.guard.is_holding() || self.guard.next_visit == Some(now) {
            self.reserve(now, around);
        }
    }

    #[inline(never)]
    fn reserve(&mut self, now: Cycle, around: &mut impl Surroundings) {
        let mut candidates = self.guard.outputs;
        if self.guard.next_visit == Some(now) {
            self.move_on(now, around);
            let rotations = (now - self.epoch) / self.design.timing.rotation;
            let enforces = !self.guard.is_weighted || rotations.is_multiple_of(WEIGHTED_ROTATIONS);
            candidates = if enforces { self.queues.requested_outputs() } else { PortSet::EMPTY };
        }
        (self.guard.inputs, self.guard.outputs) = (PortSet::EMPTY, PortSet::EMPTY);
        for output in candidates.iter().map(Port::at) {
            let (input, lane) = (self.visited_input(output), self.guard.lane);
            let port = &self.outputs[output.index()];
            if port.lane(lane).requests.contains(input.index())
                && let Some(head) = self.queues.of(Way { input, output, lane }).next()
                && head.asking_since + self.design.timing.rotation <= now
                && port.outlet.open(port.credited_at(now, self.design.largest)) >> lane.0 & 1 == 1
            {
                self.guard.inputs.insert(input.index());
                self.guard.outputs.insert(output.index());
            }
        }
    }

    fn move_on(&mut self, now: Cycle, around: &mut impl Surroundings) {
        let visit = ((now - self.epoch) / self.design.timing.dwell) as usize;
        self.guard.lane = Lane((visit % self.design.config.lanes) as u8);
        self.guard.diagonal =
            visit / self.design.config.lanes % self.design.config.crossbar_ports();
        self.guard.next_visit = None;
        if !self.queues.is_empty() {
            self.visit_at(now + self.design.timing.dwell, around);
        }
    }

    #[cold]
    fn visit_at(&mut self, at: Cycle, around: &mut impl Surroundings) {
        self.guard.next_visit = Some(at);
        around.set_timer(at, Timer(Task::Visit));
    }

    fn visited_input(&self, output: Port) -> Port {
        Port::at((output.index() + self.guard.diagonal) % self.design.config.crossbar_ports())
    }
}
