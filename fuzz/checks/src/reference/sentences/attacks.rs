//! Attacks and check.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};

use super::candidates::Candidate;
use super::play::Blast;
use super::{Interpreter, Task};
use crate::reference::{Board, Motion};

impl Interpreter<'_> {
    /// The squares that the piece on `from` attacks.
    pub fn attacks(self, board: &Board, from: Square) -> BitBoard {
        self.working_out(Task::Attacks).powers(board, from).attacks()
    }

    /// The same, by the keys and the walls alone.
    pub fn sees(self, board: &Board, from: Square) -> BitBoard {
        self.powers_by_keys(board, from).attacks()
    }

    /// The squares that stop the slides and rides of the piece on `from`.
    pub fn blockers(self, board: &Board, from: Square) -> BitBoard {
        self.powers(board, from).blockers()
    }

    pub fn in_check(self, board: &Board, color: Color) -> bool {
        self.checkers(board, color).next().is_some()
    }

    /// The squares of the pieces that check a royal piece of `color`.
    pub fn checkers(self, board: &Board, color: Color) -> impl Iterator<Item = Square> {
        let kings = self.model.royal_pieces(board, color);
        let checks = move |&(from, piece): &(Square, Piece)| {
            let capture =
                |king| Candidate { victim: Some(king), ..Candidate::new(!color, piece, from, king, Motion::Plain) };
            (self.attacks(board, from) & kings).into_iter().any(|king| self.keeps_its_king(board, capture(king)))
        };
        board.pieces(!color).filter(move |_| !kings.is_empty()).filter(checks).map(|(from, _)| from)
    }

    fn keeps_its_king(self, board: &Board, capture: Candidate) -> bool {
        let play = self.working_out(Task::Attacks).play(board, capture, Blast::Explodes);
        !self.model.lacks_royal_king(&play.board, capture.color)
    }
}
