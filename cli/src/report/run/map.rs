//! A drawing of the fabric, as the shapes that the page writes out.
//!
//! A link is two halves, and each has the colour of the direction that leaves its end. Links that
//! join the same two switches lie on each other, so the highest of them is shown.

use std::collections::BTreeMap;

use crosslane_fabric::{Peer, Topology};
use crosslane_sim::random::Rng;
use itertools::{Itertools, chain};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::Serialize;

use super::super::canvas::{self, FONT_SIZE};
use super::links::{Direction, Gauge, percent};
use super::places::{Places, Point, Shape, WIDTH};

/// Of more links than this, the highest are drawn, and a random sample of the rest.
const MOST_LINKS: usize = 2400;
const HIGHEST_LINKS: usize = 400;
/// Beyond these, the halves of links, and switches, say nothing when pointed at.
const MOST_LINK_TIPS: usize = 1000;
const MOST_SWITCH_TIPS: usize = 1024;
/// The steps of a colour scale, above the one for 0.
const STEPS: usize = 10;
const SCALE_TOPS: [f64; 6] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
const MARGIN: f64 = 30.0;
const LABEL_SIZE: f64 = 11.0;
const STOP_LABEL_ROOM: f64 = 110.0;
/// Hosts are named only around a lone switch, and only so many.
const MOST_HOST_LABELS: usize = 18;
const LEAST_LABEL_ROOM: f64 = 44.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Switch(usize),
    Host(usize),
}

/// The value of each half of a link, by its own end and the far one.
type Halves = BTreeMap<(Node, Node), f64>;

#[derive(Serialize)]
pub struct Map {
    view: String,
    stroke: f64,
    /// Lowest first, so that the highest lie on top.
    lines: Vec<Shaded>,
    /// Switches, and hosts.
    boxes: Vec<Shaded>,
    dots: Vec<Shaded>,
    /// The links of a path that stands out.
    arrows: Vec<String>,
    labels: Vec<Label>,
    /// The edges of the colour scale's steps, if it has one.
    scale: Vec<String>,
    has_every_link: bool,
}

/// An SVG path, its step on the colour scale, and what it says when pointed at.
#[derive(Serialize)]
struct Shaded {
    path: String,
    step: usize,
    tip: Option<String>,
}

#[derive(Serialize)]
struct Label {
    x: i32,
    y: i32,
    text: String,
    bold: bool,
}

pub struct Cartographer<'a> {
    pub topology: &'a Topology,
    pub places: &'a Places,
    pub directions: &'a [Direction],
}

