//! The tables that route a packet.

use crosslane_spec::packet::SERVICE_LEVELS;
use crosslane_spec::registers::DATA_BITS;
use crosslane_spec::{Lane, Lid, Port, SwitchConfig};

pub(super) struct Tables {
    ports: usize,
    forwarding: Vec<Option<Port>>,
    /// By group: a bit for each output.
    groups: Vec<u64>,
    /// By input and output. It is empty until written, as in a large switch it outgrows the cache.
    lanes: Vec<[Option<Lane>; SERVICE_LEVELS]>,
    default_lanes: [Option<Lane>; SERVICE_LEVELS],
}

impl Tables {
    pub fn new(config: &SwitchConfig) -> Self {
        let own_port = |lid| config.port_numbered(lid).filter(|_| lid != 0);
        Self {
            ports: config.crossbar_ports(),
            forwarding: (0..config.lids).map(own_port).collect(),
            groups: vec![0; config.multicast],
            lanes: Vec::new(),
            default_lanes: std::array::from_fn(|sl| config.default_lane(sl as u8)),
        }
    }

    #[inline(always)]
    pub fn output(&self, dlid: Lid) -> Option<Port> {
        *self.forwarding.get(usize::from(dlid.0))?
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

    pub fn set_output(&mut self, lid: usize, output: Option<Port>) {
        if let Some(entry) = self.forwarding.get_mut(lid).filter(|_| lid != 0) {
            *entry = output;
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
        self.lanes.resize(self.ports * self.ports, self.default_lanes);
        self.lanes[input.index() * self.ports + output.index()][sl] = lane;
    }
}
