//! A mesh or a torus: two dimensions across the page, and the others aslant within each cell.

use super::{Point, Shape, WIDTH};

const WIDEST_CELL: f64 = 120.0;
const HEIGHT: f64 = 760.0;

pub fn place(sides: &[usize]) -> (Vec<Point>, Shape) {
    let (columns, rows) = (sides[0], sides.get(1).copied().unwrap_or(1));
    let planes: usize = sides.iter().skip(2).product();
    let widest = if planes > 1 { 2.0 * WIDEST_CELL } else { WIDEST_CELL };
    let (across, down) = (WIDTH / columns as f64, HEIGHT / rows as f64);
    let cell = Point(across.min(widest), down.min(widest));
    let point = |switch: usize| {
        let slant = 0.72 * (switch / (columns * rows)) as f64 / planes as f64;
        let (column, row) = ((switch % columns) as f64, (switch / columns % rows) as f64);
        Point(cell.0 * (column + slant), cell.1 * (row - slant))
    };
    ((0..columns * rows * planes).map(point).collect(), Shape::Grid(sides.into()))
}

/// The dimension in which two neighbours differ, and by how much.
pub fn step(sides: &[usize], from: usize, to: usize) -> (usize, usize) {
    let (mut dimension, mut apart) = (0, from.abs_diff(to));
    while apart >= sides[dimension] {
        apart /= sides[dimension];
        dimension += 1;
    }
    (dimension, apart)
}
