//! Where each switch and host is drawn, in a way that suits the topology.

mod circle;
mod grid;
mod levels;
mod stress;

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

use crosslane_fabric::{Peer, Topology};
use crosslane_spec::scenario::TopologyChoice;
use itertools::Itertools;

/// Of the drawing, in pixels, without its margins.
pub const WIDTH: f64 = 960.0;
/// More hosts than this are not drawn.
const MOST_HOSTS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

pub struct Places {
    pub switches: Vec<Point>,
    /// Empty if there are too many to draw.
    pub hosts: Vec<Point>,
    /// The distance between switches that lie close together.
    pub room: f64,
    pub shape: Shape,
}

pub enum Shape {
    /// Rows from the leaves up, with each switch's level.
    Levels(Vec<usize>),
    /// With these sides.
    Grid(Vec<usize>),
    /// A circle of groups of this size.
    Circle(usize),
    /// Near in the drawing as far as they are near in the fabric.
    Free,
}

/// By switch: the other switches that it has a link to.
type Neighbours = Vec<Vec<usize>>;

impl Places {
    pub fn new(topology: &Topology, choice: &TopologyChoice) -> Self {
        let (count, neighbours) = (topology.switches.len(), neighbours(topology));
        let (switches, shape) = match (choice, choice.sides()) {
            (&TopologyChoice::Dragonfly { group, .. }, _) => circle::place(count, group),
            (TopologyChoice::Ring(_) | TopologyChoice::Torus(_), Some([_])) => {
                circle::place(count, 1)
            }
            (_, Some(sides)) => grid::place(sides),
            _ => levels::place(topology, &neighbours).unwrap_or_else(|| stress::place(&neighbours)),
        };
        let mut places = Self { room: room(&switches), switches, hosts: Vec::new(), shape };
        if topology.hosts.len() <= MOST_HOSTS {
            places.add_hosts(topology);
        }
        places
    }

    fn add_hosts(&mut self, topology: &Topology) {
        self.hosts = vec![Point::default(); topology.hosts.len()];
        let by_switch =
            (0..self.hosts.len()).into_group_map_by(|&at| topology.hosts[at].end.switch);
        let middle = self.switches.iter().fold(Point::default(), |sum, &point| sum + point)
            * (self.switches.len() as f64).recip();
        for (switch, hosts) in by_switch {
            let (home, count) = (self.switches[switch], hosts.len() as f64);
            for (rank, host) in hosts.into_iter().enumerate() {
                let aside = (rank as f64 + 0.5) / count - 0.5;
                let fan = |centre: Point| {
                    let spread = (count * 0.5).min(1.2 * PI);
                    Point::polar(
                        (0.4 * self.room).min(48.0),
                        (home - centre).angle() + aside * spread,
                    )
                };
                let offset = match self.shape {
                    _ if self.switches.len() == 1 => Point::polar(170.0, (aside + 0.25) * TAU),
                    Shape::Levels(_) => Point(0.9 * self.room * aside, 64.0),
                    Shape::Grid(_) => Point(-1.0, -1.0) * (0.3 * self.room).min(26.0),
                    Shape::Circle(group) if group > 1 => {
                        fan(circle::centre(self.switches.len() / group, switch / group))
                    }
                    Shape::Circle(_) | Shape::Free => fan(middle),
                };
                self.hosts[host] = home + offset;
            }
        }
    }

    /// Where the half of a link that `from` sends on ends.
    pub fn midway(&self, from: usize, to: usize) -> Point {
        let (start, span) = (self.switches[from], self.switches[to] - self.switches[from]);
        match &self.shape {
            // A link that closes a row leaves by the edge, so as not to hide the row.
            Shape::Grid(sides) => match grid::step(sides, from, to) {
                (_, 1) => start + span * 0.5,
                (_, steps) => start - span * (0.42 / steps as f64),
            },
            Shape::Levels(levels) if levels[from] == levels[to] => {
                start + span * 0.5 + Point(0.0, -30.0)
            }
            _ => start + span * 0.5,
        }
    }

    /// What the links that are like this one are called.
    pub fn kind(&self, from: usize, to: usize) -> String {
        match &self.shape {
            Shape::Levels(levels) => {
                format!("level {} to level {}", levels[from] + 1, levels[to] + 1)
            }
            Shape::Grid(sides) => format!("along dimension {}", grid::step(sides, from, to).0 + 1),
            &Shape::Circle(group @ 2..) if from / group == to / group => "within a group".into(),
            Shape::Circle(2..) => "between groups".into(),
            Shape::Circle(_) | Shape::Free => "between switches".into(),
        }
    }
}

fn neighbours(topology: &Topology) -> Neighbours {
    let of_switch = |(index, switch): (usize, &crosslane_fabric::Switch)| {
        let peers = switch.links.iter().flatten().filter_map(|link| match link.peer {
            Peer::Switch(end) if end.switch != index => Some(end.switch),
            _ => None,
        });
        peers.sorted().dedup().collect()
    };
    topology.switches.iter().enumerate().map(of_switch).collect()
}

/// By switch: the fewest links to any of the `roots`, if there is a way.
fn distances(neighbours: &Neighbours, roots: &[usize]) -> Vec<Option<usize>> {
    let mut distances = vec![None; neighbours.len()];
    let mut queue: VecDeque<_> = roots.iter().map(|&root| (root, 0)).collect();
    roots.iter().for_each(|&root| distances[root] = Some(0));
    while let Some((switch, distance)) = queue.pop_front() {
        for &next in &neighbours[switch] {
            if distances[next].is_none() {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// The lower quartile, over a sample of the points, of the distance to the nearest other.
fn room(points: &[Point]) -> f64 {
    let nearest = |(index, &point): (usize, &Point)| {
        let others = points.iter().enumerate().filter(|&(other, _)| other != index);
        others.map(|(_, &other)| (other - point).length()).fold(WIDTH / 2.0, f64::min)
    };
    let sample = points.iter().enumerate().step_by(points.len().div_ceil(256));
    let gaps = sample.map(nearest).sorted_by(f64::total_cmp).collect_vec();
    gaps[gaps.len() / 4]
}

impl Point {
    pub fn polar(length: f64, angle: f64) -> Self {
        Self(angle.cos(), angle.sin()) * length
    }

    fn length(self) -> f64 {
        self.0.hypot(self.1)
    }

    pub fn angle(self) -> f64 {
        self.1.atan2(self.0)
    }

    /// The top left and bottom right corners of the box that holds the points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> [Self; 2] {
        let boxes = points.into_iter().map(|point| [point; 2]);
        let both = |[a, b]: [Self; 2], [c, d]: [Self; 2]| {
            [Self(a.0.min(c.0), a.1.min(c.1)), Self(b.0.max(d.0), b.1.max(d.1))]
        };
        boxes.reduce(both).unwrap_or_default()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
