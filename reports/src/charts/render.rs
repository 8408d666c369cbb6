//! From a sketch to SVG and PNG, with a font that is compiled in.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};

use super::sketch::{Pen, Point, Shape, Sketch, WIDTH};

/// A PNG has this many pixels to each of the sketch's, so that it is sharp on dense screens.
const ZOOM: i32 = 2;

pub(super) fn svg(sketch: &Sketch) -> String {
    let mut svg = String::new();
    draw(sketch, SVGBackend::with_string(&mut svg, size(sketch, 1)).into_drawing_area(), 1)
        .expect("drawing into a string cannot fail");
    svg
}

pub(super) fn png(sketch: &Sketch) -> Vec<u8> {
    #[cfg(not(target_arch = "wasm32"))]
    register_fonts();
    let (width, height) = size(sketch, ZOOM);
    let mut pixels = vec![0; 3 * width as usize * height as usize];
    draw(sketch, BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), ZOOM)
        .expect("the buffer has the picture's size");

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    (encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)))
        .expect("encoding into memory cannot fail");
    file
}

/// Measured in `DejaVu`, which is as wide as any font that a browser will pick for the SVG.
pub(super) fn text_width(text: &str, pen: Pen) -> i32 {
    /// Regular and bold, by code point, in thousandths of the size.
    static WIDTHS: [&[u16]; 2] = include!(concat!(env!("OUT_DIR"), "/widths.rs"));
    let width = |letter| WIDTHS[usize::from(pen.bold)].get(letter as usize).map_or(1000, |&width| i64::from(width));
    (text.chars().map(width).sum::<i64>() * i64::from(pen.size) / 1000) as i32
}

fn size(sketch: &Sketch, zoom: i32) -> (u32, u32) {
    ((WIDTH * zoom) as u32, (sketch.height() * zoom) as u32)
}

/// Plotters has no fonts of its own in a browser.
#[cfg(not(target_arch = "wasm32"))]
fn register_fonts() {
    for (style, bytes) in [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())] {
        assert!(plotters::style::register_font("sans-serif", style, bytes).is_ok(), "the compiled-in font is valid");
    }
}

fn font(pen: Pen, zoom: i32) -> FontDesc<'static> {
    let style = if pen.bold { FontStyle::Bold } else { FontStyle::Normal };
    FontDesc::new(FontFamily::SansSerif, f64::from(pen.size * zoom), style)
}

fn draw<B: DrawingBackend>(
    sketch: &Sketch,
    area: DrawingArea<B, Shift>,
    zoom: i32,
) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
    let place = |(x, y): Point| (x * zoom, y * zoom);
    area.fill(&WHITE)?;
    for shape in &sketch.shapes {
        match *shape {
            Shape::Box { corners, color } => area.draw(&Rectangle::new(corners.map(place), color.filled())),
            Shape::Line { ends, color, width } => {
                area.draw(&PathElement::new(ends.map(place), color.stroke_width((width * zoom) as u32)))
            }
            Shape::Dot { centre, radius, color } => {
                area.draw(&Circle::new(place(centre), radius * zoom, color.filled()))
            }
            Shape::Text { ref text, at, pen } => {
                let style = font(pen, zoom).color(&pen.color).pos(Pos::new(pen.anchor, VPos::Center));
                // Plotters sets text an eighth too high in a bitmap, which is the only picture that is zoomed.
                area.draw_text(text, &style, place((at.0, at.1 + (zoom - 1) * pen.size / 8)))
            }
        }?;
    }
    area.present()
}
