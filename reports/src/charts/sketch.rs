//! Shapes on a page that grows downward, and the fitting of text to a width.

use plotters::style::text_anchor::HPos;
use plotters::style::{RGBColor, WHITE};

use super::{NEUTRAL, render};

/// Narrow enough that the text stays legible when a phone scales it down.
pub(super) const WIDTH: i32 = 420;
pub(super) const LEFT: i32 = 14;
pub(super) const RIGHT: i32 = WIDTH - LEFT;

pub(super) const INK: RGBColor = RGBColor(28, 32, 38);
pub(super) const WASH: RGBColor = RGBColor(245, 246, 248);
pub(super) const FAINT: RGBColor = RGBColor(226, 229, 233);

/// Text that needs more lines loses its middle.
const MOST_LINES: usize = 4;

pub(super) type Point = (i32, i32);

/// A style of text.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: i32,
    pub bold: bool,
    pub color: RGBColor,
    pub anchor: HPos,
}

impl Pen {
    pub const LABEL: Self = Self { size: 19, bold: false, color: INK, anchor: HPos::Left };
    pub const TITLE: Self = Self { size: 21, bold: true, ..Self::LABEL };
    pub const NOTE: Self = Self { size: 17, color: NEUTRAL, ..Self::LABEL };
    pub const TICK: Self = Self { anchor: HPos::Center, ..Self::NOTE };

    /// For a number in the middle of a patch of colour.
    pub fn on(RGBColor(red, green, blue): RGBColor) -> Self {
        let is_dark = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1250;
        Self { color: if is_dark { WHITE } else { INK }, ..Self::TICK }
    }

    pub fn right(self) -> Self {
        Self { anchor: HPos::Right, ..self }
    }

    pub fn line_height(self) -> i32 {
        self.size + 2
    }

    pub fn width(self, text: &str) -> i32 {
        render::text_width(text, self)
    }

    /// `text` in lines no wider than `width`. Names often differ only at the end, so the end is always kept.
    pub fn wrap(self, text: &str, width: i32, most_lines: usize) -> Vec<String> {
        // Control characters are not even valid in SVG.
        let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        let letters: Vec<char> = text.chars().map(|letter| if is_unfit(letter) { ' ' } else { letter }).collect();
        // No letter is narrower than three pixels, so a search need not look further however long the text is.
        let lengths: Vec<usize> = (1..=WIDTH as usize / 3).collect();
        let fits =
            |letters: Option<&[char]>, width| letters.is_some_and(|it| self.width(&String::from_iter(it)) <= width);

        let (mut lines, mut rest) = (Vec::new(), &letters[..]);
        while !rest.is_empty() {
            let fit = lengths.partition_point(|&length| fits(rest.get(..length), width)).max(1);
            if fit < rest.len() && lines.len() + 1 == most_lines {
                let tail = |length| rest.len().checked_sub(length).map(|start| &rest[start..]);
                let length = lengths.partition_point(|&length| fits(tail(length), width - self.width("…")));
                lines.push(format!("…{}", String::from_iter(&rest[rest.len() - length..])));
                break;
            }
            let joint = rest[..fit].iter().rposition(|letter| " +-".contains(*letter)).filter(|_| fit < rest.len());
            let (line, after) = rest.split_at(joint.map_or(fit, |joint| joint + 1));
            lines.push(String::from_iter(line).trim().into());
            rest = after;
        }
        lines
    }
}

pub(super) enum Shape {
    Box {
        corners: [Point; 2],
        color: RGBColor,
    },
    Line {
        ends: [Point; 2],
        color: RGBColor,
        width: i32,
    },
    Dot {
        centre: Point,
        radius: i32,
        color: RGBColor,
    },
    /// `at` is level with the middle of the letters.
    Text {
        text: String,
        at: Point,
        pen: Pen,
    },
}

/// The shapes of a chart, from back to front.
pub(crate) struct Sketch {
    pub(super) shapes: Vec<Shape>,
    /// Where the next thing goes.
    pub(super) y: i32,
}

impl Sketch {
    pub(super) fn new() -> Self {
        Self { shapes: Vec::new(), y: LEFT }
    }

    pub(super) fn height(&self) -> i32 {
        self.y + LEFT
    }

    pub(super) fn advance(&mut self, by: i32) {
        self.y += by;
    }

    pub(super) fn fill(&mut self, from: Point, to: Point, color: RGBColor) {
        self.shapes.push(Shape::Box { corners: [from, to], color });
    }

    pub(super) fn line(&mut self, from: Point, to: Point, color: RGBColor, width: i32) {
        self.shapes.push(Shape::Line { ends: [from, to], color, width });
    }

    pub(super) fn dot(&mut self, centre: Point, radius: i32, color: RGBColor) {
        self.shapes.push(Shape::Dot { centre, radius, color });
    }

    pub(super) fn text(&mut self, text: impl Into<String>, at: Point, pen: Pen) {
        self.shapes.push(Shape::Text { text: text.into(), at, pen });
    }

    /// Writes wrapped text downward from `top`, and returns its height.
    pub(super) fn block(&mut self, text: &str, (x, top): Point, width: i32, pen: Pen) -> i32 {
        let mut height = 0;
        for line in pen.wrap(text, width, MOST_LINES) {
            self.text(line, (x, top + height + pen.line_height() / 2), pen);
            height += pen.line_height();
        }
        height
    }

    /// Writes text across the whole width, and moves on below it.
    pub(super) fn paragraph(&mut self, text: &str, pen: Pen) {
        let x = if matches!(pen.anchor, HPos::Center) { WIDTH / 2 } else { LEFT };
        self.y += self.block(text, (x, self.y), RIGHT - LEFT, pen);
    }

    /// Names each colour, in as many rows as that takes.
    pub(super) fn legend<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, RGBColor)>) {
        const SWATCH: i32 = 18;
        let pen = Pen { color: INK, ..Pen::NOTE };
        let (mut x, mut height) = (LEFT, 0);
        for (name, color) in entries {
            if x > LEFT && x + SWATCH + pen.width(name) > RIGHT {
                (x, self.y) = (LEFT, self.y + height);
            }
            self.fill((x, self.y + 3), (x + 12, self.y + 15), color);
            height = self.block(name, (x + SWATCH, self.y), RIGHT - x - SWATCH, pen);
            x += SWATCH + pen.width(name) + 14;
        }
        self.y += height + 10;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_fits_the_width_and_keeps_its_end() {
        let name = format!("{}+castling.from_move=16", "W".repeat(5000));
        let lines = Pen::LABEL.wrap(&name, 300, 3);
        assert_eq!(lines.len(), 3);
        assert!(lines.iter().all(|line| Pen::LABEL.width(line) <= 302), "{lines:?}");
        assert!(lines[2].ends_with("from_move=16"));
    }

    #[test]
    fn lines_break_between_words() {
        assert_eq!(Pen::LABEL.wrap("chess960+rebirth\u{7}at depth", 120, 4), ["chess960+", "rebirth at", "depth"]);
    }
}
