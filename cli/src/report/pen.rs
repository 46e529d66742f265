//! How a series is drawn: its colour, and for print in grey its marker and dashes too.

use std::f64::consts::TAU;

use anyhow::Result;
use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::canvas::{Canvas, PT, Spot};

/// Series that one plot can tell apart.
pub const PENS: usize = MARKERS.len();
/// How far a marker reaches from its middle.
pub const REACH: i32 = 3 * PT;

const THICK: u32 = 9;
const THIN: u32 = 5;

/// From the palettes of Okabe and Ito and of Tol, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x22, 0x22, 0x22),
];

/// The length of a dash and of the gap after it.
const DASHES: [Option<(i32, i32)>; 4] = [None, Some((50, 18)), Some((10, 14)), Some((24, 16))];

/// Corners, the first one's degrees from the top, and the radii of even and odd ones in `REACH`es.
const MARKERS: [(u32, f64, [f64; 2]); 15] = [
    (16, 0.0, [0.68; 2]),    // circle
    (4, 45.0, [0.85; 2]),    // square
    (3, 0.0, [0.95; 2]),     // triangle, up
    (4, 0.0, [0.92; 2]),     // diamond
    (3, 180.0, [0.95; 2]),   // triangle, down
    (10, 0.0, [1.05, 0.48]), // star
    (3, 270.0, [0.95; 2]),   // triangle, left
    (8, 45.0, [1.1, 0.42]),  // cross
    (3, 90.0, [0.95; 2]),    // triangle, right
    (8, 0.0, [1.1, 0.42]),   // plus
    (5, 0.0, [0.8; 2]),      // pentagon
    (6, 0.0, [1.15, 0.33]),  // three spikes, up
    (4, 0.0, [1.1, 0.5]),    // tall lozenge
    (12, 0.0, [1.0, 0.5]),   // six spikes
    (4, 90.0, [1.1, 0.5]),   // wide lozenge
];

/// The pen of the series with this place in its plot.
#[derive(Clone, Copy)]
pub struct Pen(pub usize);

impl Pen {
    pub fn colour(self) -> RGBColor {
        COLOURS[self.0 % COLOURS.len()]
    }

    /// Its colour, dark enough for text.
    pub fn ink(self) -> RGBColor {
        let RGBColor(red, green, blue) = self.colour();
        RGBColor(red / 3 * 2, green / 3 * 2, blue / 3 * 2)
    }

    pub fn thin(self) -> ShapeStyle {
        self.colour().stroke_width(THIN)
    }

    pub fn curve(self, canvas: &Canvas, spots: Vec<Spot>) -> Result<()> {
        let style = self.colour().stroke_width(THICK);
        match DASHES[self.0 % DASHES.len()] {
            Some((dash, gap)) => {
                Ok(canvas.0.draw(&DashedPathElement::new(spots, dash, gap, style))?)
            }
            None => canvas.line(spots, style),
        }
    }

    /// A hairline, which only leads the eye.
    pub fn trace(self, canvas: &Canvas, spots: Vec<Spot>) -> Result<()> {
        canvas.line(spots, self.colour().mix(0.45).stroke_width(THIN - 1))
    }

    pub fn marker(self, canvas: &Canvas, (x, y): Spot, solid: bool) -> Result<()> {
        let (corners, degrees, radii) = MARKERS[self.0];
        let corner = |(index, radius): (u32, &f64)| {
            let angle = degrees.to_radians() + TAU * f64::from(index) / f64::from(corners);
            let offset = |share: f64| (share * radius * f64::from(REACH)).round() as i32;
            (x + offset(angle.sin()), y - offset(angle.cos()))
        };
        let outline = (0..corners).zip(radii.iter().cycle()).map(corner).collect_vec();
        canvas.0.draw(&Polygon::new(outline.clone(), if solid { self.colour() } else { WHITE }))?;
        // Going round to the second corner again joins the first.
        if solid { Ok(()) } else { canvas.line([&outline, &outline[..2]].concat(), self.thin()) }
    }
}

/// An interval's line, with a cap at each end.
pub fn whisker(canvas: &Canvas, ends: [Spot; 2], style: ShapeStyle) -> Result<()> {
    if ends[0] == ends[1] {
        return Ok(());
    }
    let cap = 3 * PT / 2;
    let (across, down) = if ends[0].0 == ends[1].0 { (cap, 0) } else { (0, cap) };
    let [from, to] = ends.map(|(x, y)| [(x - across, y - down), (x + across, y + down), (x, y)]);
    canvas.line([from[0], from[1], from[2], to[2], to[0], to[1]], style)
}
