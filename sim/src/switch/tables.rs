//! The tables that route a packet.

use std::sync::Arc;

use crosslane_spec::registers::DATA_BITS;
use crosslane_spec::tables::{self, LevelLanes, NO_ROUTE};
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

pub(super) struct Tables {
    data_ports: usize,
    ports: usize,
    lids: usize,
    /// By LID: a port's number. It ends where the routes do, until it is written.
    forwarding: Arc<[u8]>,
    /// By group: a bit for each output.
    groups: Vec<u64>,
    /// By input and output. It is empty until written, as in a large switch it outgrows the cache.
    lanes: Arc<[LevelLanes]>,
    default_lanes: LevelLanes,
}

impl Tables {
    pub fn new(config: &SwitchConfig) -> Self {
        Self {
            data_ports: config.ports,
            ports: config.crossbar_ports(),
            lids: config.lids,
            forwarding: tables::Tables::after_reset(config).forwarding,
            groups: vec![0; config.multicast],
            lanes: Arc::default(),
            default_lanes: config.default_lanes(),
        }
    }

    /// Shares the contents of `tables`, unless port 0 needs a place among their lanes.
    pub fn load(&mut self, tables: &tables::Tables) {
        self.forwarding = tables.forwarding.clone();
        let Some(lanes) = &tables.lanes else { return };
        if self.ports == self.data_ports {
            return self.lanes = lanes.clone();
        }
        let (ports, data_ports) = (self.ports, self.data_ports);
        for (row, loaded) in self.own_lanes().chunks_mut(ports).zip(lanes.chunks(data_ports)) {
            row[..data_ports].copy_from_slice(loaded);
        }
    }

    /// The number of the port that `dlid` leads to, which need not exist.
    #[inline(always)]
    pub fn port_number(&self, dlid: Lid) -> usize {
        self.forwarding.get(usize::from(dlid.0)).map_or(NO_ROUTE, |&number| number).into()
    }

    /// A bit for each output of the group that `dlid` names, if it names one.
    #[inline]
    pub fn members(&self, dlid: Lid) -> Option<u64> {
        self.groups.get(usize::from(dlid.0.checked_sub(Lid::FIRST_MULTICAST.0)?)).copied()
    }

    #[inline(always)]
    pub fn lane(&self, input: Port, output: Port, sl: u8) -> Option<Lane> {
        let written = self.lanes.get(input.index() * self.ports + output.index());
        written.unwrap_or(&self.default_lanes)[usize::from(sl)]
    }

    pub fn set_port_number(&mut self, lid: usize, number: u8) {
        if self.forwarding.len() < self.lids {
            self.forwarding =
                (0..self.lids).map(|lid| self.port_number(Lid(lid as u16)) as u8).collect();
        }
        if let Some(entry) = Arc::make_mut(&mut self.forwarding).get_mut(lid).filter(|_| lid != 0) {
            *entry = number;
        }
    }

    pub fn set_members(&mut self, group: usize, half: usize, members: u32) {
        if let Some(mask) = self.groups.get_mut(group) {
            let [all, members] =
                [u32::MAX, members].map(|bits| u64::from(bits) << (DATA_BITS * half));
            *mask = (*mask & !all | members) & u64::MAX >> (64 - self.ports);
        }
    }

    pub fn set_lane(&mut self, input: Port, output: Port, sl: usize, lane: Option<Lane>) {
        let pair = input.index() * self.ports + output.index();
        self.own_lanes()[pair][sl] = lane;
    }

    fn own_lanes(&mut self) -> &mut [LevelLanes] {
        if self.lanes.is_empty() {
            self.lanes = vec![self.default_lanes; self.ports * self.ports].into();
        }
        Arc::make_mut(&mut self.lanes)
    }
}
