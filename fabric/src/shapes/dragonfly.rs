//! Dragonflies. A switch's ports lead to hosts, then within its group, then to other groups.

use crosslane_spec::Port;
use itertools::Itertools;

use super::Wiring;
use crate::End;

/// Fully connected groups of switches, with one link between any two groups.
pub(crate) struct Dragonfly {
    /// Switches in a group.
    pub group: usize,
    /// Hosts on a switch.
    pub hosts: usize,
    /// Links from a switch to other groups.
    pub global: usize,
}

impl Dragonfly {
    fn groups(&self) -> usize {
        self.group * self.global + 1
    }

    /// The index of the first port that leads to another group.
    pub fn first_global(&self) -> usize {
        self.hosts + self.group - 1
    }

    pub fn ports(&self) -> usize {
        self.first_global() + self.global
    }

    /// The port between two switches of one group.
    pub fn local_port(&self, from: usize, to: usize) -> Port {
        Port::at(self.hosts + to % self.group - usize::from(to > from))
    }

    /// Where the link from one group to another starts.
    pub fn gateway(&self, from: usize, to: usize) -> End {
        let link = (to + self.groups() - from - 1) % self.groups();
        End {
            switch: from * self.group + link / self.global,
            port: Port::at(self.first_global() + link % self.global),
        }
    }

    pub(super) fn wire(&self, wiring: &mut Wiring) {
        wiring.add_switches(self.groups() * self.group, self.ports(), self.hosts);
        let local = |from, to| End { switch: from, port: self.local_port(from, to) };
        for first in (0..self.groups()).map(|group| group * self.group) {
            for (one, other) in (first..first + self.group).tuple_combinations() {
                wiring.join(local(one, other), local(other, one));
            }
        }
        for (one, other) in (0..self.groups()).tuple_combinations() {
            wiring.join(self.gateway(one, other), self.gateway(other, one));
        }
    }
}
