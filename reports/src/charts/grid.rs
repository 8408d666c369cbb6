//! A heat map, of a board or of two keys.

use plotters::style::RGBColor;

use super::sketch::{LEFT, Pen, RIGHT, Sketch, WASH};
use super::{NEUTRAL, PALETTE, Plot};

/// Cells shaded by their values, from the lightest to the darkest.
pub(crate) struct Grid {
    /// What the columns are, if that needs saying.
    pub across: String,
    pub columns: Vec<String>,
    /// From the top.
    pub rows: Vec<String>,
    /// By row: a value and how to write it, where there is one.
    pub cells: Vec<Vec<Option<(f64, String)>>>,
    /// The row and the column of each cell that is crossed out unless it has a value.
    pub crossed: Vec<(usize, usize)>,
}

impl Plot for Grid {
    fn draw(&self, sketch: &mut Sketch) {
        const MOST_LABEL: i32 = 130;
        let label_width = self.rows.iter().map(|label| Pen::TICK.width(label)).max().unwrap_or(0).min(MOST_LABEL);
        let left = LEFT + label_width + 8;
        let width = ((RIGHT - left) / self.columns.len() as i32).max(1);
        let height = width.clamp(20, 48);
        // The cells of the widest boards need smaller figures.
        let pen = |color| if width < 42 { Pen { size: 14, ..Pen::on(color) } } else { Pen::on(color) };

        let values = || self.cells.iter().flatten().flatten().map(|cell| cell.0);
        let (least, most) = (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max));
        for (row, (label, cells)) in self.rows.iter().zip(&self.cells).enumerate() {
            let middle = sketch.y + height / 2;
            for line in Pen::TICK.wrap(label, label_width, 1) {
                sketch.text(line, (left - 8, middle), Pen::TICK.right());
            }
            for (column, (x, cell)) in (left..).step_by(width as usize).zip(cells).enumerate() {
                let depth = |value| if most > least { (value - least) / (most - least) } else { 1.0 };
                let color = cell.as_ref().map_or(WASH, |cell| shade(depth(cell.0)));
                sketch.fill((x, sketch.y), (x + width - 1, sketch.y + height - 1), color);
                if let Some((_, text)) = cell.as_ref().filter(|cell| pen(color).width(&cell.1) < width) {
                    sketch.text(text, (x + width / 2, middle), pen(color));
                } else if cell.is_none() && self.crossed.contains(&(row, column)) {
                    let (top, bottom) = (sketch.y + 4, sketch.y + height - 5);
                    sketch.line((x + 4, top), (x + width - 5, bottom), NEUTRAL, 2);
                    sketch.line((x + 4, bottom), (x + width - 5, top), NEUTRAL, 2);
                }
            }
            sketch.advance(height);
        }

        let every = self.columns.len().div_ceil(12);
        let labels = (left + width / 2..).step_by(width as usize).zip(&self.columns).step_by(every);
        let top = sketch.y + 2;
        let heights = labels.map(|(x, label)| sketch.block(label, (x, top), width * every as i32 - 2, Pen::TICK));
        sketch.y = top + heights.max().unwrap_or(0);
        sketch.paragraph(&self.across, Pen::TICK);
    }
}

/// One hue from light to dark, which needs no colour vision.
fn shade(depth: f64) -> RGBColor {
    let (RGBColor(r0, g0, b0), RGBColor(r1, g1, b1)) = (RGBColor(214, 234, 248), PALETTE[0]);
    let mix = |light: u8, dark: u8| (f64::from(light) + depth * (f64::from(dark) - f64::from(light))) as u8;
    RGBColor(mix(r0, r1), mix(g0, g1), mix(b0, b1))
}
