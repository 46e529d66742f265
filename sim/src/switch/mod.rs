//! The golden switch: the contract of `docs/ports.md` as queues and events.
//!
//! It works per packet. Its driver hands it headers, credit and management accesses in the cycle
//! in which they reach the pins, and wakes it when one of its [`Timer`]s is due. Within a cycle
//! the calls come in the order of [`Phase`].

mod counters;
mod credits;
mod dispatch;
mod guard;
mod ingress;
mod lane_arbiter;
mod management;
mod marking;
mod multicast;
mod outlet;
mod ports;
mod queues;
mod scheduler;
mod tables;
mod usher;
mod warming;
mod watchdog;

use std::sync::Arc;

use crosslane_spec::axi::Request;
use crosslane_spec::counters::Fault;
use crosslane_spec::packet::Lrh;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Blocks, Cycle, Lane, Port, SwitchConfig};

use self::counters::Counters;
use self::guard::Guard;
use self::lane_arbiter::LaneArbiter;
use self::marking::Marker;
use self::multicast::Fanouts;
pub use self::outlet::LinkState;
use self::ports::{Input, Output};
use self::queues::{Queues, Way};
use self::scheduler::Scheduler;
use self::tables::Tables;
use self::usher::Usher;
use self::watchdog::Watchdog;
use crate::arbiter::Arbiter;
use crate::calendar::Phase;

/// All that a switch knows of a packet. The payload stays with the driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packet {
    /// Its header. The switch rewrites the lane.
    pub lrh: Lrh,
    /// Whether a switch has set FECN.
    pub marked: bool,
    /// From port 0: the number of the port that the permissive LID leads to.
    pub directed: u8,
    /// The driver's own handle. In a network, how many packets its host had sent before it.
    pub tag: u32,
    /// The driver's too: when its host created it.
    pub created: Cycle,
}

/// A packet's way through the switch, known before its first word leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The packet as it leaves.
    pub packet: Packet,
    /// The input.
    pub input: Port,
    /// The output.
    pub port: Port,
    /// When its first word came in; for a later copy, when that joined its queue.
    pub arrived: Cycle,
    /// The round that matched it.
    pub matched: Cycle,
    /// When its first word goes out. The rest follow without gaps.
    pub leaves: Cycle,
    /// It is a multicast copy, and the packet stays for another.
    pub stays: bool,
}

/// Where a switch's actions go.
pub trait Surroundings {
    /// Call [`Switch::wake`] with `timer` at this cycle, in the timer's phase.
    fn set_timer(&mut self, at: Cycle, timer: Timer);
    /// A packet is going to leave.
    fn transmit(&mut self, departure: &Departure);
    /// A packet is going to be read out of its buffer, and not sent.
    fn discard(&mut self, departure: Departure, cause: Fault);
    /// In cycle `at`, the pins of `port` are going to show a credit limit that is `blocks` higher.
    fn free(&mut self, at: Cycle, port: Port, lane: Lane, blocks: Blocks);
}

/// Something that a switch has to do later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer(Task);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Round,
    Visit,
    Review,
    Rejoin { input: Port, output: Port },
    Promote { input: Port, lane: Lane },
    Refund { input: Port, lane: Lane, blocks: Blocks },
    Copy { input: Port, fanout: u32 },
    Requeue { input: Port, fanout: u32 },
    Count { port: Port, fault: Fault },
    Access,
    Look,
    DetectingRound,
    Trigger,
}

