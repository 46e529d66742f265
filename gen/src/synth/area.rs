//! The area of a packed design, block by block.

use std::iter::Sum;

use itertools::Itertools;
use serde::Serialize;

use super::owners::{Owners, block};
use super::report::{Cell, Netlist};

/// The block of a cell that is wired to no other.
const NO_BLOCK: &str = "other";

/// Cells used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Area {
    /// `TRELLIS_COMB` cells on ECP5, and logic cells on iCE40.
    pub luts: usize,
    /// Flip-flops.
    pub ffs: usize,
    /// Block RAMs.
    pub brams: usize,
}

impl Area {
    pub(super) const LUT_CELLS: [&str; 2] = ["TRELLIS_COMB", "ICESTORM_LC"];
    pub(super) const BRAM_CELLS: [&str; 2] = ["DP16KD", "ICESTORM_RAM"];
    pub(super) const FF_CELL: &str = "TRELLIS_FF";

    fn of(cell: &Cell) -> Self {
        let kind = cell.kind.as_str();
        Self {
            luts: Self::LUT_CELLS.contains(&kind).into(),
            ffs: (kind == Self::FF_CELL || cell.parameters.flip_flop.contains('1')).into(),
            brams: Self::BRAM_CELLS.contains(&kind).into(),
        }
    }
}

impl Sum for Area {
    fn sum<I: Iterator<Item = Self>>(areas: I) -> Self {
        areas.fold(Self::default(), |sum, area| Self {
            luts: sum.luts + area.luts,
            ffs: sum.ffs + area.ffs,
            brams: sum.brams + area.brams,
        })
    }
}

/// The area of every instance of one block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BlockArea {
    /// Such as `ingress`.
    pub block: String,
    /// Its cells.
    #[serde(flatten)]
    pub area: Area,
}

impl BlockArea {
    /// Each of the core's blocks, and what is around the core, with the most LUTs first.
    pub(super) fn all(netlist: &Netlist, owners: &Owners) -> Vec<Self> {
        let cells = netlist.cells.iter();
        let areas = cells
            .map(|(name, cell)| (owners.instance(name).map_or(NO_BLOCK, block), Area::of(cell)));
        areas
            .into_group_map()
            .into_iter()
            .map(|(block, areas)| Self { block: block.into(), area: areas.into_iter().sum() })
            .filter(|block| block.area != Area::default())
            .sorted_by(|a, b| b.area.luts.cmp(&a.area.luts).then(a.block.cmp(&b.block)))
            .collect()
    }
}
