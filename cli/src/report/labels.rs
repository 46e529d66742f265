//! Places for the labels of a scatter plot, clear of its points and of each other.

use std::f64::consts::TAU;

use itertools::iproduct;

use super::canvas::{FONT_SIZE, PT, Spot};
use super::pen::REACH;

const DIRECTIONS: i32 = 24;
/// How many distances from its point a label tries, and the step between them.
const RINGS: i32 = 40;
const STEP: i32 = 4 * PT;
/// How many steps further a label goes to avoid a line or a doubt.
const BLEMISH: i32 = 8;

/// A rectangle, by its middle and its reach across and down.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub middle: Spot,
    pub reach: Spot,
}

impl Patch {
    pub fn between((left, top): Spot, (right, bottom): Spot) -> Self {
        let reach = ((right - left) / 2, (bottom - top) / 2);
        Self { middle: (left + reach.0, top + reach.1), reach }
    }

    fn around(middle: Spot, reach: i32) -> Self {
        Self { middle, reach: (reach, reach) }
    }

    fn halo(self) -> Self {
        Self { reach: (self.reach.0 + STEP, self.reach.1 + STEP), ..self }
    }

    fn distance(self, other: Self) -> Spot {
        ((self.middle.0 - other.middle.0).abs(), (self.middle.1 - other.middle.1).abs())
    }

    fn overlaps(self, other: Self) -> bool {
        let (across, down) = self.distance(other);
        across < self.reach.0 + other.reach.0 && down < self.reach.1 + other.reach.1
    }

    fn holds(self, other: Self) -> bool {
        let (across, down) = self.distance(other);
        across + other.reach.0 <= self.reach.0 && down + other.reach.1 <= self.reach.1
    }

    /// Its nearest spot to another.
    fn nearest(self, (x, y): Spot) -> Spot {
        let Self { middle, reach } = self;
        let within = |value: i32, middle, reach| value.clamp(middle - reach, middle + reach);
        (within(x, middle.0, reach.0), within(y, middle.1, reach.1))
    }
}

pub struct Label {
    pub patch: Patch,
    /// Where a line from the point should end, if it is not plain whose label this is.
    pub leader: Option<Spot>,
}

/// A label for each point, of the width beside it: in the `frame`, and off the `lines` if it can.
pub fn place(points: &[(Spot, i32)], frame: Patch, mut lines: Vec<Patch>) -> Vec<Label> {
    let markers: Vec<_> = points.iter().map(|&(spot, _)| Patch::around(spot, REACH)).collect();
    let mut taken = markers.clone();
    let label = |(index, &(spot, width)): (usize, &(Spot, i32))| {
        let others = |taken: &[Patch], patch: Patch| {
            let met = taken.iter().enumerate().filter(|(_, other)| other.overlaps(patch));
            met.filter(|&(other, _)| other != index).count() as i32
        };
        let cost = |&(ring, patch): &(i32, Patch)| {
            let dots = || trail(spot, patch.nearest(spot));
            let strikes =
                dots().map(|dot| others(&taken, dot) - others(&markers, dot)).sum::<i32>();
            let grazes = dots().any(|dot| others(&markers, dot) > 0);
            let on_line = lines.iter().any(|line| line.overlaps(patch));
            // A label beside another's point could be taken for that one's.
            let misleads = ring > 0 && others(&markers, patch.halo()) > 0;
            let blemishes =
                2 * strikes + [grazes, on_line, misleads].map(i32::from).iter().sum::<i32>();
            let bother = ring + BLEMISH * blemishes;
            (!frame.holds(patch), others(&taken, patch), bother)
        };
        let (ring, patch) = candidates(spot, width).min_by_key(cost).expect("there are places");
        let leader = (ring > 0 || others(&markers, patch.halo()) > 0).then(|| patch.nearest(spot));
        taken.push(patch);
        lines.extend(leader.into_iter().flat_map(|end| trail(spot, end)));
        Label { patch, leader }
    };
    points.iter().enumerate().map(label).collect()
}

/// Each place with its ring, from the nearest out; within a ring, straight beside the point first.
fn candidates((x, y): Spot, width: i32) -> impl Iterator<Item = (i32, Patch)> {
    let reach = (width / 2 + PT / 2, FONT_SIZE / 2 + PT / 2);
    let mut directions: Vec<_> = (0..DIRECTIONS).collect();
    directions.sort_by_key(|direction| {
        (2 * direction % DIRECTIONS != 0, 4 * direction % DIRECTIONS != 0)
    });
    iproduct!(0..RINGS, directions).map(move |(ring, direction)| {
        let (sin, cos) = (TAU * f64::from(direction) / f64::from(DIRECTIONS)).sin_cos();
        let offset = |share: f64, reach: i32| {
            let to_edge = (2.0 * share).clamp(-1.0, 1.0) * f64::from(reach + REACH + PT / 2);
            (to_edge + share * f64::from(ring * STEP)).round() as i32
        };
        (ring, Patch { middle: (x + offset(cos, reach.0), y + offset(sin, reach.1)), reach })
    })
}

/// Dots along a leader, past its own marker.
fn trail(from: Spot, to: Spot) -> impl Iterator<Item = Patch> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let dots = across.abs().max(down.abs()) / REACH;
    (2..=dots).map(move |dot| {
        Patch::around((from.0 + across * dot / dots, from.1 + down * dot / dots), PT / 2)
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn fifteen_labels_of_a_cluster_in_a_corner_stay_apart_and_inside() {
        let frame = Patch::between((0, 0), (210 * PT, 160 * PT));
        let points = (0..15).map(|index| ((5 * PT + index * 7, 5 * PT + index % 3), 45 * PT));
        let labels = place(&points.collect_vec(), frame, vec![]);
        assert!(labels.iter().all(|label| frame.holds(label.patch) && label.leader.is_some()));
        assert!(labels.iter().tuple_combinations().all(|(a, b)| !a.patch.overlaps(b.patch)));
    }
}
