//! The moves that bring a piece from the hand: drops and gating.

use rulesmith_rules::general::{Piece, Square};

use super::Interpreter;
use super::candidates::Candidate;
use super::play::Play;
use crate::reference::{Board, Motion};

impl<'a> Interpreter<'a> {
    pub(super) fn drops(self, board: &Board) -> impl Iterator<Item = Candidate> {
        self.model.pieces.iter().flat_map(move |&piece| {
            let drop = move |to| Candidate {
                by_keys: false,
                ..Candidate::new(board.turn, piece, Square::Hand, to, Motion::Drop)
            };
            self.model.drop_squares(board, piece).into_iter().map(drop)
        })
    }

    /// Whether the play is a drop that gives a check or a mate which its kind may not give.
    pub(super) fn is_barred_drop(self, play: &Play<'_>) -> bool {
        let (model, Candidate { color, piece, motion, .. }) = (self.model, play.candidate);
        let rule = &model.side(color).hand;
        let has_no_reply = || {
            let mut board = play.board.clone();
            board.hand_over();
            let replying = Interpreter { is_testing_mate: true, progress: None, ..self };
            replying.plays(&board, |_| true).next().is_none()
        };
        let (no_check, no_mate) = (model.is_among(piece, &rule.no_check), model.is_among(piece, &rule.no_mate));
        motion == Motion::Drop
            && (no_check || no_mate && !self.is_testing_mate)
            && self.in_check(&play.board, !color)
            && (no_check || has_no_reply())
    }

    /// The plays that add a piece from the hand on a gate which the move has left.
    pub(super) fn gatings(self, plain: &Play<'a>) -> Vec<Play<'a>> {
        let (model, Candidate { color, from, motion, .. }) = (self.model, plain.candidate);
        let left = match motion {
            Motion::Instead | Motion::Pass | Motion::Drop => return Vec::new(),
            Motion::Castling(rook) => from.bitboard() | rook.bitboard(),
            _ => from.bitboard(),
        };
        let mut plays = Vec::new();
        for gate in (left & model.gates(plain.before, color)) - model.obstacles(&plain.board) {
            let is_held = |piece| [plain.before, &plain.board].iter().all(|board| board.held(color, piece) > 0);
            let may_stand = |piece| piece != Piece::Pawn || model.side(color).pawn.first_rank;
            for &piece in model
                .pieces
                .iter()
                .filter(|&&piece| is_held(piece) && may_stand(piece) && model.may_enter(color, piece))
            {
                let mut play = Play { gating: Some((piece, gate)), ..plain.clone() };
                play.drop_from_hand(color, piece, gate);
                plays.push(play);
            }
        }
        plays
    }
}