impl Cartographer<'_> {
    /// Coloured by what `gauge` reads.
    pub fn gauged(&self, gauge: Gauge) -> Map {
        let mut halves = Halves::new();
        for &Direction { from, to, used } in self.directions {
            let value = halves.entry((from.into(), to.into())).or_default();
            *value = value.max(gauge(used));
        }
        let highest = halves.values().copied().fold(0.0, f64::max);
        let top = SCALE_TOPS.into_iter().find(|&top| highest <= top).unwrap_or(1.0);
        let edge = |step| format!("{}%", (100.0 * top * step as f64 / STEPS as f64) as f32);
        Map { scale: (0..=STEPS).map(edge).collect(), ..self.draw(&halves, Some(top)) }
    }

    /// In grey, but for the links of a path, each from its sender to its receiver.
    /// The switches that are its `stops` are numbered.
    pub fn traced(&self, path: &[[Peer; 2]], stops: impl Iterator<Item = usize>) -> Map {
        let plain = |link: &Direction| ((link.from.into(), link.to.into()), 0.0);
        let mut map = self.draw(&self.directions.iter().map(plain).collect(), None);
        for [from, to] in path.iter().map(|ends| ends.map(Node::from)) {
            let Some(([start, out], [end, back])) = self.half(from, to).zip(self.half(to, from))
            else {
                continue;
            };
            map.arrows.extend([line([start, out]), barbs(start, out), line([back, end])]);
        }
        let visits = stops.zip(1..).into_group_map().into_iter().sorted();
        let marked = visits.map(|(switch, numbers): (_, Vec<usize>)| {
            let label = self.label(switch, self.places.room.max(STOP_LABEL_ROOM));
            Label {
                text: format!("{}: {}", numbers.iter().join(", "), label.text),
                bold: true,
                ..label
            }
        });
        let marked = marked.collect_vec();
        map.labels.retain(|label| !marked.iter().any(|bold| bold.overlaps(label)));
        map.labels.extend(marked);
        map
    }

    fn draw(&self, halves: &Halves, top: Option<f64>) -> Map {
        let places = self.places;
        let step = |value: f64| {
            top.map_or(0, |top| ((value / top * STEPS as f64).ceil() as usize).min(STEPS))
        };
        let tip = |name: String, value| match top {
            Some(_) => format!("{name}: {}", percent(value)),
            None => name,
        };
        let drawable =
            halves.iter().filter(|&(&(from, to), _)| from < to && self.half(from, to).is_some());
        let links =
            drawable.map(|(&(from, to), &value)| (value.max(halves[&(to, from)]), from, to));
        let all = links.collect_vec();
        let shown = thinned(&all);
        let has_tips = top.is_some() && 2 * shown.len() <= MOST_LINK_TIPS;
        let both_ways = shown.iter().flat_map(|&(_, one, other)| [(one, other), (other, one)]);
        let lines = both_ways.filter_map(|(from, to)| {
            let value = halves[&(from, to)];
            let name = || format!("{} → {}", self.name(from), self.name(to));
            let tip = has_tips.then(|| tip(name(), value));
            Some(Shaded { path: line(self.half(from, to)?), step: step(value), tip })
        });

        let highest = halves.iter().map(|(&(from, _), &value)| (from, value)).into_grouping_map();
        let highest = highest.max_by(|_, a, b| a.total_cmp(b));
        let shaded = |node: Node, path, has_tip: bool| {
            let value = highest.get(&node).copied().unwrap_or_default();
            Shaded {
                path,
                step: step(value),
                tip: has_tip.then(|| tip(self.name(node).into(), value)),
            }
        };
        let Point(across, down) = self.switch_reach();
        let boxes = (0..).zip(&places.switches).map(|(switch, &Point(x, y))| {
            let (left, top, width) = (x - across, y - down, 2.0 * across);
            let path = format!("M{left:.1} {top:.1}h{width:.1}v{:.1}h-{width:.1}z", 2.0 * down);
            shaded(Node::Switch(switch), path, places.switches.len() <= MOST_SWITCH_TIPS)
        });
        let dots = (0..)
            .zip(&places.hosts)
            .map(|(host, &point)| shaded(Node::Host(host), line([point; 2]), true));
        let named = (0..places.switches.len()).filter(|_| places.room >= LEAST_LABEL_ROOM);
        let labels = named.map(|switch| self.label(switch, 0.96 * places.room));
        let is_roomy = places.switches.len() == 1 && places.hosts.len() <= MOST_HOST_LABELS;
        let named = places.hosts.iter().zip(&self.topology.hosts).filter(|_| is_roomy);
        let labels = labels.chain(named.map(|(&point, host)| {
            Label::below(point + Point(0.0, 4.0), &host.name, STOP_LABEL_ROOM / 2.0)
        }));
        Map {
            view: self.view(),
            stroke: (44.0 / (shown.len() as f64).sqrt()).clamp(0.6, 4.0),
            lines: merged(lines),
            boxes: merged(boxes),
            dots: dots.collect(),
            arrows: Vec::new(),
            labels: labels.collect(),
            scale: Vec::new(),
            has_every_link: shown.len() == all.len(),
        }
    }

    /// From `from` to where it meets the other half, if both ends are drawn.
    fn half(&self, from: Node, to: Node) -> Option<[Point; 2]> {
        let point = |node| match node {
            Node::Switch(switch) => Some(self.places.switches[switch]),
            Node::Host(host) => self.places.hosts.get(host).copied(),
        };
        let start = point(from)?;
        Some(match (from, to) {
            (Node::Switch(from), Node::Switch(to)) => [start, self.places.midway(from, to)],
            _ => [start, (start + point(to)?) * 0.5],
        })
    }

    fn name(&self, node: Node) -> &str {
        match node {
            Node::Switch(switch) => &self.topology.switches[switch].name,
            Node::Host(host) => &self.topology.hosts[host].name,
        }
    }

    /// From a switch's middle to its corner. Those of a crowded row make a strip.
    fn switch_reach(&self) -> Point {
        let side = (0.22 * self.places.room).clamp(1.5, 8.0);
        match self.places.shape {
            Shape::Levels(_) => Point((0.5 * self.places.room).min(side.max(3.0)), 8.0),
            _ => Point(side, side),
        }
    }

    fn label(&self, switch: usize, room: f64) -> Label {
        let foot = self.places.switches[switch] + Point(0.0, self.switch_reach().1);
        Label::below(foot, self.name(Node::Switch(switch)), room)
    }

    /// As wide as the page whatever it holds, so that type is of one size.
    fn view(&self) -> String {
        let places = self.places;
        let turns =
            self.directions.iter().filter_map(|link| self.half(link.from.into(), link.to.into()));
        let points = chain![places.switches.iter().copied(), turns.flatten()];
        let [corner, opposite] = Point::bounds(points);
        let Point(width, height) = opposite - corner + Point(2.0, 2.0) * MARGIN;
        let width = width.max(WIDTH + 2.0 * MARGIN);
        let (left, top) = ((corner.0 + opposite.0 - width) / 2.0, corner.1 - MARGIN);
        format!("{left:.0} {top:.0} {width:.0} {height:.0}")
    }
}

