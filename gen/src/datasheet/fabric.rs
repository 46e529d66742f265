//! The figures of a fabric, and which part of its pins is which port.

use crosslane_hw::network::{Plan, Site};

use super::{cycles, figure_table, line_rate, table};
use crate::Blueprint;

/// Its size and its delays.
pub fn figures(Blueprint { fabric, plan, .. }: &Blueprint) -> String {
    let switch = plan.common();
    let credit_loop = match fabric.check().credit_loop {
        Some(_) => "**yes, so it can deadlock**; `crosslane check` shows where",
        None => "none",
    };
    figure_table([
        ("switches", plan.sites().len().to_string()),
        ("hosts", plan.outer().len().to_string()),
        (
            "routing",
            fabric.routing.map_or("the given tables".into(), |routing| routing.to_string()),
        ),
        ("credit loop", credit_loop.into()),
        ("line rate of a port", line_rate(switch)),
        ("largest packet", format!("{} bytes", switch.largest_packet())),
        ("credit of a lane", format!("{} blocks", switch.lane_blocks())),
        ("last cycle of reset to `ready`", cycles(plan.start_up() + plan.loading())),
    ])
}

/// The sections on its hosts, switches and inner ports.
pub fn wiring(blueprint: &Blueprint) -> String {
    let (plan, topology) = (&blueprint.plan, &blueprint.fabric.topology);
    let hosts =
        topology.hosts.iter().zip(plan.outer()).enumerate().map(|(part, (host, &socket))| {
            let (switch, port) = blueprint.name(socket);
            let [number, part, lid, port] =
                [part + 1, part, host.lid.0.into(), port].map(|number| number.to_string());
            [part, number, text(&host.name), lid, text(switch), port]
        });
    let switches = topology.switches.iter().zip(plan.sites()).enumerate();
    let switches = switches.map(|(at, (switch, Site { config, writes }))| {
        let [number, ports, lids, writes] =
            [at + 1, config.ports, config.lids, writes.len()].map(|number| number.to_string());
        [number, text(&switch.name), format!("`core.{}`", Plan::instance(at)), ports, lids, writes]
    });
    let inner = plan.inner().iter().enumerate().map(|(part, &socket)| {
        let ((switch, port), link) = (blueprint.name(socket), topology.link(blueprint.end(socket)));
        let [peer, delay] = link.map_or(Default::default(), |link| {
            [text(topology.name_of(link.peer)), link.delay.to_string()]
        });
        [part.to_string(), text(switch), port.to_string(), peer, delay]
    });
    format!(
        "
## Hosts

Each has its part of the `rx`, `tx`, `link_up` and `hold` pins. `{addresses}` gives the DLID, SL and
lane that take a packet from one to another.

{hosts}
## Switches

{switches}
## Inner ports

Each has its part of the `tap` pins. One that leads nowhere is tied off, with its link down.

{inner}",
        addresses = Blueprint::ADDRESSES,
        hosts = table(["part", "host", "name", "LID", "on switch", "port"], hosts),
        switches =
            table(["switch", "name", "instance", "ports", "LIDs", "entries loaded"], switches),
        inner = table(["part", "switch", "port", "leads to", "cycles"], inner),
    )
}

/// A user's name, as Markdown that shows it as it is.
fn text(name: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '!' => {
            format!("\\{letter}")
        }
        _ if letter.is_control() => letter.escape_default().to_string(),
        _ => letter.into(),
    };
    name.chars().map(escape).collect()
}
