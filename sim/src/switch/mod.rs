//! The golden switch: the contract of `docs/ports.md` as queues and events.
//!
//! It works per packet. Its driver hands it headers, credit and management accesses in the cycle
//! in which they reach the pins, and wakes it when one of its [`Timer`]s is due. Within a cycle
//! the calls come in the order of [`Phase`].

mod credits;
mod guard;
mod ingress;
mod management;
mod marking;
mod queues;
mod scheduler;

use crosslane_spec::packet::Lrh;
use crosslane_spec::pins::Request;
use crosslane_spec::registers::Fault;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Port, SwitchConfig};

use self::credits::Credits;
use self::guard::Guard;
use self::ingress::Ingress;
use self::management::Tables;
use self::marking::Marker;
use self::queues::Queues;
use self::scheduler::Scheduler;
use crate::arbiter::Arbiter;
use crate::calendar::Phase;

/// All that a switch knows of a packet. The payload stays with the driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packet {
    /// Its header. The switch rewrites the lane.
    pub lrh: Lrh,
    /// Whether a switch has set FECN.
    pub marked: bool,
    /// The driver's own handle.
    pub tag: u32,
}

/// A packet's way through the switch, known before its first word leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The packet as it leaves.
    pub packet: Packet,
    /// The output.
    pub port: Port,
    /// When its first word came in.
    pub arrived: Cycle,
    /// When its first word goes out. The rest follow without gaps.
    pub leaves: Cycle,
}

/// Where a switch's actions go.
pub trait Surroundings {
    /// Call [`Switch::wake`] with `timer` at this cycle, in the timer's phase.
    fn set_timer(&mut self, at: Cycle, timer: Timer);
    /// A packet is going to leave.
    fn transmit(&mut self, departure: Departure);
    /// A credit limit is on the pins of `port` in cycle `now`.
    fn advertise(&mut self, now: Cycle, port: Port, lane: Lane, limit: Blocks);
}

/// Something that a switch has to do later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer(Task);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Round,
    Visit,
    Rejoin { input: Port, output: Port },
    Promote { input: Port, lane: Lane },
    Release { input: Port, lane: Lane, blocks: Blocks },
    Refund { input: Port, lane: Lane, blocks: Blocks },
    Count { input: Port, fault: Fault },
    Write { address: u32, value: u16 },
    Read { address: u32 },
}

impl Timer {
    /// Its place within its cycle.
    #[inline]
    pub fn phase(self) -> Phase {
        match self.0 {
            Task::Round => Phase::Decide,
            Task::Refund { .. } | Task::Read { .. } => Phase::Follow,
            _ => Phase::Update,
        }
    }
}

/// What a switch has done that its pins do not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Matches that the starvation guard forced.
    pub forced: u64,
}

/// A switch of up to 64 × `W` ports.
pub struct Switch<const W: usize> {
    config: SwitchConfig,
    timing: Timing,
    /// When `ready` rose: rounds, guard visits and backlog reports count from here.
    epoch: Cycle,
    tables: Tables,
    ingress: Vec<Ingress>,
    queues: Queues<W>,
    credits: Credits,
    scheduler: Scheduler<W>,
    guard: Guard<W>,
    marker: Option<Marker>,
    tally: Tally,
}

impl<const W: usize> Switch<W> {
    /// A switch that raises `ready` at `epoch`, having advertised `lane_blocks` on every lane.
    ///
    /// `config` must have passed [`SwitchConfig::check_golden`].
    pub fn new(config: &SwitchConfig, epoch: Cycle, arbiter: Box<dyn Arbiter<W>>) -> Self {
        Self {
            config: config.clone(),
            timing: Timing::of(config),
            epoch,
            tables: Tables::new(config),
            ingress: vec![Ingress::new(config); config.ports],
            queues: Queues::new(config),
            credits: Credits::new(config),
            scheduler: Scheduler::new(config, arbiter),
            guard: Guard::default(),
            marker: Marker::new(config),
            tally: Tally::default(),
        }
    }

    /// Does what `timer` was set for.
    #[inline]
    pub fn wake(&mut self, now: Cycle, timer: Timer, around: &mut impl Surroundings) {
        match timer.0 {
            Task::Round => self.run_round(now, around),
            Task::Visit => self.call_round(now, around),
            Task::Rejoin { input, output } => self.rejoin(now, input, output, around),
            Task::Promote { input, lane } => self.promote(now, input, lane, around),
            Task::Release { input, lane, blocks } => self.release(now, input, lane, blocks, around),
            Task::Refund { input, lane, blocks } => self.refund(now, input, lane, blocks, around),
            Task::Count { input, fault } => {
                self.tables.count(input, fault, self.config.largest_count())
            }
            Task::Write { address, value } => self.write(address, value),
            Task::Read { address } => self.read(now, address),
        }
    }

    /// A management access starts. [`Switch::answer`] gives a read's result.
    pub fn manage(&mut self, now: Cycle, request: Request, around: &mut impl Surroundings) {
        let (delay, task) = management::plan(request);
        around.set_timer(now + delay, Timer(task));
    }

    /// Packets that have arrived and have no [`Departure`] yet, counted one by one.
    pub fn waiting(&self) -> usize {
        self.queues.count()
    }

    /// What the switch has done so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The first cycle from `time` on that is a whole number of `period`s after `ready`.
    #[inline]
    fn align(&self, time: Cycle, period: u64) -> Cycle {
        self.epoch + time.0.saturating_sub(self.epoch.0).next_multiple_of(period)
    }
}
