//! A record of what has been written, and so of where a packet has to go.

use std::collections::HashMap;

use crosslane_spec::counters::Fault;
use crosslane_spec::packet::Lrh;
use crosslane_spec::registers::{BYTE_BITS, DATA_BITS, Register};
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

/// The copies of a packet that have to come out.
pub struct Route {
    pub copies: Vec<(Port, Lane)>,
    /// Others of its group have no lane.
    pub is_partial: bool,
}

pub struct Routes {
    config: SwitchConfig,
    /// The last value written to each address.
    written: HashMap<u32, u32>,
}

impl Routes {
    pub fn new(config: &SwitchConfig) -> Self {
        Self { config: config.clone(), written: HashMap::new() }
    }

    pub fn write(&mut self, address: u32, value: u32) {
        self.written.insert(address >> BYTE_BITS, value);
    }

    /// Where a packet on a data lane that starts now has to go.
    pub fn of_data(&self, input: Port, lrh: Lrh) -> Result<Route, Fault> {
        let outputs =
            self.output(lrh.dlid).map_or_else(|| self.members(input, lrh), |port| vec![port]);
        let lane = |&output| Some((output, self.lane(input, output, lrh.sl)?));
        let copies: Vec<_> = outputs.iter().filter_map(lane).collect();
        match (outputs.len(), copies.len()) {
            (0, _) => Err(Fault::NoRoute),
            (_, 0) => Err(Fault::NoLane),
            (outputs, mapped) => Ok(Route { copies, is_partial: mapped < outputs }),
        }
    }

    /// The same on VL15, where port 0 may have `directed` it to a port.
    pub fn of_urgent(&self, input: Port, dlid: Lid, directed: u8) -> Result<Route, Fault> {
        let next_hop = if self.config.number_of(input) == 0 { directed.into() } else { 0 };
        let output = match dlid {
            Lid::PERMISSIVE => self.config.port_numbered(next_hop),
            _ => self.output(dlid),
        };
        Ok(Route { copies: vec![(output.ok_or(Fault::NoRoute)?, Lane::VL15)], is_partial: false })
    }

    fn output(&self, dlid: Lid) -> Option<Port> {
        let lid = Some(usize::from(dlid.0)).filter(|lid| (1..self.config.lids).contains(lid))?;
        self.config.port_numbered(self.entry(Register::Forwarding, &[lid]).unwrap_or(lid))
    }

    fn members(&self, input: Port, lrh: Lrh) -> Vec<Port> {
        let group = usize::from(lrh.dlid.0.wrapping_sub(Lid::FIRST_MULTICAST.0));
        let is_member = |&at: &usize| {
            let half = self.entry(Register::Multicast, &[group, at / DATA_BITS]);
            at != input.index() && half.unwrap_or(0) >> (at % DATA_BITS) & 1 == 1
        };
        let ports = if group < self.config.multicast { self.config.crossbar_ports() } else { 0 };
        (0..ports).filter(is_member).map(Port::at).collect()
    }

    fn lane(&self, input: Port, output: Port, sl: u8) -> Option<Lane> {
        let [input, output] = [input, output].map(|port| self.config.number_of(port));
        match self.entry(Register::SlToLane, &[input, output, sl.into()]) {
            Some(lane) => (lane < self.config.lanes).then_some(Lane(lane as u8)),
            None => self.config.default_lane(sl),
        }
    }

    fn entry(&self, table: Register, indices: &[usize]) -> Option<usize> {
        let value = self.written.get(&(table.address(indices) >> BYTE_BITS))?;
        Some((value & table.describe().max()) as usize)
    }
}
