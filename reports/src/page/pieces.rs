//! The pictures of the pieces: a figurine for a kind of chess, and a tile with its letter for any other. Figurines and
//! letters are outlines from the compiled-in font, so that a board looks the same whatever fonts the reader has.

use rulesmith_rules::general::{Figure, KindName, Letter};
use rulesmith_rules::{Color, Piece};
use ttf_parser::{Face, OutlineBuilder, Rect};

/// The letters that do not stand for what they do in chess, with the names of their kinds.
#[derive(Clone, Copy)]
pub(super) struct NewLetters<'a>(pub &'a [(Letter, KindName)]);

impl NewLetters<'_> {
    pub fn picture(self, figure: Figure) -> Picture {
        let as_in_chess = Piece::ALL.into_iter().find(|&piece| Letter::plain(piece.into()) == figure.letter);
        let declared = self.0.iter().find(|(letter, _)| *letter == figure.letter);
        Picture { figure, figurine: declared.map_or(as_in_chess, |(_, name)| name.in_chess()) }
    }

    /// What the letters on the tiles stand for, such as `A archbishop, C chancellor`.
    pub fn legend(self) -> String {
        let tiles = self.0.iter().filter(|(_, name)| name.in_chess().is_none());
        Vec::from_iter(tiles.map(|(letter, name)| format!("{letter}\u{a0}{name}"))).join(", ")
    }
}

/// How a piece is drawn, in a square of side 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub figure: Figure,
    /// The kind of chess that it is, if it is one.
    pub figurine: Option<Piece>,
}

/// A figurine or a letter.
pub(super) struct Outline {
    /// From the font's coordinates to the square's.
    pub transform: String,
    /// Closed SVG paths. Filled one by one they make a figurine's body, and filled together its lines.
    pub contours: Vec<String>,
}

impl Picture {
    /// That of its shape in the page. It ends as the piece is written in a FEN.
    pub fn id(&self) -> String {
        let of_figurine = |piece: Piece| {
            let usual = Figure::new(self.figure.color, Letter::plain(piece.into()));
            format!("piece-{usual}{}", if self.figure.is_promoted { "~" } else { "" })
        };
        self.figurine.map_or_else(|| format!("tile-{}", self.figure), of_figurine)
    }

    pub fn is_white(&self) -> bool {
        self.figure.color == Color::White
    }

    pub fn outline(&self) -> Outline {
        match self.figurine {
            Some(piece) => {
                let symbol = ["♙♘♗♖♕♔", "♟♞♝♜♛♚"][self.figure.color as usize].chars().nth(piece as usize);
                let (contours, bounds) = glyph(dejavu::sans::regular(), symbol.expect("chess has six kinds"));
                Outline::new(contours, bounds, 1.08 / UNITS_PER_EM, (0.5, 0.9))
            }
            None => {
                let (contours, bounds) = glyph(dejavu::sans::bold(), self.figure.letter.capital);
                // A `+` takes the left of the tile. The tile's point takes its top, or for Black its bottom.
                let (middle, room) = if self.figure.letter.has_plus { (0.61, 0.36) } else { (0.5, 0.54) };
                let scale = (0.6 / UNITS_PER_EM).min(room / f64::from(bounds.width()));
                let level = if self.is_white() { 0.55 } else { 0.45 };
                Outline::new(contours, bounds, scale, (middle, level + scale * CAPITAL_HEIGHT / 2.0))
            }
        }
    }
}

/// Of both faces of the font.
const UNITS_PER_EM: f64 = 2048.0;
const CAPITAL_HEIGHT: f64 = 1493.0;

impl Outline {
    /// `foot` is where the middle of the glyph's baseline goes.
    fn new(contours: Contours, bounds: Rect, scale: f64, foot: (f64, f64)) -> Self {
        let left = foot.0 - scale * f64::from(bounds.x_min.midpoint(bounds.x_max));
        Self { transform: format!("matrix({scale:.6} 0 0 -{scale:.6} {left:.3} {:.3})", foot.1), contours: contours.0 }
    }
}

fn glyph(font: &[u8], symbol: char) -> (Contours, Rect) {
    let (face, mut contours) = (Face::parse(font, 0).expect("the compiled-in font is valid"), Contours::default());
    let bounds = face.glyph_index(symbol).and_then(|glyph| face.outline_glyph(glyph, &mut contours));
    (contours, bounds.expect("the font has the chess pieces and the capitals"))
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
