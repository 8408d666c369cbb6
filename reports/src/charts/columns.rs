//! A histogram.

use super::axis::Axis;
use super::sketch::{Pen, RIGHT, Sketch};
use super::{PALETTE, Plot};
use crate::unit::Unit;

const HEIGHT: i32 = 150;

/// Counts in bins of equal width from zero, drawn as shares of their total.
pub(crate) struct Columns<'a> {
    pub counts: &'a [u64],
    pub bin_width: u64,
    /// What the bins measure.
    pub across: &'a str,
}

impl Plot for Columns<'_> {
    fn draw(&self, sketch: &mut Sketch) {
        let total = self.counts.iter().sum::<u64>().max(1) as f64;
        let shares = || self.counts.iter().map(|&count| count as f64 / total);
        let floor = sketch.y + HEIGHT;
        let axis = Axis::holding(shares().chain([0.0]), Unit::PERCENT, (floor, sketch.y));
        let left = axis.rule_across(sketch);

        let bins = self.counts.len().max(8);
        let edge = |bin: usize| left + (RIGHT - left) * bin as i32 / bins as i32;
        for (bin, share) in shares().enumerate().filter(|&(_, share)| share > 0.0) {
            sketch.fill((edge(bin), axis.place(share).min(floor - 1)), (edge(bin + 1) - 2, floor), PALETTE[0]);
        }
        for bin in (0..bins).step_by(bins.div_ceil(11)) {
            sketch.text((bin as u64 * self.bin_width).to_string(), (edge(bin), floor + 13), Pen::TICK);
        }
        sketch.y = floor + 24;
        sketch.paragraph(self.across, Pen::TICK);
    }
}
