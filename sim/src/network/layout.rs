//! Cutting a fabric into regions, each small enough to stay in the cache while it has its turn.

use std::ops::Range;

use crosslane_fabric::{End, Topology};

/// A region ends with the switch that brings it to this many ports.
const REGION_PORTS: usize = 512;

/// Where a switch is simulated.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub region: u16,
    /// Its index within the region.
    pub switch: u32,
}

/// It depends on the topology alone, so that no result can depend on the threads.
pub(super) struct Layout {
    /// By region: the indices of its switches.
    pub regions: Vec<Range<usize>>,
    /// By switch.
    pub homes: Vec<Home>,
    /// By switch: the ports of all the switches before it.
    first_ports: Vec<usize>,
    pub ports: usize,
}

impl Layout {
    pub fn new(topology: &Topology) -> Self {
        let mut layout = Self { regions: vec![], homes: vec![], first_ports: vec![], ports: 0 };
        for (index, switch) in topology.switches.iter().enumerate() {
            let has_room = |region: &Range<usize>| {
                layout.ports - layout.first_ports[region.start] < REGION_PORTS
            };
            let region = layout.regions.pop_if(|region| has_room(region));
            let start = region.map_or(index, |region| region.start);
            let home = Home { region: layout.regions.len() as u16, switch: (index - start) as u32 };
            layout.regions.push(start..index + 1);
            layout.homes.push(home);
            layout.first_ports.push(layout.ports);
            layout.ports += switch.links.len();
        }
        layout
    }

    /// A port's place among all those of the fabric.
    pub fn place(&self, end: End) -> usize {
        self.first_ports[end.switch] + end.port.index()
    }
}
