//! Figures against a setting, such as strength or the value of a key.

use plotters::style::RGBColor;

use super::Plot;
use super::axis::Axis;
use super::sketch::{Pen, RIGHT, Sketch};
use crate::stats::Estimate;
use crate::unit::Unit;

const HEIGHT: i32 = 190;

/// Series of estimates over the same settings, which are evenly spaced whatever they are.
pub(crate) struct Lines {
    /// The name of the setting.
    pub across: String,
    pub settings: Vec<String>,
    /// A name, a colour and an estimate for each setting.
    pub series: Vec<(String, RGBColor, Vec<Option<Estimate>>)>,
    pub unit: Unit,
}

impl Plot for Lines {
    fn draw(&self, sketch: &mut Sketch) {
        sketch.legend(self.series.iter().map(|(name, color, _)| (name.as_str(), *color)));
        let floor = sketch.y + HEIGHT;
        let estimates = self.series.iter().flat_map(|(.., estimates)| estimates.iter().flatten());
        let axis = Axis::holding(estimates.flat_map(|at| [at.low, at.high]), self.unit, (floor, sketch.y));
        let left = axis.rule_across(sketch);

        let settings = self.settings.len() as i32;
        let centre = |setting: i32| left + (RIGHT - left) * (2 * setting + 1) / (2 * settings);
        let slot = (RIGHT - left) / settings;
        // Side by side, in the order of the legend, so that intervals do not hide each other.
        let spacing = (slot / (2 * self.series.len() as i32)).min(9);
        for (index, (_, color, estimates)) in (0..).zip(&self.series) {
            let shift = spacing * (2 * index + 1 - self.series.len() as i32) / 2;
            let mut last = None;
            for (x, estimate) in
                (0..).zip(estimates).filter_map(|(at, estimate)| Some((centre(at) + shift, (*estimate)?)))
            {
                let point = (x, axis.place(estimate.value));
                if let Some(last) = last.replace(point) {
                    sketch.line(last, point, *color, 1);
                }
                sketch.line((x, axis.place(estimate.low)), (x, axis.place(estimate.high)), *color, 2);
                sketch.dot(point, 4, *color);
            }
        }

        let every = (settings as usize).div_ceil(8);
        let labels = (0..).zip(&self.settings).step_by(every);
        let heights =
            labels.map(|(at, label)| sketch.block(label, (centre(at), floor + 6), slot * every as i32 - 4, Pen::TICK));
        sketch.y = floor + 8 + heights.max().unwrap_or(0);
        sketch.paragraph(&self.across, Pen::TICK);
    }
}
