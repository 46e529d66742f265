//! Each direction of each link, with its use, and the tables that rank and group them.

use crosslane_fabric::{End, Peer, Topology};
use crosslane_sim::survey::{LinkUse, Survey};
use itertools::{Itertools, chain};

use super::places::Places;
use crate::output::Summary;

/// The rows of a ranking.
const RANKED: usize = 12;

/// One direction of a link.
#[derive(Clone, Copy)]
pub struct Direction {
    pub from: Peer,
    pub to: Peer,
    pub used: LinkUse,
}

/// One of the two things that are measured of it.
pub type Gauge = fn(LinkUse) -> f64;
pub const UTILISATION: Gauge = |used| used.utilisation;
pub const STALLED: Gauge = |used| used.stalled;

pub fn directions(topology: &Topology, survey: &Survey) -> Vec<Direction> {
    let both = topology.links().flat_map(|(end @ End { switch, port }, link)| {
        let (here, there) = (Peer::Switch(end), link.peer);
        let out = Direction { from: here, to: there, used: survey.outputs[switch][port.index()] };
        let back = match there {
            Peer::Host(host) => Some(Direction { from: there, to: here, used: survey.hosts[host] }),
            Peer::Switch(_) => None,
        };
        chain([out], back)
    });
    both.collect()
}

/// The highest by `gauge`, of those above 0.
pub fn ranking(topology: &Topology, directions: &[Direction], gauge: Gauge) -> Summary {
    let row = |&Direction { from, to, used }: &Direction| {
        let port = match from {
            Peer::Switch(end) => end.port.0.to_string(),
            Peer::Host(_) => String::new(),
        };
        let [from, to] = [from, to].map(|peer| topology.name_of(peer).to_string());
        vec![from, port, to, percent(used.utilisation), percent(used.stalled)]
    };
    let used = directions.iter().filter(|direction| gauge(direction.used) > 0.0);
    let ranked = used.sorted_by(|a, b| gauge(b.used).total_cmp(&gauge(a.used)));
    Summary {
        headings: vec!["from", "port", "to", "utilisation", "stalled"],
        rows: ranked.take(RANKED).map(row).collect(),
        first_figure: 3,
    }
}

pub fn kinds(places: &Places, directions: &[Direction]) -> Summary {
    let kind = |direction: &&Direction| match (direction.from, direction.to) {
        (Peer::Host(_), _) => (0, "from hosts".into()),
        (Peer::Switch(from), Peer::Switch(to)) => (1, places.kind(from.switch, to.switch)),
        (_, Peer::Host(_)) => (2, "to hosts".into()),
    };
    let row = |((_, kind), alike): ((u8, String), Vec<&Direction>)| {
        let figures = [UTILISATION, STALLED].into_iter().flat_map(|gauge| {
            let values = alike.iter().map(|direction| gauge(direction.used));
            [values.clone().sum::<f64>() / alike.len() as f64, values.fold(0.0, f64::max)]
        });
        chain([kind, alike.len().to_string()], figures.map(percent)).collect()
    };
    let groups = directions.iter().into_group_map_by(kind).into_iter();
    Summary {
        headings: vec!["links", "count", "mean utilisation", "highest", "mean stalled", "highest"],
        rows: groups.sorted_by(|a, b| a.0.cmp(&b.0)).map(row).collect(),
        first_figure: 1,
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
