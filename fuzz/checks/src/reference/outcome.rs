//! The end of a game.

use rulesmith_rules::keys::{Award, Draws};
use rulesmith_rules::{Color, Outcome, Reason};

use super::{Board, Model, Turn};

impl Model {
    /// How the game stands on `board`, given its legal `turns` and the positions that came before it.
    pub fn outcome(&self, earlier: &[Board], board: &Board, turns: &[Turn]) -> Option<Outcome> {
        self.sudden_outcome(board).or_else(|| {
            let (reason, color, award) = self.ending(earlier, board, turns)?;
            Some(Outcome { result: self.awarded(board, color, award), reason })
        })
    }

    /// The first ending that is not sudden, with a side and its award.
    fn ending(&self, earlier: &[Board], board: &Board, turns: &[Turn]) -> Option<(Reason, Color, Award)> {
        let (last_mover, waiting) = (board.last_mover(), !board.turn);
        let Draws { repetitions, quiet_plies, .. } = self.set.draws;
        let arisen = 1 + earlier.iter().filter(|other| other.repeats(board)).count();
        if turns.is_empty() && self.in_check(board, board.turn) {
            Some((Reason::Checkmate, waiting, self.side(waiting).goal.checkmate))
        } else if turns.is_empty() {
            Some((Reason::Stalemate, waiting, self.side(waiting).goal.stalemate))
        } else if let Some((color, award)) = self.ending_by_bare_king(board) {
            Some((Reason::BareKing, color, award))
        } else if self.is_insufficient(board) {
            Some((Reason::InsufficientMaterial, last_mover, Award::Draw))
        } else if repetitions.is_some_and(|limit| arisen >= limit as usize) {
            let plain = (Reason::Repetition, last_mover, self.side(last_mover).scoring.repetition);
            Some(self.perpetual_check(earlier, board).unwrap_or(plain))
        } else if quiet_plies.is_some_and(|limit| board.halfmove_clock >= limit) {
            Some((Reason::QuietMoves, last_mover, Award::Draw))
        } else {
            None
        }
    }

    /// The award of the side that alone has given check with each of its moves since this position first arose.
    fn perpetual_check(&self, earlier: &[Board], board: &Board) -> Option<(Reason, Color, Award)> {
        let since = &earlier[earlier.iter().position(|other| other.repeats(board))?..];
        let always_checks = |color: Color| {
            let mut plies =
                since.iter().zip(since[1..].iter().chain([board])).filter(|(before, _)| before.turn == color);
            plies.all(|(_, after)| after.turn != color && self.in_check(after, !color))
        };
        let checker = Color::ALL.into_iter().find(|&color| always_checks(color) && !always_checks(!color))?;
        Some((Reason::PerpetualCheck, checker, self.side(checker).scoring.perpetual_check?))
    }

    fn ending_by_bare_king(&self, board: &Board) -> Option<(Color, Award)> {
        let mut ending = Color::ALL.into_iter().filter(|&color| self.side(color).scoring.bare_king_ends);
        ending.find_map(|color| Some((color, self.bare_king_award(board, color)?)))
    }
}
