//! The switch model: golden switches and their hosts, wired as a fabric says.

mod around;
mod crew;
mod deadlock;
mod host;
mod layout;
mod probe;
mod region;
mod slow;
mod usage;
mod world;

use crosslane_fabric::{End, Peer};
use crosslane_spec::Cycle;
use crosslane_spec::lanes::NO_LIFETIME;
use itertools::{Itertools, chain};

use self::crew::Crew;
pub(crate) use self::host::most_kept;
use self::probe::Probe;
use self::region::{Event, Region};
use self::usage::{Origin, SAMPLING, Usage};
pub(crate) use self::world::World;
use crate::arbiter::Arbiter;
use crate::capture::Tap;
use crate::observe::{Interest, Sighting};
use crate::report::Deadlock;
use crate::run::Simulation;
use crate::stats::Stats;
use crate::switch::Switch;
use crate::traffic::{Workload, overloads_a_link};

/// Cycles between two looks for a deadlock.
const DEADLOCK_PERIOD: u64 = 2048;
/// A link that was less busy than this cannot have been overloaded unnoticed.
const BUSY: f64 = 0.75;

/// What one thread records.
struct Books {
    stats: Stats,
    probe: Option<Box<Probe>>,
}

/// Who watches a run.
#[derive(Default)]
pub(crate) struct Watchers {
    pub interest: Option<Interest>,
    /// It takes a run of one thread.
    pub tap: Option<Tap>,
    pub survey: bool,
}

pub(crate) struct Network<'a, const W: usize> {
    world: World<'a>,
    crew: Crew<W>,
    /// The first cycle that has not been simulated.
    now: Cycle,
    /// When it next looks for a deadlock, if there can be one.
    next_check: Option<Cycle>,
    deadlock: Option<Deadlock>,
    /// When it next looks for stalls, if it does.
    next_sample: Option<Cycle>,
}

impl<'a, const W: usize> Network<'a, W> {
    /// `arbiter` makes that of the switch of an index.
    pub fn new(
        world: World<'a>,
        threads: usize,
        mut watchers: Watchers,
        mut arbiter: impl FnMut(usize) -> Box<dyn Arbiter<W>>,
    ) -> Self {
        let books = || {
            let stats = world.stats();
            let usage = watchers.survey.then(|| Usage::new(&world.fabric.topology, stats.window));
            let (interest, tap) = (watchers.interest.clone(), watchers.tap.take());
            Books { stats, probe: Probe::new(world.switch, interest, tap, usage) }
        };
        let region = |index, books: &mut Books| Region::new(index, &world, books, &mut arbiter);
        // A lifetime may break a deadlock, so then only the end is looked at.
        let has_lifetime = world.switch.lane_rules.lifetime < NO_LIFETIME;
        let first_check = Cycle(if has_lifetime { u64::MAX } else { DEADLOCK_PERIOD });
        Self {
            crew: Crew::new(&world, threads, books, region),
            now: Cycle(0),
            next_check: world.has_trunks.then_some(first_check),
            deadlock: None,
            next_sample: watchers.survey.then_some(Cycle(0)),
            world,
        }
    }

    /// The first multiple of `period` by which something more has happened.
    fn after_next_event(&self, period: u64) -> Cycle {
        let next = self.crew.next_due().clamp(self.now, self.end());
        Cycle((next.0 + 1).next_multiple_of(period))
    }

    fn switches(&self) -> impl Iterator<Item = &Switch<W>> {
        self.crew.regions().flat_map(|region| &region.switches)
    }

    fn probes(&mut self) -> impl Iterator<Item = &mut Probe> {
        self.crew.shifts.iter_mut().filter_map(|shift| shift.books.probe.as_deref_mut())
    }

    /// A deadlock ends the run, as soon as nothing that has been booked lies beyond its end.
    fn look_for_deadlock(&mut self) {
        self.next_check = Some(self.after_next_event(DEADLOCK_PERIOD));
        let has_dropped = self.crew.shifts.iter().any(|shift| shift.books.stats.counts.dropped > 0);
        if !has_dropped
            && let Some(lanes) = deadlock::find(&self.switches().collect_vec(), &self.world)
        {
            self.deadlock = Some(Deadlock { cycle: self.now.0, lanes });
            self.next_check = None;
            self.end_by(self.now + self.world.longest_booking);
        }
    }

    /// A finite workload ends with its last word. A switch that holds a packet is never idle.
    fn end_when_idle(&mut self) {
        let is_finite = self.world.workload.as_ref().is_some_and(Workload::is_finite);
        if is_finite && self.crew.next_due() == Cycle(u64::MAX) {
            let lasts = self.crew.shifts.iter().map(|shift| shift.books.stats.deliveries.last);
            self.end_by(lasts.fold(Cycle(0), Cycle::max) + 1);
        }
    }

