//! Drawing: labelled figures in, pictures out. Nothing here knows what the figures mean.
//!
//! A chart is first laid out as a [`Sketch`], whose height follows from its rows and the length of its labels.
//! Plotters then draws that one sketch as SVG and as PNG.

mod axis;
mod columns;
mod grid;
mod lines;
mod render;
mod rows;
mod sketch;

use plotters::style::RGBColor;

pub(crate) use columns::Columns;
pub(crate) use grid::Grid;
pub(crate) use lines::Lines;
pub(crate) use rows::{Interval, Intervals, Panels, Stacks};
use sketch::{Pen, Sketch};

/// The palette of Okabe and Ito, which stays distinct under each kind of colour blindness.
pub(crate) const PALETTE: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(240, 228, 66),
    RGBColor(40, 40, 40),
];
/// For the baseline, and whatever else is only there to be compared with.
pub(crate) const NEUTRAL: RGBColor = RGBColor(105, 112, 120);

/// A picture that explains itself, so that it can be posted without the page.
pub(crate) struct Chart {
    /// The stem of its files: lower-case letters, digits and hyphens only.
    pub name: String,
    pub title: String,
    sketch: Sketch,
}

/// What goes under a chart's title.
pub(crate) trait Plot {
    fn draw(&self, sketch: &mut Sketch);
}

impl Chart {
    pub fn new(name: &str, title: &str, note: &str, plot: &dyn Plot) -> Self {
        let mut sketch = Sketch::new();
        sketch.paragraph(title, Pen::TITLE);
        sketch.paragraph(note, Pen::NOTE);
        sketch.advance(10);
        plot.draw(&mut sketch);
        Self { name: slug(name), title: title.into(), sketch }
    }

    pub fn svg(&self) -> String {
        render::svg(&self.sketch)
    }

    pub fn png(&self) -> Vec<u8> {
        render::png(&self.sketch)
    }
}

/// A name from a rule file must not become a path.
pub(crate) fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(64);
    slug
}
