//! The figurines and the capitals that the board component draws its pieces with. They are outlines, so that a board looks
//! the same whatever fonts the reader has.

use ttf_parser::{Face, OutlineBuilder};

const KINDS: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

#[derive(Default)]
struct Glyph {
    /// Closed SVG paths, in the font's units.
    contours: Vec<String>,
}

/// An object with the keys `white knight` and the like, and the capital letters.
pub fn json([regular, bold]: &[Face<'_>; 2]) -> String {
    let figurines = [("white", "♙♘♗♖♕♔"), ("black", "♟♞♝♜♛♚")].into_iter().flat_map(|(color, symbols)| {
        KINDS.iter().zip(symbols.chars()).map(move |(kind, symbol)| entry(&format!("{color} {kind}"), regular, symbol))
    });
    let capitals = ('A'..='Z').map(|capital| entry(&capital.to_string(), bold, capital));
    format!("{{{}}}", Vec::from_iter(figurines.chain(capitals)).join(","))
}

/// Its `middle` and its `width` are in ems.
fn entry(name: &str, face: &Face<'_>, symbol: char) -> String {
    let (mut glyph, em) = (Glyph::default(), f64::from(face.units_per_em()));
    let bounds = face.glyph_index(symbol).and_then(|id| face.outline_glyph(id, &mut glyph));
    let bounds = bounds.expect("the font has the chess pieces and the capitals");
    let [middle, width] = [bounds.x_min.midpoint(bounds.x_max), bounds.width()].map(|units| f64::from(units) / em);
    format!(r#""{name}":{{"contours":{:?},"middle":{middle},"width":{width}}}"#, glyph.contours)
}

impl Glyph {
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
