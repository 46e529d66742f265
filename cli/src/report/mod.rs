//! The HTML report of a sweep: one file, which needs no network.

mod bars;
mod curves;
mod series;
mod style;

use anyhow::Result;
use crosslane_spec::scenario::Model;
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::results::Results;
use series::{Measure, Panel};

pub fn html(results: &Results) -> Result<String> {
    let panels = series::panels(results);
    let against_load = results.swept.contains(&series::LOAD);
    let measures = [Measure::Latency { unit: time_unit(results) }, Measure::Throughput];
    let draw = |panel: &Panel| {
        let plot = if against_load { curves::draw } else { bars::draw };
        let plots = measures.map(|measure| {
            let svg = Value::from_safe_string(plot(&panel.series, measure)?);
            anyhow::Ok(context! { title => measure.title(), svg })
        });
        let plots: Vec<_> = plots.into_iter().try_collect()?;
        anyhow::Ok(context! { pattern => panel.pattern, plots })
    };
    let legend = panels[0].series.iter().enumerate().map(|(index, series)| {
        context! { name => series.name, colour => style::css_colour(index) }
    });

    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // The name's extension turns escaping on.
    let template = templates.template_from_named_str("report.html", include_str!("report.html"))?;
    Ok(template.render(context! {
        version => crate::VERSION,
        against_load,
        legend => legend.collect_vec(),
        panels => panels.iter().map(draw).collect::<Result<Vec<_>>>()?,
        summary => results.summary(),
        setup => setup(results),
        scenario => toml::to_string(&results.scenario())?,
    })?)
}

fn time_unit(results: &Results) -> &'static str {
    match results.points.iter().map(|point| point.scenario.run.model).all_equal_value() {
        Ok(Model::Switch) => "cycles",
        Ok(Model::Slots) => "slots",
        Err(_) => "cycles or slots",
    }
}

/// The fixed settings that a reader needs first.
fn setup(results: &Results) -> Vec<String> {
    let first = &results.points[0];
    let mut keys = vec!["run.model", "switch.ports", "switch.queues", "switch.arbiter"];
    if results.points.iter().any(|point| point.scenario.run.model == Model::Switch) {
        keys.extend(["switch.lanes", "switch.width", "switch.mtu", "traffic.packet"]);
    }
    keys.extend([series::LOAD, "run.cycles"]);
    keys.retain(|key| !results.swept.contains(key));
    keys.iter().map(|key| series::labelled(first, key)).collect()
}
