//! Any graph, so that distances on the page follow those in the fabric.
//!
//! This is stress minimisation by gradient descent: each pair of switches in turn is moved towards
//! its distance, by steps that shrink from round to round.

use std::f64::consts::PI;

use crosslane_sim::random::Rng;
use itertools::{Itertools, chain};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::{Neighbours, Point, Shape, WIDTH, distances};

/// In a larger fabric, a switch keeps its distance only from its neighbours and from so many others.
const MOST_PIVOTS: usize = 128;
const ROUNDS: i32 = 30;
const LAST_STEP: f64 = 0.05;

pub fn place(neighbours: &Neighbours) -> (Vec<Point>, Shape) {
    let mut pairs = pairs(neighbours);
    let golden_angle = PI * (3.0 - 5f64.sqrt());
    let spiral = |switch| Point::polar((switch as f64).sqrt(), switch as f64 * golden_angle);
    let mut points = (0..neighbours.len()).map(spiral).collect_vec();
    let first_step = pairs.iter().map(|&(.., distance)| distance).fold(1.0, f64::max).powi(2);
    let (shrink, mut rng) =
        ((LAST_STEP / first_step).powf(f64::from(ROUNDS).recip()), Rng::seed_from_u64(0));
    for step in (0..=ROUNDS).map(|round| first_step * shrink.powi(round)) {
        pairs.shuffle(&mut rng);
        for &(one, other, distance) in &pairs {
            let span = points[other] - points[one];
            let excess = 1.0 - distance / span.length().max(f64::EPSILON);
            let pull = span * (excess * (step / distance.powi(2)).min(1.0) / 2.0);
            (points[one], points[other]) = (points[one] + pull, points[other] - pull);
        }
    }
    (stretched(points), Shape::Free)
}

/// Two switches, and how far apart they should be. Parts with no link between them lie side by side.
fn pairs(neighbours: &Neighbours) -> Vec<(usize, usize, f64)> {
    let pivots = (0..neighbours.len()).step_by(neighbours.len().div_ceil(MOST_PIVOTS));
    let far = pivots.flat_map(|pivot| {
        let distances = distances(neighbours, &[pivot]);
        let beyond = distances.iter().flatten().max().map_or(2, |most| most + 2);
        let distances = distances.into_iter().map(move |distance| distance.unwrap_or(beyond));
        let others = distances.enumerate().filter(|&(_, distance)| distance > 1);
        others.map(move |(other, distance)| (pivot, other, distance as f64))
    });
    let near =
        (0..).zip(neighbours).flat_map(|(from, all)| all.iter().map(move |&to| (from, to, 1.0)));
    chain(far, near).collect()
}

/// To fill as much of the page as so many points need.
fn stretched(points: Vec<Point>) -> Vec<Point> {
    let [corner, opposite] = Point::bounds(points.iter().copied());
    let Point(width, height) = opposite - corner;
    let wanted = (190.0 * (points.len() as f64).sqrt()).min(WIDTH);
    let scale = |wanted: f64, extent: f64| wanted / extent.max(1.0);
    let (across, down) = (scale(wanted, width), scale(0.75 * wanted, height));
    points.into_iter().map(|Point(x, y)| Point(x * across, y * down)).collect()
}
