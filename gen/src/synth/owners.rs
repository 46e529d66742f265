//! Which block each packed cell belongs to.
//!
//! The design is optimised flat, so its cells have no owner. But registers and memories keep their
//! names, and other logic belongs to the nearest of them that it feeds. The crossbar has neither:
//! it is the logic on the way from an ingress to an egress.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use super::report::{Bit, Direction, Netlist};

/// The names that the switch's core has as an instance.
const CORE: [&str; 2] = ["switch.", "core."];
/// Starts the names that Yosys makes up for the logic inside a harness.
const SEALED: &str = r"$flatten\core.";

/// Instances, such as `ingress_3.queues`, by the name of a cell.
type Claims<'a> = HashMap<&'a str, &'a str>;

pub struct Owners<'a> {
    instances: Claims<'a>,
    /// By cell, the name of its output, where that comes from the Verilog.
    outputs: HashMap<&'a str, &'a str>,
}

impl<'a> Owners<'a> {
    /// `outside` is the block of everything around the switch.
    pub fn of(netlist: &'a Netlist, outside: &'a str) -> Self {
        let cells_by_bit = |direction| -> HashMap<Bit, Vec<&str>> {
            let pins = netlist
                .cells
                .iter()
                .flat_map(|(name, cell)| cell.bits(direction).map(move |bit| (bit, name.as_str())));
            pins.into_group_map()
        };
        let (drivers, readers) = (cells_by_bit(Direction::Output), cells_by_bit(Direction::Input));
        let across = |direction, others: &HashMap<Bit, Vec<&'a str>>, cell: &str| {
            let bits = netlist.cells[cell].bits(direction);
            bits.filter_map(|bit| others.get(&bit)).flatten().copied().collect_vec()
        };
        let upstream = |cell: &str| across(Direction::Input, &drivers, cell);
        let downstream = |cell: &str| across(Direction::Output, &readers, cell);

        let nets = netlist.netnames.iter().filter(|(name, _)| !name.contains('$'));
        let outputs = nets.flat_map(|(name, net)| {
            let cells = net.bits.iter().filter_map(|bit| drivers.get(bit)).flatten();
            cells.map(move |&cell| (cell, name.as_str()))
        });
        let outputs: HashMap<_, _> = outputs.collect();
        let named = netlist.cells.keys().filter_map(|cell| {
            let mut names = [cell.as_str()].into_iter().chain(outputs.get(cell.as_str()).copied());
            Some((cell.as_str(), names.find_map(|name| instance(name, outside))?))
        });
        let named: Claims = named.collect();

        let mut instances = spread(named.clone(), |_| true, upstream);
        let after_ingress = spread(named.clone(), |owner| block(owner) == "ingress", downstream);
        for (cell, owner) in &mut instances {
            if block(owner) == "egress"
                && !named.contains_key(cell)
                && after_ingress.contains_key(cell)
            {
                *owner = "crossbar";
            }
        }
        // Logic after an arbiter's last register feeds the harness, and the end of a carry chain
        // feeds nothing. Each goes with what feeds it.
        instances.retain(|cell, owner| *owner != outside || !cell.starts_with(SEALED));
        let instances = spread(instances, |owner| owner != outside, downstream);
        Self { instances: spread(instances, |_| true, downstream), outputs }
    }

    pub fn instance(&self, cell: &str) -> Option<&'a str> {
        self.instances.get(cell).copied()
    }

    /// The signal that a cell drives, if it has a name.
    pub fn signal(&self, cell: &str) -> Option<&'a str> {
        self.outputs.get(cell).map(|name| within_core(name).unwrap_or(name))
    }
}

/// `ingress` for `ingress_3.queues`.
pub fn block(instance: &str) -> &str {
    let outermost = instance.split('.').next().unwrap_or_default();
    outermost.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_')
}

/// Gives each unclaimed cell that can be reached to the nearest of the owners that `spreads`.
fn spread<'a>(
    mut claims: Claims<'a>,
    spreads: impl Fn(&str) -> bool,
    neighbours: impl Fn(&str) -> Vec<&'a str>,
) -> Claims<'a> {
    let sources = claims.iter().map(|(&cell, &owner)| (cell, owner));
    let mut frontier: VecDeque<_> = sources.filter(|(_, owner)| spreads(owner)).sorted().collect();
    while let Some((cell, owner)) = frontier.pop_front() {
        for neighbour in neighbours(cell) {
            claims.entry(neighbour).or_insert_with(|| {
                frontier.push_back((neighbour, owner));
                owner
            });
        }
    }
    claims
}

/// The path from the core to a net or cell, if it is in the core.
fn within_core(name: &str) -> Option<&str> {
    let paths = CORE.iter().filter_map(|core| Some(name.split_once(core)?.1));
    paths.min_by_key(|path| path.len())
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
