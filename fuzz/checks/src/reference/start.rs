//! What a game may start from.

use rulesmith_rules::general::{BitBoard, Diagram, Piece, Setup, Square};
use rulesmith_rules::keys::{Role, Start};
use rulesmith_rules::{Color, RuleSet};

use super::Model;

const STANDARD_ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/// The pieces of the start as letters. Those of Chess960 are the standard array in another order.
pub(super) fn diagram(set: &RuleSet) -> Diagram {
    let fen = if let Start::Fen(fen) = &set.start { fen } else { STANDARD_ARRAY };
    Diagram::of_fen(fen).unwrap_or_default()
}

impl Model {
    /// Whether `setup`, which is the one that `start` names, is a position that nobody has won by a count.
    pub fn can_start_from(&self, setup: &Setup) -> bool {
        self.accept(setup).is_ok_and(|board| Color::ALL.iter().all(|&color| self.win_by_count(&board, color).is_none()))
    }

    /// The pieces of the start alone.
    pub(super) fn start_array(&self) -> Setup {
        let mut setup = Setup::default();
        setup.squares = self.start_squares();
        setup
    }

    /// The pieces of the start. An array has no king of a side that has none.
    pub(super) fn start_squares(&self) -> [Option<(Color, Piece)>; Square::NUM] {
        let mut squares = [None; Square::NUM];
        for &(square, figure) in &self.start.figures {
            let lacks_king =
                !matches!(self.set.start, Start::Fen(_)) && self.side(figure.color).king.role == Role::Absent;
            let piece = self.piece_with(figure.letter).filter(|&piece| !lacks_king || piece != self.king(figure.color));
            squares[square as usize] = piece.map(|piece| (figure.color, piece));
        }
        squares
    }

    /// Where a kind starts, for a piece that is taken on `from`.
    pub(super) fn home(&self, color: Color, piece: Piece, from: Square) -> Option<Square> {
        let start = self.start_squares();
        let homes =
            Vec::from_iter(self.squares.into_iter().filter(|&square| start[square as usize] == Some((color, piece))));
        let has_other_shade = |square| BitBoard::DARK_SQUARES.has(square) != BitBoard::DARK_SQUARES.has(from);
        let files_away = |square: Square| (square.file() as u8).abs_diff(from.file() as u8);
        let candidates = homes.iter().copied().filter(|&square| homes.len() <= 2 || files_away(square) == 0);
        let is_pair = homes.len() == 2;
        candidates.min_by_key(|&square| {
            (is_pair && has_other_shade(square), files_away(square), square.file(), self.own_rank(square, color))
        })
    }

    /// How many kings a side starts with, if it has any.
    pub fn kings_at_start(&self, color: Color) -> usize {
        let letter = self.letter(self.king(color));
        self.start.figures.iter().filter(|(_, figure)| figure.color == color && Some(figure.letter) == letter).count()
    }
}