impl Label {
    /// Centred below a point, and cut to the `room`.
    fn below(Point(x, y): Point, text: &str, room: f64) -> Self {
        let text = canvas::fit(text, (room * f64::from(FONT_SIZE) / LABEL_SIZE) as i32);
        Self { x: x as i32, y: (y + LABEL_SIZE + 2.0) as i32, text, bold: false }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let widths = canvas::width(&self.text) + canvas::width(&other.text);
        let reach = 0.6 * f64::from(widths) * LABEL_SIZE / f64::from(FONT_SIZE);
        f64::from(self.x - other.x).abs() < reach && f64::from(self.y - other.y).abs() < LABEL_SIZE
    }
}

impl From<Peer> for Node {
    fn from(peer: Peer) -> Self {
        match peer {
            Peer::Switch(end) => Self::Switch(end.switch),
            Peer::Host(host) => Self::Host(host),
        }
    }
}

/// At most [`MOST_LINKS`] of them, by their values and ends.
fn thinned(links: &[(f64, Node, Node)]) -> Vec<(f64, Node, Node)> {
    // At random, since a stride would pick the same ports of every switch.
    let (mut links, mut rng) = (links.to_vec(), Rng::seed_from_u64(0));
    links.shuffle(&mut rng);
    links.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let Some(rest) = links.get_mut(HIGHEST_LINKS..) {
        rest.shuffle(&mut rng);
    }
    links.truncate(MOST_LINKS);
    links
}

/// In order of their steps, with those that say nothing joined into one path for each.
fn merged(shapes: impl Iterator<Item = Shaded>) -> Vec<Shaded> {
    let join = |mut first: Shaded, second: Shaded| {
        if first.step != second.step || first.tip.is_some() || second.tip.is_some() {
            return Err((first, second));
        }
        first.path += &second.path;
        Ok(first)
    };
    shapes.sorted_by_key(|shape| shape.step).coalesce(join).collect()
}

/// The head of an arrow that points from `tail` to `tip`.
fn barbs(tail: Point, tip: Point) -> String {
    let barb = |turn: f64| line([tip, tip + Point::polar(9.0, (tail - tip).angle() + turn)]);
    barb(0.5) + &barb(-0.5)
}

fn line([Point(x1, y1), Point(x2, y2)]: [Point; 2]) -> String {
    format!("M{x1:.1} {y1:.1} {x2:.1} {y2:.1}")
}
