//! The starvation guard.
//!
//! Every dwell it visits one queue of each output, no two at the same input. A queue that has
//! been asking since its last visit gets both of its ports reserved, until it is served, its lane
//! runs out of credit, or the guard moves on.

use crosslane_spec::{Cycle, Lane, Port};

use super::{Surroundings, Switch, Task, Timer};
use crate::port_set::PortSet;

#[derive(Default)]
pub(super) struct Guard<const W: usize> {
    /// None while the switch is empty: nothing can be overdue until a rotation after it fills.
    next_visit: Option<Cycle>,
    /// How many ports past its own number each output's visited input is.
    diagonal: usize,
    lane: Lane,
    inputs: PortSet<W>,
    outputs: PortSet<W>,
}

impl<const W: usize> Guard<W> {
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

    #[inline]
    pub(super) fn plan_visit(&mut self, now: Cycle, around: &mut impl Surroundings) {
        if self.guard.next_visit.is_none() {
            self.visit_at(self.align(now + self.timing.rotation, self.timing.dwell), around);
        }
    }

    /// Sets the reservations for the rounds after the one at `now`.
    #[inline]
    pub(super) fn review_guard(&mut self, now: Cycle, around: &mut impl Surroundings) {
        let mut candidates = self.guard.outputs;
        if self.guard.next_visit == Some(now) {
            self.move_on(now, around);
            candidates = self.queues.requested_outputs();
        }
        (self.guard.inputs, self.guard.outputs) = (PortSet::EMPTY, PortSet::EMPTY);
        for output in candidates.iter().map(Port::at) {
            let (input, lane) = (self.visited_input(output), self.guard.lane);
            let since = self.queues.asking_since(input, output, lane);
            let overdue = since.is_some_and(|since| since + self.timing.rotation <= now);
            if overdue && self.credits.is_open(now, output, lane) {
                self.guard.inputs.insert(input.index());
                self.guard.outputs.insert(output.index());
            }
        }
    }

    fn move_on(&mut self, now: Cycle, around: &mut impl Surroundings) {
        let visit = ((now - self.epoch) / self.timing.dwell) as usize;
        self.guard.lane = Lane((visit % self.config.lanes) as u8);
        self.guard.diagonal = visit / self.config.lanes % self.config.ports;
        self.guard.next_visit = None;
        if !self.queues.is_empty() {
            self.visit_at(now + self.timing.dwell, around);
        }
    }

    fn visit_at(&mut self, at: Cycle, around: &mut impl Surroundings) {
        self.guard.next_visit = Some(at);
        around.set_timer(at, Timer(Task::Visit));
    }

    fn visited_input(&self, output: Port) -> Port {
        Port::at((output.index() + self.guard.diagonal) % self.config.ports)
    }
}
