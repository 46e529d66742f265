//! Routing tables as writes to a switch's registers.

use crosslane_hw::network::Write;
use crosslane_spec::SwitchConfig;
use crosslane_spec::registers::Register;
use crosslane_spec::tables::{NO_ROUTE, Tables};
use itertools::{Itertools, iproduct};

/// No data lane has this number.
const NO_LANE: u8 = 15;

/// The entries of `tables` that differ from what reset leaves.
pub fn after_reset(config: &SwitchConfig, tables: &Tables) -> Vec<Write> {
    let reset = Tables::after_reset(config);
    let ports = tables.forwarding.iter().copied().zip_longest(reset.forwarding.iter().copied());
    let forwarding = ports.enumerate().filter_map(|(lid, both)| {
        let (value, old) = both.or(NO_ROUTE, NO_ROUTE);
        (value != old).then(|| Write { address: Register::Forwarding.address(&[lid]), value })
    });

    let pairs = iproduct!(1..=config.ports, 1..=config.ports);
    let levels = pairs.zip(tables.lanes.as_deref().unwrap_or_default());
    let lanes = levels.flat_map(|((input, output), lanes)| {
        let changed = (0..).zip(lanes).filter(|&(sl, &lane)| lane != config.default_lane(sl));
        changed.map(move |(sl, lane)| Write {
            address: Register::SlToLane.address(&[input, output, sl.into()]),
            value: lane.map_or(NO_LANE, |lane| lane.0),
        })
    });
    forwarding.chain(lanes).collect()
}
