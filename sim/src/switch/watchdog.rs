//! Head-of-queue lifetime and lane stall.
//!
//! Twice in a lifetime, a round inspects an output's lanes. What it finds, and what it matches,
//! takes effect when the round is over.

use crosslane_spec::counters::Fault;
use crosslane_spec::lanes::{EXPIRY_TICKS, NO_LIFETIME, STALL_TICKS};
use crosslane_spec::{Cycle, Lane, Port, SwitchConfig};

use super::ports::Served;
use super::queues::Way;
use super::{Surroundings, Switch, Task, Timer, align};

#[derive(Clone, Copy)]
enum Health {
    Watched {
        /// Inspections in a row that found it blocked.
        blocked: u8,
        /// Packets in a row that expired.
        streak: u8,
    },
    Stalled {
        /// Inspections until it ends.
        left: u8,
    },
}

const HEALTHY: Health = Health::Watched { blocked: 0, streak: 0 };

#[derive(Clone)]
pub(super) struct Watch {
    pub lifetime: u8,
    pub stall_count: u8,
    lanes: [Health; 16],
}

enum Finding {
    Off,
    Blocked { lanes: u16 },
    Served { lane: Lane, expired: bool },
}

pub(super) struct Watchdog {
    /// By output. It is empty if the switch has no lifetimes.
    pub watches: Vec<Watch>,
    /// Some output has a lifetime.
    is_on: bool,
    /// None while there is nothing to inspect.
    next_review: Option<Cycle>,
    findings: Vec<(Port, Finding)>,
}

impl Watchdog {
    pub fn new(config: &SwitchConfig) -> Self {
        let rules = &config.lane_rules;
        let (lifetime, stall_count) = (rules.lifetime, rules.stall_count);
        let watch = Watch { lifetime, stall_count, lanes: [HEALTHY; 16] };
        Self {
            watches: vec![watch; if config.lifetimes { config.crossbar_ports() } else { 0 }],
            is_on: lifetime < NO_LIFETIME,
            next_review: None,
            findings: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn note_match(&mut self, Way { output, lane, .. }: Way, verdict: Option<Fault>) {
        let Some(watch) = self.watches.get(output.index()).filter(|_| self.is_on) else { return };
        // A stall takes no notice of its discards, even in the round that ends it.
        if watch.lifetime < NO_LIFETIME
            && matches!(watch.lanes[lane.index()], Health::Watched { .. })
        {
            let expired = verdict == Some(Fault::Expired);
            self.findings.push((output, Finding::Served { lane, expired }));
        }
    }
}

impl Watch {
    fn age(&mut self, blocked_lanes: u16) {
        for (lane, health) in self.lanes.iter_mut().enumerate() {
            *health = match *health {
                Health::Stalled { left: 1 } => HEALTHY,
                Health::Stalled { left } => Health::Stalled { left: left - 1 },
                Health::Watched { blocked, streak } => {
                    let blocked = if blocked_lanes >> lane & 1 == 1 { blocked + 1 } else { 0 };
                    Health::Watched { blocked: blocked.min(EXPIRY_TICKS), streak }
                }
            };
        }
    }

    fn serve(&mut self, lane: Lane, expired: bool) {
        let health = &mut self.lanes[lane.index()];
        let Health::Watched { streak, .. } = *health else { return };
        *health = match streak + 1 {
            _ if !expired || self.stall_count == 0 => HEALTHY,
            streak if streak < self.stall_count => Health::Watched { blocked: 0, streak },
            _ => Health::Stalled { left: STALL_TICKS },
        };
    }

    fn lanes_that(&self, holds: fn(Health) -> bool) -> u16 {
        self.lanes.iter().rev().fold(0, |lanes, &health| lanes << 1 | u16::from(holds(health)))
    }
}

impl<const W: usize> Switch<W> {
    /// Has the first round from `now` on look at the lifetimes, one of which has been written.
    pub(super) fn reset_watch(&mut self, now: Cycle, around: &mut impl Surroundings) {
        self.watchdog.is_on = self.shortest_lifetime().is_some();
        self.review_at(align(self.epoch, now, self.design.timing.round), around);
    }

    /// Plans the next inspection from `from` on, unless one is planned.
    #[inline(always)]
    pub(super) fn plan_review(&mut self, from: Cycle, around: &mut impl Surroundings) {
        if self.watchdog.is_on && self.watchdog.next_review.is_none() {
            let shortest = self.shortest_lifetime().expect("one is on");
            self.review_at(align(self.epoch, from, self.design.timing.tick << shortest), around);
        }
    }

    /// Inspects the lanes as the round at `now` finds them.
    #[inline(always)]
    pub(super) fn inspect(&mut self, now: Cycle) {
        if self.watchdog.next_review == Some(now) {
            self.inspect_lanes(now);
        }
    }

    #[cold]
    fn inspect_lanes(&mut self, now: Cycle) {
        for (index, watch) in self.watchdog.watches.iter().enumerate() {
            let output = Port::at(index);
            if watch.lifetime >= NO_LIFETIME {
                self.watchdog.findings.push((output, Finding::Off));
            } else if now > self.epoch
                && (now - self.epoch).is_multiple_of(self.design.timing.tick << watch.lifetime)
            {
                // The round before may have served a lane, whose state does not show that yet.
                let port = &self.outputs[index];
                let Served { round, lane, .. } = port.latest;
                let excused = u16::from(round + self.design.timing.round == now) << lane.0;
                let lanes = port.requested & !port.outlet.sendable(port.credits.open) & !excused;
                self.watchdog.findings.push((output, Finding::Blocked { lanes }));
            }
        }
    }

    /// Acts on the findings of the round at `now`, which is over.
    #[inline(always)]
    pub(super) fn close_review(&mut self, now: Cycle, around: &mut impl Surroundings) {
        if !self.watchdog.findings.is_empty() {
            self.apply_findings();
            self.scheduler.call_round(now + 1, around);
        }
        if self.watchdog.next_review.take_if(|review| *review == now).is_some()
            && (!self.queues.is_empty() || self.outputs.iter().any(|port| port.outlet.stalled != 0))
        {
            self.plan_review(now + 1, around);
        }
    }

    #[cold]
    fn apply_findings(&mut self) {
        for (output, finding) in self.watchdog.findings.drain(..) {
            let watch = &mut self.watchdog.watches[output.index()];
            let outlet = &mut self.outputs[output.index()].outlet;
            match finding {
                Finding::Off => watch.lanes.fill(HEALTHY),
                Finding::Blocked { lanes } => watch.age(lanes),
                Finding::Served { lane, expired } => watch.serve(lane, expired),
            }
            outlet.stalled = watch.lanes_that(|health| matches!(health, Health::Stalled { .. }));
            outlet.expired = watch.lanes_that(|health| {
                matches!(health, Health::Watched { blocked: EXPIRY_TICKS, .. })
            });
        }
    }

    #[cold]
    fn shortest_lifetime(&self) -> Option<u8> {
        self.watchdog
            .watches
            .iter()
            .map(|watch| watch.lifetime)
            .min()
            .filter(|&code| code < NO_LIFETIME)
    }

    #[cold]
    fn review_at(&mut self, at: Cycle, around: &mut impl Surroundings) {
        self.watchdog.next_review = Some(at);
        around.set_timer(at, Timer(Task::Review));
    }
}
