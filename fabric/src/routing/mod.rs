//! Computes forwarding and SL-to-lane tables.
//!
//! `dmodk`, `dor` and `dragonfly` follow from a shape's arithmetic. The others search any graph,
//! and share `paths`.

mod classes;
mod dmodk;
mod dor;
mod dragonfly;
mod graph;
mod layered;
mod paths;
mod regular;
#[cfg(test)]
mod tests;
mod updown;
mod ways;

use std::sync::Arc;

use crosslane_spec::scenario::{Routing, Scenario};
use crosslane_spec::{SettingError, SwitchConfig};

use crate::shapes::Regular;
use crate::{AnyLane, Routes, Topology};
use graph::Graph;
use paths::Spread;

/// The routing that `scenario` asks for, with `auto` resolved, and its routes. `is_whole` says
/// that no link between switches has failed. A routing may give the topology new LIDs.
pub(crate) fn route(
    topology: &mut Topology,
    scenario: &Scenario,
    is_whole: bool,
) -> Result<(Routing, Routes), SettingError> {
    let (switch, asked) = (&scenario.switch, scenario.fabric.routing);
    let own = |topology: &Topology, shape| match shape {
        Regular::Clos(clos) => Ok(dmodk::route(topology, switch, &clos)),
        Regular::Grid(grid) => dor::route(topology, switch, &grid),
        Regular::Dragonfly(shape) => dragonfly::route(topology, switch, &shape),
    };
    let shape = Regular::of(scenario);
    let routes = match asked {
        Routing::Auto => {
            if let Some(shape) = shape.filter(|_| is_whole)
                && let (routing, Ok(routes)) = (routing_of(&shape), own(topology, shape))
            {
                return Ok((routing, routes));
            }
            return Ok((Routing::Updown(1), updown::route(topology, switch, 1)?));
        }
        Routing::Minhop => {
            let paths = paths::find(topology, &Graph::new(topology), &[None], Spread::ByLoad);
            Routes { tables: paths.tables, addressing: Arc::new(AnyLane::new(topology, switch)) }
        }
        Routing::Updown(trees) => updown::route(topology, switch, trees)?,
        Routing::Layered => layered::route(topology, switch)?,
        Routing::Dmodk | Routing::Dor | Routing::Dragonfly => {
            match shape.filter(|shape| routing_of(shape) == asked) {
                Some(shape) if is_whole => own(topology, shape)?,
                Some(_) => return Err(unfit(asked, "cannot go round a failed link")),
                None => return Err(unfit(asked, shapes_for(asked))),
            }
        }
    };
    Ok((asked, routes))
}

fn routing_of(shape: &Regular) -> Routing {
    match shape {
        Regular::Clos(_) => Routing::Dmodk,
        Regular::Grid(_) => Routing::Dor,
        Regular::Dragonfly(_) => Routing::Dragonfly,
    }
}

fn shapes_for(routing: Routing) -> &'static str {
    match routing {
        Routing::Dmodk => "needs a generated tree or clos",
        Routing::Dor => "needs a generated mesh, torus or ring",
        _ => "needs a generated dragonfly",
    }
}

fn unfit(routing: Routing, cause: &str) -> SettingError {
    let fix = "use updown or layered, which suit any topology";
    SettingError::new("fabric.routing", format!("`{routing}` {cause}"), fix)
}

/// Refuses a routing that needs more lanes than the `usable` ones.
fn check_lanes(
    routing: Routing,
    needed: usize,
    usable: usize,
    switch: &SwitchConfig,
) -> Result<(), SettingError> {
    if needed <= usable {
        return Ok(());
    }
    let cause = format!("`{routing}` needs {needed} lanes here, and packets can take {usable}");
    let (key, more) = match needed <= switch.lanes {
        true => ("lanes.sl_to_lane", format!("let it reach {needed} lanes")),
        false => ("switch.lanes", format!("use --lanes {needed}")),
    };
    Err(SettingError::new(key, cause, format!("{more}, or --routing updown, which needs one")))
}
