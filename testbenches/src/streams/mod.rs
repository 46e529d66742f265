//! The benches of the tops that have streams: the endpoint and the system.

mod endpoint;
mod frames;
mod listener;
mod losses;
mod mood;
mod pins;
mod system;
mod talker;
#[cfg(test)]
mod tests;
mod user;

use crosslane_sim::arbiter::Source;
use crosslane_sim::random::{Rng, Stream};
use crosslane_spec::levels::Levels;
use crosslane_spec::scenario::{Scenario, Top};
use crosslane_spec::timing::{RESET_DELAY, Timing};
use rand::Rng as _;
use serde::Serialize;

use self::endpoint::EndpointRig;
use self::system::SystemRig;
use crate::listed::Listed;
use crate::scoreboard::Verdict;
use crate::{Cause, Error, Options, Outcome, Progress, lock_step};

/// Cycles in which every count and credit catches up, once nothing is under way.
const SETTLING_DOWN: u64 = 64;
/// More cycles than any frame takes to be offered, at a byte a beat, and to cross its endpoints.
const SLOWEST_FRAME: u64 = 20_000;

/// How often a run reached the less common paths of its endpoints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct StreamCoverage {
    /// Frames sent that had null bytes before their end.
    pub sparse: u64,
    /// Frames delivered that had no bytes.
    pub empty: u64,
    /// Frames that had to be refused.
    pub refused: u64,
    /// Packets sent to an endpoint that broke a rule.
    pub faulty: u64,
    /// Cycles in which a beat waited for `s_axis_tready`.
    pub stalls: u64,
    /// Resets in mid-traffic.
    pub resets: u64,
}

/// Runs the golden endpoint and each form of the hardware between a user and a neighbour.
pub fn cosim_endpoint(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<StreamCoverage>, Error> {
    lock_step::run::<Run<EndpointRig>>(scenario, options, progress)
}

/// Runs the golden system and each form of the hardware with a user on every port.
pub fn cosim_system(
    scenario: &Scenario,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Outcome<StreamCoverage>, Error> {
    lock_step::run::<Run<SystemRig>>(scenario, options, progress)
}

/// One cycle, as the parts of a bench see it.
struct Tick<'a> {
    now: u64,
    reset: bool,
    /// The pins show the state after the latest reset.
    is_settled: bool,
    /// Nothing new is sent, and all that waits is taken at once.
    is_draining: bool,
    rng: &'a mut Rng,
    coverage: &'a mut StreamCoverage,
    delivered: &'a mut u64,
}

/// A golden model, and all that surrounds it.
trait Rig: 'static {
    const TOP: Top;

    fn new(scenario: &Scenario, source: &Source) -> Self;

    /// Starts the surroundings afresh, as a reset begins.
    fn restart(&mut self, rng: &mut Rng);

    fn cycle(&mut self, tick: &mut Tick, inputs: &mut Levels, expected: &mut Levels) -> Verdict;

    /// Whether all that was sent has arrived.
    fn is_drained(&self) -> bool;

    /// Checks counts and credit, after the draining.
    fn audit(&self) -> Verdict;
}

/// Takes a rig through resets, traffic and draining.
struct Run<R> {
    rig: R,
    source: Source,
    rng: Rng,
    /// The cycle in which draining begins, and the traffic's share of those before it.
    length: u64,
    traffic: u64,
    /// The first cycle of each reset to come, the latest first.
    resets: Vec<u64>,
    reset_through: u64,
    /// The latest cycle in which a frame was delivered, and in which one was under way.
    last_delivery: u64,
    last_busy: u64,
    patience: u64,
    now: u64,
    is_over: bool,
    delivered: u64,
    coverage: StreamCoverage,
}

impl<R: Rig> Listed for Run<R> {
    type Coverage = StreamCoverage;

    const TOP: Top = R::TOP;
    const SETTLING: u64 = RESET_DELAY;

    fn new(scenario: &Scenario, source: Source) -> Self {
        let mut rng = Stream::Host(0).rng(scenario.run.seed);
        let timing = Timing::of(&scenario.switch.within_system());
        let traffic = scenario.run.warmup + scenario.run.cycles;
        let resets = (0..scenario.cosim.resets).map(|_| rng.random_range(0..traffic) + 1);
        let mut resets: Vec<_> = resets.chain([0]).collect();
        resets.sort_by(|earlier, later| later.cmp(earlier));
        resets.dedup();
        Self {
            rig: R::new(scenario, &source),
            source,
            rng,
            length: traffic + timing.start_up(),
            traffic,
            resets,
            reset_through: 0,
            last_delivery: 0,
            last_busy: 0,
            patience: timing.wait_bound(true) + timing.start_up() + SLOWEST_FRAME,
            now: 0,
            is_over: false,
            delivered: 0,
            coverage: StreamCoverage::default(),
        }
    }

    fn cycle(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Result<(), Cause> {
        let verdict = self.exchange(now, inputs, expected);
        Cause::check_arbiter(&self.source)?;
        verdict.map_err(|complaint| Cause::Scoreboard { complaint })?;
        if self.is_over && self.delivered == 0 { Err(Cause::NothingDelivered) } else { Ok(()) }
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn progress(&self) -> u64 {
        self.now.min(self.traffic)
    }

    fn tally(&self) -> (u64, StreamCoverage) {
        (self.delivered, self.coverage.clone())
    }
}

impl<R: Rig> Run<R> {
    fn exchange(&mut self, now: u64, inputs: &mut Levels, expected: &mut Levels) -> Verdict {
        self.now = now;
        if self.resets.pop_if(|first| *first == now).is_some() {
            self.reset_through = now + self.rng.random_range(0..3);
            self.coverage.resets += u64::from(now > 0);
            self.rig.restart(&mut self.rng);
        }
        let delivered = self.delivered;
        let mut tick = Tick {
            now,
            reset: now <= self.reset_through,
            is_settled: now >= self.reset_through + RESET_DELAY,
            is_draining: now >= self.length,
            rng: &mut self.rng,
            coverage: &mut self.coverage,
            delivered: &mut self.delivered,
        };
        inputs.set("reset", tick.reset);
        self.rig.cycle(&mut tick, inputs, expected)?;

        if now < self.length || self.delivered > delivered {
            self.last_delivery = now;
        }
        if now < self.length || !self.rig.is_drained() {
            self.last_busy = now;
        }
        if now > self.last_busy + SETTLING_DOWN {
            self.is_over = true;
            return self.rig.audit();
        }
        if self.last_busy > self.last_delivery + self.patience {
            return Err("frames are stuck".into());
        }
        Ok(())
    }
}
