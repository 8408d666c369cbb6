//! Charts with one row for each thing compared. A label has a line to itself, so names may be long and many.

use plotters::style::RGBColor;

use super::axis::Axis;
use super::sketch::{FAINT, INK, LEFT, Pen, RIGHT, Sketch, WASH};
use super::{NEUTRAL, PALETTE, Plot};
use crate::stats::Estimate;
use crate::unit::Unit;

/// Estimates on a common scale, each as a dot on its interval.
pub(crate) struct Intervals {
    pub rows: Vec<Interval>,
    pub unit: Unit,
    /// A value to mark in every row.
    pub reference: Option<f64>,
}

pub(crate) struct Interval {
    pub label: String,
    pub estimate: Estimate,
    /// Whether it is only there to be compared with.
    pub muted: bool,
}

impl Plot for Intervals {
    fn draw(&self, sketch: &mut Sketch) {
        const TRACK: i32 = 16;
        let ends = self.rows.iter().flat_map(|row| [row.estimate.low, row.estimate.high]);
        let axis = Axis::holding(ends.chain(self.reference), self.unit, (LEFT + 12, RIGHT - 12));
        let ticks = axis.ticks();
        for row in &self.rows {
            let figure = self.unit.full(row.estimate);
            sketch.paragraph(&row.label, Pen::LABEL);
            if Pen::LABEL.width(&row.label) + Pen::NOTE.width(&figure) + 10 > RIGHT - LEFT {
                sketch.advance(Pen::LABEL.line_height());
            }
            sketch.text(figure, (RIGHT, sketch.y - Pen::LABEL.line_height() / 2), Pen::NOTE.right());

            let (top, middle, bottom) = (sketch.y, sketch.y + TRACK / 2, sketch.y + TRACK);
            sketch.fill((LEFT, top), (RIGHT, bottom), WASH);
            ticks.iter().for_each(|&(x, _)| sketch.line((x, top), (x, bottom), FAINT, 1));
            if let Some(x) = self.reference.map(|reference| axis.place(reference)) {
                sketch.line((x, top), (x, bottom), INK, 1);
            }
            let color = if row.muted { NEUTRAL } else { PALETTE[0] };
            sketch.line((axis.place(row.estimate.low), middle), (axis.place(row.estimate.high), middle), color, 3);
            sketch.dot((axis.place(row.estimate.value), middle), 5, color);
            sketch.advance(TRACK + 6);
        }
        for (x, label) in ticks {
            sketch.text(label, (x, sketch.y + 6), Pen::TICK);
        }
        sketch.advance(12);
    }
}

/// Several figures of the same things, one below the other, each with its title and its own scale.
pub(crate) struct Panels(pub Vec<(&'static str, Intervals)>);

impl Plot for Panels {
    fn draw(&self, sketch: &mut Sketch) {
        for (title, intervals) in &self.0 {
            sketch.paragraph(title, Pen { bold: true, ..Pen::LABEL });
            intervals.draw(sketch);
            sketch.advance(8);
        }
    }
}

/// Wholes divided into the same parts.
pub(crate) struct Stacks {
    pub parts: Vec<(String, RGBColor)>,
    /// A label, and a count for each part.
    pub rows: Vec<(String, Vec<u64>)>,
}

impl Plot for Stacks {
    fn draw(&self, sketch: &mut Sketch) {
        const BAR: i32 = 20;
        sketch.legend(self.parts.iter().map(|(name, color)| (name.as_str(), *color)));
        for (label, counts) in &self.rows {
            sketch.paragraph(label, Pen::LABEL);
            let total = counts.iter().sum::<u64>() as f64;
            let place = |count: u64| LEFT + (f64::from(RIGHT - LEFT) * count as f64 / total).round() as i32;
            let mut before = 0;
            for (&count, &(_, color)) in counts.iter().zip(&self.parts).filter(|(count, _)| **count > 0) {
                let (left, right) = (place(before), place(before + count));
                // A gap parts neighbours for readers who cannot tell their colours apart.
                sketch.fill((left, sketch.y), ((right - 1).max(left + 1), sketch.y + BAR), color);
                let (share, pen) = (format!("{:.0}%", 100.0 * count as f64 / total), Pen::on(color));
                if pen.width(&share) + 4 < right - left {
                    sketch.text(share, (left.midpoint(right), sketch.y + BAR / 2), pen);
                }
                before += count;
            }
            sketch.advance(BAR + 6);
        }
    }
}
