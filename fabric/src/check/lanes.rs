//! The lane that a packet takes through a switch.

use crosslane_spec::tables::LevelLanes;
use crosslane_spec::{Port, SwitchConfig};
use itertools::Itertools;

use crate::{End, Routes, Topology};

/// Every switch's SL-to-lane tables, whether written or left as they are after reset.
pub struct LaneTables<'a> {
    /// By switch: its ports, and its tables if they are written.
    switches: Vec<(usize, Option<&'a [LevelLanes]>)>,
    after_reset: LevelLanes,
}

impl<'a> LaneTables<'a> {
    pub fn new(topology: &Topology, routes: &'a Routes, switch: &SwitchConfig) -> Self {
        let switches = topology.switches.iter().zip(&routes.tables);
        Self {
            switches: switches
                .map(|(switch, tables)| (switch.links.len(), tables.lanes.as_deref()))
                .collect(),
            after_reset: switch.default_lanes(),
        }
    }

    /// The table for packets that come in at `input` and leave by `output`.
    pub fn between(&self, input: End, output: Port) -> &LevelLanes {
        match self.switches[input.switch] {
            (ports, Some(written)) => &written[input.port.index() * ports + output.index()],
            (_, None) => &self.after_reset,
        }
    }

    /// One more than the highest lane that a table names.
    pub fn lanes(&self) -> usize {
        let tables = self.switches.iter().map(|&(_, written)| written);
        let tables =
            tables.map(|written| written.unwrap_or(std::slice::from_ref(&self.after_reset)));
        let entries = tables.unique_by(|table| table.as_ptr()).flatten().flatten().flatten();
        entries.max().map_or(1, |lane| lane.index() + 1)
    }
}
