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

    /// Where a kind starts. Of several squares, the one for each of the squares `from`.
    pub(super) fn homes(&self, color: Color, piece: Piece, from: BitBoard) -> BitBoard {
        let start = self.start_squares();
        let homes: BitBoard =
            self.squares.into_iter().filter(|&square| start[square as usize] == Some((color, piece))).collect();
        let home_for = |from: Square| {
            let has_other_shade = |square| BitBoard::DARK_SQUARES.has(square) != BitBoard::DARK_SQUARES.has(from);
            let files_away = |square: Square| (square.file() as u8).abs_diff(from.file() as u8);
            match homes.len() {
                2 => homes.into_iter().min_by_key(|&home| {
                    (has_other_shade(home), files_away(home), home.file(), self.own_rank(home, color))
                }),
                _ => (homes & from.file().bitboard()).into_iter().min_by_key(|&home| self.own_rank(home, color)),
            }
        };
        if homes.len() == 1 { homes } else { from.into_iter().filter_map(home_for).collect() }
    }

    /// How many kings a side starts with, if it has any.
    pub fn kings_at_start(&self, color: Color) -> usize {
        let letter = self.letter(self.king(color));
        self.start.figures.iter().filter(|(_, figure)| figure.color == color && Some(figure.letter) == letter).count()
    }
}
