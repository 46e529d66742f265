//! Which block each packed cell belongs to, and the area that follows.
//!
//! The design is optimised flat, so its cells have no owner. But Yosys leaves a net its name only
//! in the module that drives it. A cell belongs to the block that its own name or its output's
//! gives, or else to the block of the nearest such cell that it feeds.

use std::collections::{HashMap, VecDeque};
use std::iter::Sum;

use itertools::Itertools;
use serde::Serialize;

use super::report::{Cell, Direction, Netlist};

/// The names that the switch's core has as an instance.
const CORE: [&str; 2] = ["switch", "core"];
/// The block of a cell that has no name, and no neighbour with a block.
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

/// The instance that each cell belongs to, such as `ingress_3.queues`.
pub struct Owners<'a> {
    netlist: &'a Netlist,
    instances: HashMap<&'a str, &'a str>,
}

impl<'a> Owners<'a> {
    /// `outside` is the block of everything around the switch.
    pub fn of(netlist: &'a Netlist, outside: &'a str) -> Self {
        let nets = netlist.netnames.iter().filter_map(|(name, net)| {
            let instance = instance(name, outside)?;
            Some(net.bits.iter().map(move |&bit| (bit, instance)))
        });
        let nets: HashMap<_, _> = nets.flatten().collect();
        let drivers = netlist.cells.iter().flat_map(|(name, cell)| {
            cell.bits(Direction::Output).map(move |bit| (bit, name.as_str()))
        });
        let drivers: HashMap<_, _> = drivers.collect();

        let named = netlist.cells.iter().filter_map(|(name, cell)| {
            let output = || cell.bits(Direction::Output).find_map(|bit| nets.get(&bit).copied());
            Some((name.as_str(), instance(name, outside).or_else(output)?))
        });
        let mut frontier: VecDeque<_> = named.collect();
        let mut instances: HashMap<_, _> = frontier.iter().copied().collect();
        while let Some((name, instance)) = frontier.pop_front() {
            let inputs = netlist.cells[name].bits(Direction::Input);
            for &driver in inputs.filter_map(|bit| drivers.get(&bit)) {
                instances.entry(driver).or_insert_with(|| {
                    frontier.push_back((driver, instance));
                    instance
                });
            }
        }
        // The end of a carry chain feeds nothing, and goes with what feeds it.
        for (name, cell) in &netlist.cells {
            let mut feeders = cell.bits(Direction::Input).filter_map(|bit| drivers.get(&bit));
            if let Some(instance) = feeders.find_map(|feeder| instances.get(feeder).copied()) {
                instances.entry(name).or_insert(instance);
            }
        }
        Self { netlist, instances }
    }

    pub fn instance(&self, cell: &str) -> Option<&'a str> {
        self.instances.get(cell).copied()
    }

    /// The area of each of the core's blocks and of the outside, with the most LUTs first.
    pub fn blocks(&self) -> Vec<BlockArea> {
        let cells = self
            .netlist
            .cells
            .iter()
            .map(|(name, cell)| (self.instance(name).map_or(NO_BLOCK, block), Area::of(cell)));
        let areas = cells.into_grouping_map().reduce(|sum, _, area| [sum, area].into_iter().sum());
        areas
            .into_iter()
            .filter(|(_, area)| *area != Area::default())
            .map(|(block, area)| BlockArea { block: block.into(), area })
            .sorted_by(|a, b| b.area.luts.cmp(&a.area.luts).then(a.block.cmp(&b.block)))
            .collect()
    }
}

/// The path from the core to a net or cell, if it is in the core.
pub fn within_core(name: &str) -> Option<&str> {
    CORE.iter()
        .filter_map(|core| Some(name.split_once(&format!("{core}."))?.1))
        .min_by_key(|path| path.len())
}

/// The instance, at most two levels into the core, that a name lies in. Names that tools made up
/// tell nothing, and nor do the core's own wires, which only join blocks.
fn instance<'a>(name: &'a str, outside: &'a str) -> Option<&'a str> {
    if name.starts_with('$') {
        return None;
    }
    let Some(path) = within_core(name) else { return Some(outside) };
    let (end, _) = path.match_indices('.').take(2).last()?;
    Some(&path[..end])
}

/// `ingress` for `ingress_3.queues`.
fn block(instance: &str) -> &str {
    let outermost = instance.split('.').next().unwrap_or_default();
    outermost.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_')
}
