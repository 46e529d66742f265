//! What stays the same throughout a run, and all its threads share.

use crosslane_fabric::{Fabric, Host, Peer};
use crosslane_spec::pins::ones;
use crosslane_spec::scenario::Scenario;
use crosslane_spec::timing::Timing;
use crosslane_spec::{Cycle, Lane, Lid, SettingError, SwitchConfig};
use itertools::Itertools;

use super::layout::Layout;
use crate::stats::Stats;
use crate::traffic::{Arrivals, Workload};

pub(crate) struct World<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) fabric: &'a Fabric,
    /// What the switches have in common.
    pub(super) switch: &'a SwitchConfig,
    pub(super) layout: Layout,
    pub(super) arrivals: Arrivals,
    pub(super) workload: Option<Workload>,
    pub(super) hosts_wait_until: Cycle,
    /// Whether any link joins two switches.
    pub(super) has_trunks: bool,
    /// The furthest ahead that a packet's arrival is booked.
    pub(super) longest_booking: u64,
    /// By LID: the host that sends from it.
    sources: Vec<u16>,
    /// Those of the switches, without repeats.
    timings: Vec<Timing>,
    /// The shortest delay between two regions, if a link joins any.
    shortest_crossing: Option<u64>,
}

impl<'a> World<'a> {
    pub fn new(
        scenario: &'a Scenario,
        fabric: &'a Fabric,
        hosts_wait_until: Cycle,
        times_each_message: bool,
    ) -> Result<Self, SettingError> {
        let (switch, topology) = (&scenario.switch, &fabric.topology);
        if scenario.traffic.is_finite() {
            check_served(fabric, switch)?;
        }
        let layout = Layout::new(topology);
        let sizes = (0..topology.switches.len()).unique_by(|&at| topology.switches[at].links.len());
        let timings = sizes.map(|at| Timing::of(&fabric.switch_config(at))).collect_vec();
        let trunks = || {
            topology.links().filter_map(|(near, link)| match link.peer {
                Peer::Switch(far) => {
                    Some(([near, far].map(|end| layout.homes[end.switch].region), link.delay))
                }
                Peer::Host(_) => None,
            })
        };
        let crossings = trunks().filter(|([near, far], _)| near != far);
        let largest = switch.words(switch.largest_packet()) as f64;
        // A slow link may have been given a packet beside the one that it is carrying.
        let carrying =
            topology.links().map(|(_, link)| link.delay + (3.0 * largest / link.rate) as u64);
        let leaving = timings.iter().map(|timing| timing.departure + timing.round);
        let mut sources = vec![0; 1 << u16::BITS];
        (0..)
            .zip(&topology.hosts)
            .for_each(|(index, host)| sources[usize::from(host.lid.0)] = index);
        let arrivals = Arrivals::new(scenario, fabric)?;
        Ok(Self {
            scenario,
            fabric,
            switch,
            workload: Workload::new(
                scenario,
                topology,
                &arrivals,
                hosts_wait_until,
                times_each_message,
            )?,
            arrivals,
            hosts_wait_until,
            has_trunks: trunks().next().is_some(),
            longest_booking: carrying.max().unwrap_or(0) + leaving.max().unwrap_or(0),
            sources,
            shortest_crossing: crossings.map(|(_, delay)| delay).min(),
            timings,
            layout,
        })
    }

    /// The first cycle that anything decided from `now` on can reach in another region.
    pub(super) fn horizon(&self, now: Cycle) -> Cycle {
        let leaves = |timing: &Timing| now.0.next_multiple_of(timing.round) + timing.departure;
        let soonest = self.timings.iter().map(leaves).min().zip(self.shortest_crossing);
        Cycle(soonest.map_or(u64::MAX, |(leaves, delay)| leaves + delay))
    }

    #[inline]
    pub(super) fn host_of(&self, slid: Lid) -> usize {
        self.sources[usize::from(slid.0)].into()
    }

    /// Those of a run that has not begun.
    pub(super) fn stats(&self) -> Stats {
        let Scenario { switch, traffic, .. } = self.scenario;
        let topology = &self.fabric.topology;
        let capacity = self.workload.as_ref().map_or(self.arrivals.capacity(), Workload::capacity);
        let mut stats = Stats::new(self.scenario, topology.hosts.len(), capacity);
        stats.overwhelmed = self.arrivals.overloads_a_host();
        let delay = |host: &Host| topology.link(host.end).map_or(0, |link| link.delay);
        let ends = 2 * topology.hosts.iter().map(delay).max().unwrap_or(0);
        let departure = self.timings[0].departure;
        stats.unloaded_latency = ends
            + topology.depth(departure)
            + departure
            + switch.words(traffic.packet.largest()) as u64;
        stats
    }
}

/// Refuses a lane that packets may take and no table serves, as they would wait for ever.
fn check_served(fabric: &Fabric, switch: &SwitchConfig) -> Result<(), SettingError> {
    let is_rewritten = fabric.routes.tables.iter().any(|tables| tables.lanes.is_some());
    let rewritten = if is_rewritten { (1 << fabric.lanes_needed()) - 1 } else { 0 };
    let used = ones(u64::from(fabric.routes.addressing.lanes()) | rewritten);
    match used.map(|lane| Lane(lane as u8)).find(|&lane| !switch.serves(lane)) {
        Some(lane) => {
            let cause = format!("no table serves lane {lane}, so the workload would never end");
            Err(SettingError::new("lanes.low", cause, "give it a weight, or use fewer lanes"))
        }
        None => Ok(()),
    }
}
