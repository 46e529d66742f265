//! What a verdict rests on: which of the routes were given, and what was assumed for the rest.

use crosslane_fabric::Fabric;
use crosslane_fabric::files::Dump;
use crosslane_spec::scenario::{Routing, Scenario};
use serde::Serialize;

const ONE_LEVEL: &str = "none given: assumed SL 0 on every path";

#[derive(Serialize)]
pub struct Basis {
    routing: Option<Routing>,
    tables: String,
    path_sl: String,
    sl2vl: String,
}

impl Basis {
    pub fn of(fabric: &Fabric, scenario: &Scenario) -> Self {
        if let Some(routing) = fabric.routing {
            let tables = match scenario.fabric.routing {
                Routing::Auto => format!("none given: assumed the default routing here, {routing}"),
                _ => format!("computed by the routing {routing}"),
            };
            let own = || "the routing's own".into();
            return Self { routing: Some(routing), tables, path_sl: own(), sl2vl: own() };
        }
        let read = |dump: Dump, otherwise: &str| match &dump.files(scenario)[..] {
            [] => otherwise.into(),
            [file] => format!("read from {file}"),
            [file, other] => format!("read from {file} and {other}"),
            [file, more @ ..] => format!("read from {file} and {} more files", more.len()),
        };
        let lanes = match scenario.switch.lane_rules.sl_to_lane {
            Some(_) => "none given: assumed lanes.sl_to_lane in every switch",
            None => "none given: assumed SL n on lane n",
        };
        Self {
            routing: None,
            tables: read(Dump::Tables, ""),
            path_sl: read(Dump::PathSl, ONE_LEVEL),
            sl2vl: read(Dump::Sl2vl, lanes),
        }
    }

    pub fn lacks_levels(&self) -> bool {
        self.path_sl == ONE_LEVEL
    }

    pub fn rows(&self) -> [(&'static str, String); 3] {
        [("tables", &self.tables), ("path SLs", &self.path_sl), ("SL to lane", &self.sl2vl)]
            .map(|(name, text)| (name, text.clone()))
    }
}
