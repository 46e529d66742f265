//! Dimension order on a grid. On a torus a bit of the SL says, for each dimension, whether the
//! path crosses from a row's last switch to its first or back, and so picks one of two lanes.
//! Neither lane closes the ring: the first never crosses, and the second never passes the middle.

use std::sync::Arc;

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::scenario::Routing;
use crosslane_spec::tables::Tables;
use crosslane_spec::{Lane, Lid, Port, SettingError, SwitchConfig};

use super::regular;
use crate::shapes::grid::{Dimension, Grid};
use crate::{Address, Addressing, AnyLane, Routes, Topology};

/// In a ring of no more, the paths of two links go opposite ways in turn, and close no loop.
const LONGEST_SAFE_RING: usize = 4;
const SL_BITS: usize = SERVICE_LEVELS.ilog2() as usize;

pub(super) fn route(
    topology: &Topology,
    switch: &SwitchConfig,
    grid: &Grid,
) -> Result<Routes, SettingError> {
    let is_long_ring = |dimension: &Dimension| grid.wraps && dimension.side > LONGEST_SAFE_RING;
    let rings: Vec<_> = grid.dimensions.iter().copied().filter(is_long_ring).collect();
    let (lanes, addressing): (_, Arc<dyn Addressing>) = if rings.is_empty() {
        (None, Arc::new(AnyLane::new(topology, switch)))
    } else {
        let datelines = Datelines::new(topology, switch, rings)?;
        let lane = |_, output, sl| datelines.lane(output, sl);
        (Some(regular::lane_tables(grid.ports(), lane)), Arc::new(datelines))
    };
    let tables = (0..topology.switches.len()).map(|at| Tables {
        forwarding: regular::by_switch(topology, at, |to| port(grid, at, to)),
        lanes: lanes.clone(),
    });
    Ok(Routes { tables: tables.collect(), addressing })
}

fn port(grid: &Grid, at: usize, to: usize) -> Port {
    let step = |dimension: &Dimension| {
        let (at, to) = (dimension.coordinate(at), dimension.coordinate(to));
        let is_forth = (at < to) != (grid.wraps && crosses(dimension.side, at, to));
        (at != to).then_some(if is_forth { dimension.forth } else { dimension.back })
    };
    grid.dimensions.iter().find_map(step).expect("two switches differ in some dimension")
}

/// Whether the shorter way round a ring is over its ends. Ties go forth to an even coordinate.
fn crosses(side: usize, from: usize, to: usize) -> bool {
    let twice = 2 * from.abs_diff(to);
    twice > side || twice == side && (from > to) == to.is_multiple_of(2)
}

/// An SL's low bits say which rings the path crosses, and the others pick a pair of lanes.
struct Datelines {
    rings: Vec<Dimension>,
    pairs: usize,
    lids: Vec<Lid>,
}

impl Datelines {
    fn new(
        topology: &Topology,
        switch: &SwitchConfig,
        rings: Vec<Dimension>,
    ) -> Result<Self, SettingError> {
        if rings.len() > SL_BITS {
            let cause = format!("has SLs for {SL_BITS} dimensions longer than {LONGEST_SAFE_RING}");
            return Err(super::unfit(Routing::Dor, &cause));
        }
        let pairs = regular::lane_pairs(Routing::Dor, switch)?.min(SERVICE_LEVELS >> rings.len());
        Ok(Self { rings, pairs, lids: topology.hosts.iter().map(|host| host.lid).collect() })
    }

    fn lane(&self, output: Port, sl: usize) -> usize {
        let (pair, crossings) = (sl >> self.rings.len(), sl % (1 << self.rings.len()));
        let ring = self.rings.iter().position(|ring| [ring.forth, ring.back].contains(&output));
        // Outside the rings either lane will do, so both are used.
        let bit = ring.map_or(crossings.count_ones() as usize, |ring| crossings >> ring) % 2;
        2 * (pair % self.pairs) + bit
    }
}

impl Addressing for Datelines {
    fn choices(&self) -> usize {
        self.pairs
    }

    fn address(&self, source: usize, destination: usize, choice: usize) -> Address {
        let sl = self.rings.iter().rfold(choice, |sl, ring| {
            let crosses = crosses(ring.side, ring.coordinate(source), ring.coordinate(destination));
            sl << 1 | usize::from(crosses)
        });
        let lane = Lane(self.lane(Port::at(0), sl) as u8);
        Address { dlid: self.lids[destination], sl: sl as u8, lane }
    }

    fn lanes(&self) -> u16 {
        (1 << (2 * self.pairs)) - 1
    }
}
