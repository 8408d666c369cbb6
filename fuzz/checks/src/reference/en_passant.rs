//! En passant: which double step a square stands for, and who may capture there.

use rulesmith_rules::general::{Piece, Square};

use rulesmith_rules::Color;

use super::{Board, Model, Motion, Step, Turn, forward, offset};

impl Model {
    pub(super) fn en_passant_captures(&self, board: &Board) -> Vec<Turn> {
        let mut turns = Vec::new();
        let Some(to) = board.en_passant.filter(|&to| board.at(to).is_none()) else { return turns };
        let Some(victim) = self.en_passant_victim(board) else { return turns };
        for from in board.squares_of(board.turn, Piece::Pawn) {
            if self.attacks(board, (board.turn, Piece::Pawn), from, to) {
                self.carry_out(board, Turn::begin(board, Piece::Pawn, from, to, Motion::EnPassant), victim, &mut turns);
            }
        }
        turns
    }

    /// The pawn that has double-stepped, unless the board leaves that open or names one that cannot have.
    pub(super) fn en_passant_victim(&self, board: &Board) -> Option<Square> {
        let pawns = self.explanations(board, board.en_passant?);
        match board.double_stepped {
            Some(named) => pawns.contains(&named).then_some(named),
            None => pawns.first().copied().filter(|_| pawns.len() == 1),
        }
    }

    /// Keeps the en passant square only if such a capture is legal, and names its pawn only if there is a doubt.
    pub(super) fn settle_en_passant(&self, board: &mut Board) {
        if board.en_passant.is_some() && !self.keeps_en_passant(board) {
            board.en_passant = None;
        }
        if board.en_passant.is_none_or(|square| self.explanations(board, square).len() == 1) {
            board.double_stepped = None;
        }
    }

    /// No skipped square may be covered. A finished game keeps the square only if its end depends on it.
    fn keeps_en_passant(&self, board: &Board) -> bool {
        let mut skipped = board
            .en_passant
            .zip(self.en_passant_victim(board))
            .into_iter()
            .flat_map(|(first, pawn)| line_from(first, pawn));
        if skipped.any(|square| self.obstacles(board).has(square)) {
            return false;
        }
        match self.named_sudden_outcome(board) {
            None => match self.interpreter() {
                Some(interpreter) => interpreter.can_capture_en_passant(board),
                None => self.en_passant_captures(board).iter().any(|turn| self.objection(turn).is_none()),
            },
            end => end != self.named_sudden_outcome(&Board { en_passant: None, double_stepped: None, ..board.clone() }),
        }
    }

    /// The pawns that could just have stepped two or three squares, with `square` as the first.
    fn explanations(&self, board: &Board, square: Square) -> Vec<Square> {
        let (color, army) = (!board.turn, self.army(!board.turn));
        let explanation = |(files, ranks): Step, length: i8| {
            let at = |count: i8| {
                square.try_offset((count - 1) * files, (count - 1) * ranks).filter(|&at| self.squares.has(at))
            };
            let (origin, pawn) = (at(0)?, at(length)?);
            let (_, piece) = board.at(pawn).filter(|&(owner, _)| owner == color)?;
            let has_the_step = match piece {
                Piece::Pawn => {
                    let zone = if length == 2 { army.double_step_zone } else { army.triple_step_zone };
                    zone.has(origin) && self.forward_steps(color).any(|step| step == (files, ranks))
                }
                _ => length == 2 && self.kind(color, piece).counts_as_pawn,
            };
            let is_open = |count| at(count).is_some_and(|skipped| !self.blocks(board, skipped, (color, piece)));
            let was_open = board.at(origin).is_none() && (1..length).all(is_open);
            let is_clear = length == 2 || board.at(at(2)?).is_none();
            let is_explained = is_clear
                && has_the_step
                && self.own_rank(origin, color) != 1
                && (was_open || self.book.has_sentences());
            is_explained.then_some(pawn)
        };
        let steps = [-1, 0, 1].map(|files| (files, forward(color)));
        steps.into_iter().flat_map(|step| [2, 3].map(|length| explanation(step, length))).flatten().collect()
    }
}

/// The squares of a line from `first` up to `end`, without that.
pub(super) fn line_from(first: Square, end: Square) -> impl Iterator<Item = Square> {
    let (files, ranks) = offset(first, end, Color::White);
    let squares = std::iter::successors(Some(first), move |at| at.try_offset(files.signum(), ranks.signum()));
    squares.take_while(move |&square| square != end)
}
