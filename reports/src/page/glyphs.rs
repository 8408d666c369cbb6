//! The figurines and the capitals that the board component draws its pieces with. They are outlines from the compiled-in
//! font, so that a board looks the same whatever fonts the reader has.

use std::collections::BTreeMap;

use rulesmith_rules::general::KindName;
use serde::Serialize;
use ttf_parser::{Face, OutlineBuilder};

#[derive(Default, Serialize)]
pub(super) struct Glyph {
    /// Closed SVG paths, in the font's units.
    contours: Vec<String>,
    /// In ems, like the width.
    middle: f32,
    width: f32,
}

/// By `white knight` and the like, and by capital letter.
pub(super) fn glyphs() -> BTreeMap<String, Glyph> {
    let figurines = [("white", "♙♘♗♖♕♔"), ("black", "♟♞♝♜♛♚")].into_iter().flat_map(|(color, symbols)| {
        let named = KindName::of_chess().into_iter().zip(symbols.chars());
        named.map(move |(kind, symbol)| (format!("{color} {kind}"), Glyph::new(dejavu::sans::regular(), symbol)))
    });
    figurines.chain(('A'..='Z').map(|capital| (capital.into(), Glyph::new(dejavu::sans::bold(), capital)))).collect()
}

impl Glyph {
    fn new(font: &[u8], symbol: char) -> Self {
        let (face, mut glyph) = (Face::parse(font, 0).expect("the compiled-in font is valid"), Self::default());
        let bounds = face.glyph_index(symbol).and_then(|id| face.outline_glyph(id, &mut glyph));
        let (bounds, em) =
            (bounds.expect("the font has the chess pieces and the capitals"), f32::from(face.units_per_em()));
        Self {
            middle: f32::from(bounds.x_min.midpoint(bounds.x_max)) / em,
            width: f32::from(bounds.width()) / em,
            ..glyph
        }
    }

    fn push(&mut self, command: &str) {
        if let Some(contour) = self.contours.last_mut() {
            contour.push_str(command);
        }
    }
}

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(format!("M{x:.0} {y:.0}"));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(&format!("L{x:.0} {y:.0}"));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.push(&format!("Q{x1:.0} {y1:.0} {x:.0} {y:.0}"));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push(&format!("C{x1:.0} {y1:.0} {x2:.0} {y2:.0} {x:.0} {y:.0}"));
    }

    fn close(&mut self) {
        self.push("Z");
    }
}
