//! A fat tree in rows, from its leaves up. The levels are found from the wiring alone.

use std::cmp::Reverse;

use crosslane_fabric::Topology;
use itertools::Itertools;

use super::{Neighbours, Point, Shape, WIDTH, distances};

const HEIGHT: f64 = 440.0;
const TALLEST_STOREY: f64 = 240.0;
const WIDEST_PITCH: f64 = 200.0;
/// A fabric in which more than one link in this many stays within its level is not a tree.
const LINKS_PER_STRAY: usize = 10;

pub fn place(topology: &Topology, neighbours: &Neighbours) -> Option<(Vec<Point>, Shape)> {
    let levels = levels(topology, neighbours)?;
    let top = levels.iter().copied().max().filter(|&top| top > 0)?;
    let storey = (HEIGHT / top as f64).min(TALLEST_STOREY);
    let mut points = vec![Point::default(); levels.len()];
    for level in 0..=top {
        let mut row = levels.iter().positions(|&other| other == level).collect_vec();
        let beside = |switch: usize, level| {
            neighbours[switch].iter().copied().filter(|&other| levels[other] == level).collect_vec()
        };
        if level == 0 {
            // The leaves of a pod have the same parents.
            row.sort_by_cached_key(|&leaf| {
                let name = &topology.switches[leaf].name;
                (beside(leaf, 1).first().copied(), name.len(), name)
            });
        } else if level < top {
            row.sort_by_cached_key(|&switch| {
                beside(switch, level - 1).iter().map(|&child| points[child].0 as i64).min()
            });
        }
        let pitch = (WIDTH / row.len() as f64).min(WIDEST_PITCH);
        for (rank, &switch) in row.iter().enumerate() {
            let across = rank as f64 - (row.len() - 1) as f64 / 2.0;
            points[switch] = Point(pitch * across, -storey * level as f64);
        }
    }
    Some((points, Shape::Levels(levels)))
}

/// Each switch's distance from the leaves. Real spines have a few hosts, so a switch is no leaf if
/// it is wired to one with more than twice as many.
fn levels(topology: &Topology, neighbours: &Neighbours) -> Option<Vec<usize>> {
    let hosts = topology.hosts.iter().map(|host| host.end.switch).counts();
    let mut leaves: Vec<usize> = Vec::new();
    for (&switch, &count) in hosts.iter().sorted_by_key(|&(switch, count)| (Reverse(count), switch))
    {
        let outranks = |other: &usize| {
            hosts.get(other).is_some_and(|&theirs| theirs > 2 * count) && leaves.contains(other)
        };
        if !neighbours[switch].iter().any(outranks) {
            leaves.push(switch);
        }
    }
    let levels = distances(neighbours, &leaves).into_iter().map(Option::unwrap_or_default);
    let levels = levels.collect_vec();
    let links =
        || (0..).zip(neighbours).flat_map(|(from, all)| all.iter().map(move |&to| [from, to]));
    let strays = links().filter(|&[from, to]| levels[from] == levels[to]).count();
    (strays * LINKS_PER_STRAY <= links().count()).then_some(levels)
}
