//! Pages that need no network: that of a sweep, with each of its plots as a file, and that of a run.

mod axis;
mod band;
mod bars;
mod canvas;
pub mod claims;
mod curves;
mod labels;
mod layout;
mod legend;
mod measure;
mod pen;
pub mod run;
mod scatter;
mod sections;

use anyhow::Result;
use crosslane_spec::scenario::Model;
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::results::{LOAD, Results, Row};
use sections::{Section, sections};

const PAGE: &str = "report.html";
/// The folder of the plots, within the output folder.
pub const PLOTS: &str = "plots";

/// The names of the report's files, which do not depend on the figures.
pub fn names(results: &Results) -> Vec<String> {
    let plots = sections(results).into_iter().flat_map(|section| section.plots);
    [PAGE.into()].into_iter().chain(plots.map(|plot| plot.file)).collect()
}

/// The name and the text of each file.
pub fn files(results: &Results) -> Result<Vec<(String, String)>> {
    let (mut files, mut shown) = (Vec::new(), Vec::new());
    for Section { name, plots, left_out } in sections(results) {
        let mut figures = Vec::new();
        for plot in plots {
            let svg = plot.svg()?;
            figures
                .push(context! { file => plot.file, svg => Value::from_safe_string(svg.clone()) });
            files.push((plot.file, svg));
        }
        shown.push(context! { name, figures, left_out });
    }
    files.insert(0, (PAGE.into(), page(results, shown)?));
    Ok(files)
}

fn page(results: &Results, sections: Vec<Value>) -> Result<String> {
    let designs = &results.capacity.rows;
    let no_hardware = designs.iter().filter_map(|row| {
        Some(format!("{} ({})", row.scenario.switch.arbiter, row.text("no_hardware")?))
    });
    render(
        include_str!("report.html"),
        context! {
            setup => setup(results),
            one_seed => designs.iter().all(|row| row.scenario.run.seeds == 1),
            sustained => results.extras.sustained,
            synth => results.extras.synth,
            built => designs.iter().map(built).unique().join(" or the "),
            no_hardware => no_hardware.unique().collect_vec(),
            failures => results.failures(),
            deadlocks => results.deadlocks(),
            sections,
            capacity => results.capacity.summary(),
            points => results.points.summary(),
            scenario => toml::to_string(&results.scenario())?,
        },
    )
}

/// Fills in a page's template, which also has the `version` and the `style` of every page.
fn render(template: &str, context: Value) -> Result<String> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_global("version", crate::VERSION);
    templates.add_global("style", Value::from_safe_string(include_str!("style.css").into()));
    // The name's extension turns escaping on.
    Ok(templates.render_named_str(PAGE, template, context)?)
}

/// What was synthesized for a row.
fn built(row: &Row) -> &'static str {
    row.scenario.verilog.top.about().name
}

/// The fixed settings that a reader needs first.
fn setup(results: &Results) -> Vec<String> {
    let points = &results.points;
    let mut keys = vec!["run.model", "switch.ports", "switch.queues", "switch.arbiter"];
    if points.rows.iter().any(|row| !row.scenario.fabric.is_one_switch()) {
        keys.splice(..2, ["fabric.topology", "fabric.routing"]);
    }
    if points.rows.iter().any(|row| row.scenario.run.model == Model::Switch) {
        keys.extend(["switch.lanes", "switch.width", "switch.mtu", "traffic.packet"]);
    } else if results.extras.synth {
        keys.push("switch.lanes");
    }
    keys.extend(["traffic.pattern", LOAD, "run.cycles", "run.warmup", "run.seeds"]);
    keys.retain(|key| !points.keys.contains(key));
    keys.iter().map(|key| points.rows[0].labelled(key)).collect()
}
