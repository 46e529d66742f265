//! Folded Clos networks, of which a k-ary n-tree is one. Ports down come before ports up.

use crosslane_spec::Port;
use crosslane_spec::scenario::{Level, TopologyChoice};
use itertools::{Itertools, iproduct};

use super::Wiring;
use crate::End;

/// The rows of switches, from the leaves up, in which order they are numbered.
pub(crate) struct Clos {
    pub rows: Vec<Row>,
}

/// One level. The switches of a pod have the same hosts below them, and those of a plane are
/// reached from the leaves by the same ports up.
pub(crate) struct Row {
    /// The rows below it.
    pub level: usize,
    pub down: usize,
    pub up: usize,
    pub pods: usize,
    pub planes: usize,
    /// The index of its first switch.
    first: usize,
}

impl Row {
    /// Each switch's pod and plane, in the order of their indexes.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        iproduct!(0..self.pods, 0..self.planes)
    }

    pub fn port_up(&self, choice: usize) -> Port {
        Port::at(self.down + choice)
    }

    fn switch(&self, pod: usize, plane: usize) -> usize {
        self.first + pod * self.planes + plane
    }
}

impl Clos {
    pub fn of(choice: &TopologyChoice) -> Option<Self> {
        Some(Self::new(&choice.levels()?))
    }

    pub fn one_switch(ports: usize) -> Self {
        Self::new(&[Level { down: ports, up: 0 }])
    }

    fn new(levels: &[Level]) -> Self {
        let (mut first, mut planes) = (0, 1);
        let mut pods: usize = levels.iter().map(|level| level.down).product();
        let rows = levels.iter().enumerate().map(|(level, &Level { down, up })| {
            pods /= down;
            let row = Row { level, down, up, pods, planes, first };
            (first, planes) = (first + pods * planes, planes * up);
            row
        });
        Self { rows: rows.collect() }
    }

    pub(super) fn wire(&self, wiring: &mut Wiring) {
        for row in &self.rows {
            let hosts = if row.level == 0 { row.down } else { 0 };
            wiring.add_switches(row.pods * row.planes, row.down + row.up, hosts);
        }
        for (row, above) in self.rows.iter().tuple_windows() {
            for ((pod, plane), choice) in iproduct!(row.places(), 0..row.up) {
                let parent = above.switch(pod / above.down, plane + choice * row.planes);
                wiring.join(
                    End { switch: row.switch(pod, plane), port: row.port_up(choice) },
                    End { switch: parent, port: Port::at(pod % above.down) },
                );
            }
        }
    }
}
