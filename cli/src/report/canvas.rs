//! The sheet that a plot is drawn on, and its type.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Units in a point. Plotters has only whole coordinates, so they are made small.
pub const PT: i32 = 10;
/// A column of a two-column paper: 3.5 inches.
pub const WIDTH: i32 = 252 * PT;
pub const MARGIN: i32 = 3 * PT;
/// From one line of text to the next.
pub const LINE: i32 = 10 * PT;
/// Room above a frame for its heading.
pub const HEAD: i32 = 14 * PT;
pub const FONT_SIZE: i32 = 15 * PT / 2;

pub const INK: RGBColor = RGBColor(0x1A, 0x1A, 0x1A);
pub const FAINT_INK: RGBColor = RGBColor(0x59, 0x59, 0x59);
pub const GRID: RGBColor = RGBColor(0xE4, 0xE4, 0xE4);

/// A place on the sheet, from its top left corner.
pub type Spot = (i32, i32);

pub struct Canvas<'a>(pub DrawingArea<SVGBackend<'a>, Shift>);

/// The SVG of what `paint` draws.
pub fn svg(height: i32, paint: impl FnOnce(&Canvas) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let backend = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
        let canvas = Canvas(backend.into_drawing_area());
        canvas.0.fill(&WHITE)?;
        paint(&canvas)?;
        canvas.0.present()?;
    }
    let size = |width, height, unit| format!(r#"width="{width}{unit}" height="{height}{unit}""#);
    Ok(svg.replacen(&size(WIDTH, height, ""), &size(WIDTH / PT, height / PT, "pt"), 1))
}

impl Canvas<'_> {
    /// Writes a line of text that is centred on `at` from top to bottom.
    pub fn text(&self, text: &str, at: Spot, side: HPos, ink: RGBColor) -> Result<()> {
        let style = font().color(&ink).pos(Pos::new(side, VPos::Center));
        Ok(self.0.draw_text(text, &style, at)?)
    }

    /// Writes a heading above the corner of a frame that is `room` wide.
    pub fn heading(&self, text: &str, (left, top): Spot, room: i32) -> Result<()> {
        let style = font().style(FontStyle::Bold).color(&INK);
        let style = style.pos(Pos::new(HPos::Left, VPos::Center));
        Ok(self.0.draw_text(&fit(text, room * 9 / 10), &style, (left, top - HEAD / 2))?)
    }

    pub fn line(&self, spots: impl Into<Vec<Spot>>, style: ShapeStyle) -> Result<()> {
        Ok(self.0.draw(&PathElement::new(spots, style))?)
    }

    pub fn fill(&self, corners: [Spot; 2], colour: impl Color) -> Result<()> {
        Ok(self.0.draw(&Rectangle::new(corners, colour.filled()))?)
    }
}

pub fn font() -> FontDesc<'static> {
    // Plotters takes a size to be the height of a line, 1.24 ems.
    ("Helvetica, Arial, sans-serif", f64::from(FONT_SIZE) * 1.24).into_font()
}

/// A little more than `text` takes. The reader's machine has the font, so it cannot be measured.
pub fn width(text: &str) -> i32 {
    let hundredths_of_an_em = |letter| match letter {
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | ',' | '-' | '.' | '/' | ':' | ';' => 34,
        'm' | 'w' | 'A'..='Z' | '%' | '&' | '@' => 85,
        '!'..='~' | '±' => 58,
        _ => 100,
    };
    text.chars().map(hundredths_of_an_em).sum::<i32>() * FONT_SIZE / 100
}

/// `text` without what XML cannot hold, and cut to the room. A path says most at its end.
pub fn fit(text: &str, room: i32) -> String {
    let text = text.replace(char::is_control, " ");
    if width(&text) <= room {
        return text;
    }
    let mut endings = text.char_indices().map(|(start, _)| format!("…{}", &text[start..]));
    endings.find(|ending| width(ending) <= room).unwrap_or_default()
}
