//! A linear scale from figures to pixels.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::sketch::{FAINT, LEFT, Pen, RIGHT, Sketch};
use crate::unit::Unit;

pub(super) struct Axis {
    /// In the unit that is shown, so that ticks fall on round numbers there.
    range: RangedCoordf64,
    pixels: (i32, i32),
    unit: Unit,
}

impl Axis {
    /// An axis that holds all of `values` that are finite, with a little room around them.
    pub fn holding(values: impl IntoIterator<Item = f64>, unit: Unit, pixels: (i32, i32)) -> Self {
        let shown = values.into_iter().filter(|value| value.is_finite()).map(|value| value * unit.factor);
        let (low, high) =
            shown.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let room = if high > low { 0.06 * (high - low) } else { 1.0 };
        // A scale of things that cannot be negative does not go below zero.
        let start = if low >= 0.0 { (low - room).max(0.0) } else { low - room };
        Self { range: (start..high + room).into(), pixels, unit }
    }

    /// Where `value` falls. An infinite one falls on the edge.
    pub fn place(&self, value: f64) -> i32 {
        let range = self.range.range();
        self.range.map(&(value * self.unit.factor).clamp(range.start, range.end), self.pixels)
    }

    /// The places and labels of a few round numbers.
    pub fn ticks(&self) -> Vec<(i32, String)> {
        let points = self.range.key_points(7);
        let is_whole = |point: &f64, decimals: usize| {
            let scaled = point * 10f64.powi(decimals as i32);
            (scaled - scaled.round()).abs() < 1e-6
        };
        let decimals = (0..6).find(|&decimals| points.iter().all(|point| is_whole(point, decimals))).unwrap_or(6);
        let label = |point: f64| format!("{:.decimals$}{}", point + 0.0, self.unit.suffix).replace('-', "−");
        points.iter().map(|&point| (self.range.map(&point, self.pixels), label(point))).collect()
    }

    /// Labels an upright axis and rules its lines across the chart. Returns where the plot may begin.
    pub fn rule_across(&self, sketch: &mut Sketch) -> i32 {
        let ticks = self.ticks();
        let left = LEFT + ticks.iter().map(|(_, label)| Pen::TICK.width(label)).max().unwrap_or(0) + 6;
        for (y, label) in ticks {
            sketch.line((left, y), (RIGHT, y), FAINT, 1);
            sketch.text(label, (left - 6, y), Pen::TICK.right());
        }
        left
    }
}