    /// Whether some link between switches has been sending for most of the run.
    fn has_busy_trunk(&self) -> bool {
        let (switches, topology) = (self.switches().collect_vec(), &self.world.fabric.topology);
        let mut trunks = topology.links().filter(|(_, link)| matches!(link.peer, Peer::Switch(_)));
        trunks.any(|(end, link)| {
            let words =
                switches[end.switch].sent(end.port) as f64 * self.world.arrivals.mean_words();
            words > BUSY * link.rate * self.end().0 as f64
        })
    }

    /// Counts the links that are stalled now as stalled until the next look.
    fn look_for_stalls(&mut self) {
        let (now, next) = (self.now, self.after_next_event(SAMPLING));
        let outputs = self.switches().enumerate().flat_map(|(index, switch)| {
            let starved =
                switch.requested_outputs().filter(|&port| switch.starved_lanes(port) != 0);
            starved.map(move |port| Origin::Switch(End { switch: index, port }))
        });
        let hosts = self.crew.regions().flat_map(|region| &region.wiring.hosts);
        let hosts = hosts.filter(|host| host.is_starved(now));
        let stalled =
            chain!(outputs, hosts.map(|host| Origin::Host(host.index.into()))).collect_vec();
        if let Some(usage) = self.probes().find_map(|probe| probe.usage.as_mut()) {
            usage.stall(now..next, stalled.into_iter());
        }
        self.next_sample = Some(next);
    }
}

impl<const W: usize> Simulation for Network<'_, W> {
    fn run_until(&mut self, end: Cycle) {
        while self.now < end.min(self.end()) {
            let check = self.next_check.map(|check| check.min(self.end()));
            let stop = chain!(check, self.next_sample).fold(end.min(self.end()), Cycle::min);
            self.crew.run_until(stop, &self.world);
            self.now = stop;
            self.end_when_idle();
            if self.now > self.end() {
                break;
            }
            if check == Some(stop) {
                self.look_for_deadlock();
            }
            if self.next_sample == Some(stop) {
                self.look_for_stalls();
            }
        }
    }

    fn next_due(&self) -> Cycle {
        self.crew.next_due()
    }

    fn end(&self) -> Cycle {
        self.crew.shifts[0].books.stats.window.end()
    }

    fn end_by(&mut self, end: Cycle) {
        for Books { stats, probe } in self.crew.shifts.iter_mut().map(|shift| &mut shift.books) {
            stats.end_by(end);
            if let Some(usage) = probe.as_mut().and_then(|probe| probe.usage.as_mut()) {
                usage.window = stats.window;
            }
        }
    }

    fn progress(&self, now: Cycle) -> u64 {
        let bytes = self.crew.shifts.iter().map(|shift| shift.books.stats.deliveries.bytes).sum();
        let share = self.world.workload.as_ref().and_then(|work| work.share_done(now, bytes));
        let run = &self.world.scenario.run;
        share.map_or(now.0, |share| (share * (run.warmup + run.cycles) as f64) as u64)
    }

    fn tap(&mut self) -> Option<&mut Tap> {
        self.probes().next()?.tap.as_mut()
    }

    fn take_sightings(&mut self, end: Cycle) -> Vec<Sighting> {
        let due =
            |probe: &mut Probe| probe.sightings.extract_if(.., |seen| seen.at < end).collect_vec();
        self.probes().flat_map(due).sorted_by_key(Sighting::order).collect()
    }

    fn finish(self) -> Stats {
        let on_links = self.crew.events().filter_map(|event| match event {
            Event::Packet { packet, .. } => Some(packet),
            _ => None,
        });
        let created = chain!(on_links, self.switches().flat_map(Switch::queued));
        let (left, oldest) = created
            .fold((0, self.end()), |(left, oldest), packet| (left + 1, oldest.min(packet.created)));
        let has_busy_trunk = self.has_busy_trunk();
        let forced = self.switches().map(|switch| switch.tally().forced).sum();

        let (mut stats, mut usage) = (Vec::new(), Vec::new());
        for mut shift in self.crew.shifts {
            let hosts = shift.regions.into_iter().flat_map(|region| region.wiring.hosts);
            hosts.for_each(|host| host.finish(&self.world, &mut shift.books.stats));
            stats.push(shift.books.stats);
            usage.extend(shift.books.probe.and_then(|probe| probe.usage));
        }
        let mut stats = stats.into_iter().reduce(Stats::merge).expect("there is a shift");
        stats.leave_waiting(stats.window.end() - oldest);
        stats.counts.in_flight += left;
        stats.counts.forced = forced;
        stats.deadlock = self.deadlock;
        if let Some(workload) = &self.world.workload {
            let deliveries = std::mem::take(&mut stats.deliveries);
            stats.outcome = workload.outcome(deliveries, stats.window, &self.world.fabric.topology);
        } else if has_busy_trunk && stats.seems_steady() {
            // One link's backlog can hide in the buffers of a large fabric for a whole run.
            let World { scenario, fabric, arrivals, .. } = &self.world;
            stats.overwhelmed = overloads_a_link(scenario, fabric, arrivals);
        }
        let survey = |usage: Usage| usage.survey(&self.world.fabric.topology, stats.capacity);
        stats.survey = usage.into_iter().reduce(Usage::merge).map(survey);
        stats
    }
}
