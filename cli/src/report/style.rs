//! What all plots share: their canvas, colours and type.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

pub const WIDTH: u32 = 560;
pub const GRID: RGBColor = RGBColor(0xE6, 0xE8, 0xEB);
pub const AXIS: RGBColor = RGBColor(0x9A, 0xA1, 0xA9);
const INK: RGBColor = RGBColor(0x33, 0x39, 0x40);

/// The first six are from Okabe and Ito's palette, which colour-blind readers can tell apart.
const PALETTE: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x33, 0x33, 0x33),
    RGBColor(0x7B, 0x4F, 0xC9),
];

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// The SVG of what `paint` draws.
pub fn svg(height: u32, paint: impl FnOnce(&Canvas) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        paint(&canvas)?;
        canvas.present()?;
    }
    Ok(svg)
}

pub fn text() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

/// The colour of a series. Past the palette, steps of the golden ratio keep hues far apart.
pub fn colour(series: usize) -> RGBColor {
    PALETTE.get(series).copied().unwrap_or_else(|| {
        let (red, green, blue) = HSLColor((series as f64 * 0.618).fract(), 0.6, 0.42).rgb();
        RGBColor(red, green, blue)
    })
}

pub fn css_colour(series: usize) -> String {
    let RGBColor(red, green, blue) = colour(series);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// An axis label without the noise of binary fractions.
pub fn tick(value: &f64) -> String {
    (*value as f32).to_string()
}
