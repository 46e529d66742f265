//! Gives out LIDs, as a subnet manager would.

use crosslane_spec::{Lid, SettingError, limits};

use crate::Topology;

impl Topology {
    /// Gives each host in turn 2 to the power `lmc` aligned LIDs, and then each switch one.
    pub(crate) fn assign_lids(&mut self, lmc: u8) -> Result<(), SettingError> {
        let first_switch = (self.hosts.len() + 1) << lmc;
        let needed = first_switch + self.switches.len();
        if needed > limits::LIDS {
            let (each, last, most) = (1 << lmc, needed - 1, limits::LIDS - 1);
            let cause = format!("{each} LIDs a host make {last} in all, and a subnet has {most}");
            let fix = "use fewer trees, or a smaller topology";
            return Err(SettingError::new("fabric.routing", cause, fix));
        }
        for (index, host) in self.hosts.iter_mut().enumerate() {
            (host.lid, host.lmc) = (Lid(((index + 1) << lmc) as u16), lmc);
        }
        for (index, switch) in self.switches.iter_mut().enumerate() {
            switch.lid = Lid((first_switch + index) as u16);
        }
        Ok(())
    }

    /// The entries of a forwarding table that holds every LID.
    pub(crate) fn table_size(&self) -> usize {
        let hosts = self.hosts.iter().map(|host| usize::from(host.lid.0) + (1 << host.lmc));
        let switches = self.switches.iter().map(|switch| usize::from(switch.lid.0) + 1);
        hosts.chain(switches).max().unwrap_or(0)
    }
}
