//! Whether a design fits its part, and what to change if not.

use std::fmt;

use crosslane_spec::scenario::Top;
use crosslane_spec::{Marking, Queues, SwitchConfig};
use itertools::Itertools;

use super::area::{Area, BlockArea};
use super::part::{Family, Part};
use super::report::{Report, Usage};

/// A resource that ran out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the design does not fit the {part}: it needs {need}; {fix}")]
pub struct Shortage {
    part: String,
    need: String,
    fix: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Resource<'a> {
    Luts,
    FlipFlops,
    BlockRams,
    /// By nextpnr's name.
    Other(&'a str),
}

impl<'a> Resource<'a> {
    fn of(cell: &'a str) -> Self {
        match cell {
            _ if Area::LUT_CELLS.contains(&cell) => Self::Luts,
            _ if Area::BRAM_CELLS.contains(&cell) => Self::BlockRams,
            Area::FF_CELL => Self::FlipFlops,
            _ => Self::Other(cell),
        }
    }

    fn in_area(self, area: Area) -> usize {
        match self {
            Self::Luts => area.luts,
            Self::FlipFlops => area.ffs,
            Self::BlockRams => area.brams,
            Self::Other(_) => 0,
        }
    }

    /// The settings that free it, leaving out those that can go no lower.
    fn fix(self, switch: &SwitchConfig, top: Top) -> String {
        let size = [
            ("--ports", switch.ports, switch.ports > 2),
            ("--lanes", switch.lanes, switch.lanes > 1),
            ("--width", switch.width, switch.width > 64),
        ];
        let memory = [
            ("--buffer", switch.buffer, switch.buffer > switch.largest_packet()),
            ("--mtu", switch.mtu, switch.mtu > 256),
            ("--lids", switch.lids, switch.lids > 256),
        ];
        let logic = [
            ("give --queues fifo", switch.queues == Queues::Voq),
            ("give --set congestion.marking=none", switch.congestion.marking != Marking::None),
        ];
        let max_frame = switch.endpoint.max_frame;
        let streams = [memory[0], ("--max-frame", max_frame, max_frame > 256)];
        let (numbers, options) = match self {
            _ if top == Top::Arbiter => (size[..2].to_vec(), &[][..]),
            _ if top == Top::Endpoint => ([&streams, &size[1..]].concat(), &[][..]),
            Self::BlockRams if top == Top::System => ([&streams[..], &size].concat(), &[][..]),
            _ if top == Top::System => (size.to_vec(), &logic[..1]),
            _ if !top.holds_switch() => ([&size[1..], &memory[1..2]].concat(), &[][..]),
            Self::BlockRams => ([memory, size].concat(), &[][..]),
            _ => (size.to_vec(), &logic[..]),
        };
        let numbers = numbers.iter().filter(|(.., can_fall)| *can_fall);
        let lower = numbers.map(|(flag, now, _)| format!("{flag} (now {now})")).join(" or ");
        let lower = (!lower.is_empty()).then(|| format!("lower {lower}"));
        let options = options.iter().filter(|(_, applies)| *applies).map(|(option, _)| *option);
        lower
            .as_deref()
            .into_iter()
            .chain(options)
            .chain(["choose a larger --device"])
            .join(", or ")
    }
}

impl fmt::Display for Resource<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Luts => f.write_str("LUTs"),
            Self::FlipFlops => f.write_str("flip-flops"),
            Self::BlockRams => f.write_str("block RAMs"),
            Self::Other(cell) => write!(f, "{cell} cells"),
        }
    }
}

/// A switch and the part that it is meant for.
pub struct Fit<'a> {
    pub switch: &'a SwitchConfig,
    pub top: Top,
    pub part: &'a Part,
}

impl Fit<'_> {
    /// Refuses at once a switch whose packet buffers alone overfill the block RAM.
    pub fn check_buffers(&self) -> Result<(), Shortage> {
        let block_ram_bits = match self.part.family() {
            Family::Ecp5 => 18 * 1024,
            Family::Ice40 => 4 * 1024,
        };
        let SwitchConfig { ports, lanes, buffer, .. } = self.switch;
        let (least, available) =
            (ports * (lanes * buffer * 8).div_ceil(block_ram_bits), self.part.block_rams());
        if least <= available || !self.top.holds_switch() {
            return Ok(());
        }
        let need =
            format!("at least {least} block RAMs for its buffers, and there are {available}");
        Err(self.shortage(need, Resource::BlockRams))
    }

    /// Refuses a packed design that has more cells of some type than the part.
    pub fn check_cells(&self, report: &Report, blocks: &[BlockArea]) -> Result<(), Shortage> {
        let short = report.utilization.iter().filter(|(_, usage)| usage.used > usage.available);
        let short = short.map(|(cell, &usage)| (Resource::of(cell), usage)).collect_vec();
        let Some(&(first, _)) = short.first() else { return Ok(()) };
        let needs = short.iter().map(|&(resource, usage)| need(resource, usage, blocks));
        Err(self.shortage(needs.format("; and ").to_string(), first))
    }

    /// A design can have few enough cells and still find no legal places for them, because
    /// neighbouring cells must share their enables and resets.
    pub fn crowded(&self, report: &Report, blocks: &[BlockArea]) -> Option<Shortage> {
        let mut cells = report.utilization.iter();
        let (_, &usage) = cells.find(|(cell, _)| Resource::of(cell) == Resource::Luts)?;
        let need = need(Resource::Luts, usage, blocks) + ", which leaves too few spare to place it";
        Some(self.shortage(need, Resource::Luts))
    }

    fn shortage(&self, need: String, resource: Resource) -> Shortage {
        Shortage { part: self.part.to_string(), need, fix: resource.fix(self.switch, self.top) }
    }
}

fn need(resource: Resource, Usage { used, available }: Usage, blocks: &[BlockArea]) -> String {
    let shares = blocks.iter().map(|block| (&block.block, resource.in_area(block.area)));
    let shares = shares.filter(|(_, count)| *count > 0);
    let shares = shares.map(|(block, count)| format!("{block} {count}")).join(", ");
    let shares = if shares.is_empty() { shares } else { format!(" ({shares})") };
    format!("{used} {resource}{shares}, and there are {available}")
}
