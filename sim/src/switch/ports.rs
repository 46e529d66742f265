//! All that a packet touches at each of its two ports, side by side.
//!
//! A large fabric is far beyond the cache, so a hop costs as many misses as it touches lines.

use crosslane_spec::{Cycle, Lane, Port, SwitchConfig};

use super::counters::{Outflow, Traffic};
use super::credits::{Account, Credits};
use super::ingress::Ingress;
use super::lane_arbiter::LaneArbiter;
use super::marking::Recent;
use super::outlet::Outlet;
use crate::port_set::PortSet;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Input {
    pub ingress: Ingress,
    /// When its next packet's first word could be on the output pins.
    pub free: Cycle,
    pub received: Traffic,
    pub recent: Recent,
}

/// The lanes come last, since most switches use only the first few.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Output<const W: usize> {
    /// Since when it has had a request without a break.
    pub asked: Cycle,
    /// When its next packet's first word could be on the pins.
    pub free: Cycle,
    pub latest: Served,
    /// A bit for each lane that has a request.
    pub requested: u16,
    pub outlet: Outlet,
    pub credits: Credits,
    pub lane_arbiter: LaneArbiter,
    pub outflow: Outflow,
    lanes: [OutputLane<W>; 16],
}

#[derive(Clone, Copy, Default)]
pub(super) struct OutputLane<const W: usize> {
    /// The inputs that ask for it.
    pub requests: PortSet<W>,
    pub account: Account,
    /// For marking: blocks that have arrived and are not yet matched.
    pub backlog: u32,
}

/// An output's latest match.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub(super) struct Served {
    pub round: Cycle,
    pub input: Port,
    pub lane: Lane,
}

impl Input {
    pub fn new(config: &SwitchConfig) -> Self {
        let (free, received, recent) = Default::default();
        Self { ingress: Ingress::new(config), free, received, recent }
    }
}

impl<const W: usize> Output<W> {
    pub fn new(lane_arbiter: LaneArbiter) -> Self {
        Self {
            asked: Cycle(0),
            free: Cycle(0),
            latest: Served { round: Cycle(0), input: Port(0), lane: Lane::VL15 },
            requested: 0,
            outlet: Outlet::new(lane_arbiter.listed()),
            credits: Credits::default(),
            lane_arbiter,
            outflow: Outflow::default(),
            lanes: Default::default(),
        }
    }

    // The remainders change nothing, but spare the bounds checks.
    #[inline(always)]
    pub fn lane(&self, lane: Lane) -> &OutputLane<W> {
        &self.lanes[lane.index() % 16]
    }

    #[inline(always)]
    pub fn lane_mut(&mut self, lane: Lane) -> &mut OutputLane<W> {
        &mut self.lanes[lane.index() % 16]
    }

    /// A bit for each lane that is open and has a request.
    #[inline(always)]
    pub fn ready_lanes(&self) -> u16 {
        self.requested & self.outlet.open(self.credits.open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hop_on_four_lanes_touches_five_lines() {
        assert_eq!(size_of::<Input>(), 2 * 64);
        assert_eq!(std::mem::offset_of!(Output<1>, lanes) + 4 * size_of::<OutputLane<1>>(), 3 * 64);
    }
}
