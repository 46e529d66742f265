//! Meshes, tori and rings. Port 1 has the host, and each dimension a port forth and one back.

use crosslane_spec::Port;
use crosslane_spec::scenario::TopologyChoice;
use itertools::iproduct;

use super::Wiring;
use crate::End;

/// Switches in rows, numbered along the first dimension first.
pub(crate) struct Grid {
    pub dimensions: Vec<Dimension>,
    /// Whether each row is closed into a ring.
    pub wraps: bool,
}

/// One direction of a grid's rows.
#[derive(Clone, Copy)]
pub(crate) struct Dimension {
    /// Switches in a row.
    pub side: usize,
    /// The port to the next switch of the row.
    pub forth: Port,
    /// The port to the one before.
    pub back: Port,
    /// How far apart their indexes are.
    stride: usize,
}

impl Dimension {
    pub fn coordinate(self, switch: usize) -> usize {
        switch / self.stride % self.side
    }
}

impl Grid {
    pub fn of(choice: &TopologyChoice) -> Option<Self> {
        let sides = choice.sides()?;
        let dimension = |index: usize| Dimension {
            side: sides[index],
            forth: Port::at(2 * index + 1),
            back: Port::at(2 * index + 2),
            stride: sides[..index].iter().product(),
        };
        let wraps = !matches!(choice, TopologyChoice::Mesh(_));
        Some(Self { dimensions: (0..sides.len()).map(dimension).collect(), wraps })
    }

    pub fn ports(&self) -> usize {
        1 + 2 * self.dimensions.len()
    }

    pub(super) fn wire(&self, wiring: &mut Wiring) {
        let switches = self.dimensions.iter().map(|dimension| dimension.side).product();
        wiring.add_switches(switches, self.ports(), 1);
        for (switch, dimension) in iproduct!(0..switches, &self.dimensions) {
            let Dimension { side, forth, back, stride } = *dimension;
            let next = match dimension.coordinate(switch) + 1 < side {
                true => switch + stride,
                false if self.wraps => switch - (side - 1) * stride,
                false => continue,
            };
            wiring.join(End { switch, port: forth }, End { switch: next, port: back });
        }
    }
}
