//! The page of `sim --report`: the fabric, drawn with what one run did to it.

mod links;
mod map;
mod places;
mod timeline;

use anyhow::Result;
use crosslane_fabric::{Channel, End, Peer, Topology};
use crosslane_sim::survey::Survey;
use crosslane_sim::{Deadlock, Report};
use crosslane_spec::scenario::Scenario;
use crosslane_spec::{Lane, Port};
use itertools::{Itertools, chain};
use minijinja::{Value, context};

use super::pen::Pen;
use crate::deadlock;
use crate::follow::Journey;
use links::{STALLED, UTILISATION};
use map::Cartographer;
use places::Places;

const TEMPLATE: &str = include_str!("page.html");
/// Switches that lie closer than this are drawn without outlines, which would hide their colours.
const LEAST_ROOM: f64 = 16.0;

/// Whether a file that starts with these bytes is such a page.
pub fn is_ours(head: &[u8]) -> bool {
    TEMPLATE.lines().next().is_some_and(|first| head.starts_with(first.as_bytes()))
}

pub struct Page<'a> {
    pub scenario: &'a Scenario,
    pub topology: &'a Topology,
    pub report: &'a Report,
    pub survey: &'a Survey,
    pub journey: Option<&'a Journey>,
    /// The run's figures in words, each with its name.
    pub facts: &'a [(&'a str, String)],
}

impl Page<'_> {
    pub fn html(&self) -> Result<String> {
        let &Self { scenario, topology, report, survey, journey, facts } = self;
        let places = &Places::new(topology, &scenario.fabric.topology);
        let directions = &links::directions(topology, survey);
        let maps = Cartographer { topology, places, directions };
        let plot = |measure, least_top, pen| {
            timeline::draw(&survey.timeline, scenario.warmup(), measure, least_top, Pen(pen))
                .map(Value::from_safe_string)
        };
        let context = context! {
            topology => scenario.fabric.topology.to_string(),
            facts,
            status => report.status,
            is_measured => report.cycles > 0,
            few_switches => places.room >= LEAST_ROOM,
            deadlock => report.deadlock.as_ref().map(|found| waiting_lanes(&maps, found)),
            followed => journey.map(|journey| followed(&maps, journey)),
            utilisation => maps.gauged(UTILISATION),
            stalls => maps.gauged(STALLED),
            kinds => links::kinds(places, directions),
            busiest => links::ranking(topology, directions, UTILISATION),
            most_stalled => links::ranking(topology, directions, STALLED),
            throughput => plot(("accepted (share of line rate)", |part| part.accepted), 0.01, 0)?,
            stalling => plot(("share of links stalled", |part| part.stalled), 0.01, 1)?,
            scenario => scenario.to_toml(),
        };
        super::render(TEMPLATE, context)
    }
}

fn waiting_lanes(maps: &Cartographer, found: &Deadlock) -> Value {
    let topology = maps.topology;
    let mut starts = 0..topology.switches.len();
    let ends = starts.find_map(|start| walk(topology, start, &found.lanes)).unwrap_or_default();
    let path = ends.iter().filter_map(|&end| leaving(topology, end)).collect_vec();
    context! {
        caption => deadlock::CAPTION,
        map => maps.traced(&path, ends.iter().map(|end| end.switch)),
        table => deadlock::table(found),
    }
}

/// The ports of a chain of lanes, if it starts at this switch. Names alone may fit several.
fn walk(topology: &Topology, mut switch: usize, lanes: &[Channel]) -> Option<Vec<End>> {
    let step = |channel: &Channel| {
        let end = End { switch, port: Port(channel.port) };
        let Peer::Switch(next) = topology.link(end)?.peer else { return None };
        switch = next.switch;
        (topology.channel(end, Lane(channel.lane)) == *channel).then_some(end)
    };
    lanes.iter().map(step).collect()
}

fn followed(maps: &Cartographer, journey: &Journey) -> Value {
    let (topology, hops) = (maps.topology, &journey.hops);
    let first = hops.first().and_then(|hop| leaving(topology, hop.arrival.end));
    let rest = hops.iter().filter_map(|hop| leaving(topology, hop.departure?.end));
    let path = chain(first.map(|[switch, host]| [host, switch]), rest).collect_vec();
    context! {
        headline => journey.headline(),
        map => maps.traced(&path, hops.iter().map(|hop| hop.arrival.end.switch)),
        table => journey.table(),
    }
}

/// The two ends of the link at a port, from that one.
fn leaving(topology: &Topology, end: End) -> Option<[Peer; 2]> {
    Some([Peer::Switch(end), topology.link(end)?.peer])
}