impl Timer {
    /// Its place within its cycle.
    #[inline]
    pub fn phase(self) -> Phase {
        match self.0 {
            Task::Refund { .. } => Phase::Follow,
            Task::Count { .. } | Task::Review => Phase::Arrive,
            // A copy is never due in the cycle of a round, and no round changes what counts.
            Task::Round | Task::Copy { .. } | Task::Look => Phase::Decide,
            // Whichever comes first does the triggers.
            Task::DetectingRound | Task::Trigger => Phase::Decide,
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

/// What switches that are built alike can share.
struct Design {
    config: SwitchConfig,
    timing: Timing,
    /// The credit that a lane needs to send.
    largest: Blocks,
    /// As it is after reset.
    lane_arbiter: LaneArbiter,
}

/// A switch of up to 64 × `W` ports.
pub struct Switch<const W: usize> {
    design: Arc<Design>,
    /// When `ready` rose: rounds, guard visits and backlog reports count from here.
    epoch: Cycle,
    tables: Tables,
    inputs: Vec<Input>,
    outputs: Vec<Output<W>>,
    /// By input: when it last gave back a dropped packet's credit.
    refunded: Vec<Cycle>,
    queues: Queues<W>,
    usher: Usher<W>,
    fanouts: Fanouts,
    watchdog: Watchdog,
    scheduler: Scheduler<W>,
    guard: Guard<W>,
    marker: Marker<W>,
    counters: Counters,
    /// The latest management access, and what it read.
    request: Request,
    answer: u32,
    tally: Tally,
}

impl<const W: usize> Switch<W> {
    /// A switch that raises `ready` at `epoch`, having advertised `lane_blocks` on every lane.
    ///
    /// `config` must have passed [`SwitchConfig::check_golden`].
    pub fn new(config: &SwitchConfig, epoch: Cycle, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let design = Design {
            config: config.clone(),
            timing: Timing::of(config),
            largest: config.largest_blocks(),
            lane_arbiter: LaneArbiter::new(config),
        };
        Self::build(design.into(), epoch, arbiter)
    }

    /// A new switch of the same configuration and epoch, which takes less of the cache.
    pub fn twin(&self, arbiter: Box<dyn Arbiter<W>>) -> Self {
        Self::build(self.design.clone(), self.epoch, arbiter)
    }

    /// What it was built as.
    pub fn config(&self) -> &SwitchConfig {
        &self.design.config
    }

    fn build(design: Arc<Design>, epoch: Cycle, arbiter: Box<dyn Arbiter<W>>) -> Self {
        let (config, ports) = (&design.config, design.config.crossbar_ports());
        Self {
            epoch,
            tables: Tables::new(config),
            inputs: vec![Input::new(config); ports],
            outputs: vec![Output::new(design.lane_arbiter.clone()); ports],
            refunded: vec![Cycle(0); ports],
            queues: Queues::new(config),
            usher: Usher::new(ports),
            fanouts: Fanouts::default(),
            watchdog: Watchdog::new(config),
            scheduler: Scheduler::new(config, epoch, arbiter),
            guard: Guard::new(config),
            marker: Marker::new(config, epoch),
            counters: Counters::new(ports),
            request: Request { address: 0, write: None },
            answer: 0,
            tally: Tally::default(),
            design,
        }
    }

    /// Does what `timer` was set for.
    #[inline(always)]
    pub fn wake(&mut self, now: Cycle, timer: Timer, around: &mut impl Surroundings) {
        match timer.0 {
            Task::Round => self.run_round::<false>(now, around),
            Task::Rejoin { input, output } => self.rejoin(now, input, output, around),
            task => self.do_chore(now, task, around),
        }
    }

    /// The tasks that not every packet sets.
    #[inline(never)]
    fn do_chore(&mut self, now: Cycle, task: Task, around: &mut impl Surroundings) {
        match task {
            Task::Round | Task::Rejoin { .. } => unreachable!("`wake` does these"),
            Task::Visit | Task::Review => self.scheduler.call_round(now, around),
            Task::Promote { input, lane } => self.promote(now, input, lane, around),
            Task::Refund { input, lane, blocks } => self.refund(now, input, lane, blocks, around),
            Task::Copy { input, fanout } => self.make_copy(now, input, fanout, around),
            Task::Requeue { input, fanout } => self.requeue(now, input, fanout, around),
            Task::Count { port, fault } => self.counters.count(port, fault),
            Task::Access => self.access(now, around),
            Task::Look => self.access_counter(now),
            Task::DetectingRound => {
                self.marker.wake(now, &self.outputs);
                self.run_round::<true>(now, around);
            }
            Task::Trigger => self.marker.wake(now, &self.outputs),
        }
    }

    /// Packets that have arrived and have a [`Departure`] to come, counted one by one.
    pub fn waiting(&self) -> usize {
        self.queues.packets().count() + self.usher.count() + self.fanouts.under_way()
    }

    /// A bit for each lane of `output` that has a packet to send, and no credit.
    pub fn starved_lanes(&self, output: Port) -> u16 {
        let output = &self.outputs[output.index()];
        output.requested & !output.credits.open
    }

    /// The outputs that have a packet to send.
    pub fn requested_outputs(&self) -> impl Iterator<Item = Port> {
        self.queues.requested_outputs().iter().map(Port::at)
    }

    /// The packets that cannot leave until this output lane sends: each one's input, its lane
    /// there, and its blocks.
    pub fn waiting_for(
        &self,
        output: Port,
        lane: Lane,
    ) -> impl Iterator<Item = (Port, Lane, Blocks)> {
        let inputs = self.outputs[output.index()].lane(lane).requests.iter().map(Port::at);
        inputs.flat_map(move |input| {
            let queue = self.queues.of(Way { input, output, lane });
            queue.map(move |waiting| (input, waiting.input_lane, waiting.packet.lrh.blocks()))
        })
    }

    /// The packets in the queues of the data lanes.
    pub fn queued(&self) -> impl Iterator<Item = &Packet> {
        self.queues.packets().map(|waiting| &waiting.packet)
    }

    /// Fills the routing tables at once, as if every entry had been written.
    pub fn load_tables(&mut self, tables: &crosslane_spec::tables::Tables) {
        self.tables.load(tables);
    }

    /// What the switch has done so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }
}

/// The first cycle from `time` on that is a whole number of `period`s after `epoch`.
#[inline(always)]
fn align(epoch: Cycle, time: Cycle, period: u64) -> Cycle {
    epoch + time.0.saturating_sub(epoch.0).div_ceil(period) * period
}
