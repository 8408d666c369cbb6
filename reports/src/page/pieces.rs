//! The pieces as outlines from the compiled-in font, so that a board looks the same whatever fonts the reader has.

use ttf_parser::{Face, OutlineBuilder};

/// A piece's picture, in a square of side 1.
pub(super) struct Figurine {
    /// As in FEN.
    pub letter: char,
    /// From the font's coordinates to the square's.
    pub transform: String,
    /// Closed SVG paths. Filled one by one they make the piece's body, and filled together its lines.
    pub contours: Vec<String>,
}

pub(super) fn figurines() -> Vec<Figurine> {
    let face = Face::parse(dejavu::sans::regular(), 0).expect("the compiled-in font is valid");
    let scale = 1.08 / f64::from(face.units_per_em());
    let figurine = |(letter, symbol)| {
        let mut contours = Contours::default();
        let bounds = (face.glyph_index(symbol).and_then(|glyph| face.outline_glyph(glyph, &mut contours)))
            .expect("the font has the chess pieces");
        let left = 0.5 - scale * f64::from(bounds.x_min.midpoint(bounds.x_max));
        Figurine {
            letter,
            transform: format!("matrix({scale:.6} 0 0 -{scale:.6} {left:.3} 0.9)"),
            contours: contours.0,
        }
    };
    "KQRBNPkqrbnp".chars().zip('♔'..='♟').map(figurine).collect()
}

#[derive(Default)]
struct Contours(Vec<String>);

impl Contours {
    fn push(&mut self, command: &str) {
        if let Some(contour) = self.0.last_mut() {
            contour.push_str(command);
        }
    }
}

impl OutlineBuilder for Contours {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(format!("M{x:.0} {y:.0}"));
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
