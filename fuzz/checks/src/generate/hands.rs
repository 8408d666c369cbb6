//! The hands, the promoted pawns and the gates of a setup.

use arbitrary::Unstructured;
use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Setup, Square};

use super::Dice;
use super::sketch::Sketch;
use crate::reference::Model;

impl Sketch<'_, '_> {
    /// Puts pieces in a hand, as the kind that they would go there as.
    pub(super) fn hold(&mut self, color: Color, piece: Piece, count: u8) -> Option<()> {
        let may_hold = self.model.has_hands && self.model.pieces.contains(&piece);
        may_hold.then(|| self.setup.hands[color as usize][self.model.without_plus(piece) as usize] = count)
    }

    /// Hands are often empty, since each kind in one brings dozens of moves.
    pub(super) fn fill_hands(&mut self) {
        for color in Color::ALL {
            for _ in 0..self.u.pick(&[0, 0, 1, 1, 1, 2, 3]) {
                let piece = if self.u.one_in(12) { self.model.king(color) } else { self.kind(color) };
                let count = if self.u.one_in(40) { u8::MAX } else { self.u.pick(&[1, 1, 1, 2, 3]) };
                self.hold(color, piece, count);
            }
        }
        for square in self.occupied() {
            let (color, piece) = self.setup.squares[square as usize].expect("it is occupied");
            if self.model.shows_promotion(piece) && piece != self.model.king(color) && self.u.one_in(4) {
                self.setup.promoted |= square.bitboard();
            }
            if self.side(color).hand.gating && self.grid.rank(1, color).has(square) && self.u.one_in(2) {
                self.setup.gates |= square.bitboard();
            }
        }
        open_implied_gates(&mut self.setup, self.model);
    }
}

/// In a FEN, a right to castle brings the gates of both of its pieces.
pub(super) fn open_implied_gates(setup: &mut Setup, model: &Model) {
    for color in Color::ALL.into_iter().filter(|&color| model.set().side(color).hand.gating) {
        let home = model.army(color).castling_rank & model.rank(1, color);
        let kings =
            home.into_iter().filter(|&square| setup.squares[square as usize] == Some((color, model.king(color))));
        let rooks = setup.castling_rooks & home;
        setup.gates |= rooks | kings.filter(|_| !rooks.is_empty()).collect();
    }
}

/// Makes one change that a setup on the board of chess could not have, and that may or may not spoil it.
pub(super) fn spoil(u: &mut Unstructured<'_>, setup: &mut Setup, model: &Model) {
    let (color, square) = (u.pick(&Color::ALL), u.pick(&Square::ALL[..Square::Hand as usize]));
    // On the board, a piece may come to stand outside its zone.
    let square = u.square_in(model.squares).filter(|_| !u.one_in(3)).unwrap_or(square);
    let piece = if u.one_in(4) { u.pick(&Piece::ALL) } else { u.pick(&model.pieces) };
    match u.below(3) {
        0 => setup.hands[color as usize][piece as usize] = 1,
        1 => setup.squares[square as usize] = Some((color, piece)),
        _ => setup.promoted |= u.square_in(model.squares).filter(|_| model.has_hands).into_iter().collect(),
    }
}
