//! A circle of groups, each a small circle of its own. A ring has groups of one.

use std::f64::consts::{PI, TAU};

use super::{Point, Shape};

pub fn place(switches: usize, group: usize) -> (Vec<Point>, Shape) {
    let groups = switches / group;
    let half_gap = radius(groups) * (PI / groups as f64).sin();
    let reach = if group == 1 { 0.0 } else { 0.6 * half_gap };
    let point = |switch: usize| {
        let centre = centre(groups, switch / group);
        let turn = ((switch % group) as f64 + 0.5) / group as f64;
        centre + Point::polar(reach, centre.angle() + turn * TAU)
    };
    ((0..switches).map(point).collect(), Shape::Circle(group))
}

/// Of a group, clockwise from the top.
pub fn centre(groups: usize, group: usize) -> Point {
    Point::polar(radius(groups), (group as f64 / groups as f64 - 0.25) * TAU)
}

fn radius(groups: usize) -> f64 {
    (32.0 * groups as f64).clamp(150.0, 400.0)
}
