//! Sudden wins, and the last word.

use rulesmith_rules::general::{Piece, Square};
use rulesmith_rules::keys::{ExtinctionResult, ExtinctionWhen};
use rulesmith_rules::{Color, GameResult, Outcome, Reason};

use super::{Board, Model, Motion, Turn};

impl Model {
    /// The ending that comes before all others and leaves nobody a legal move.
    pub fn sudden_outcome(&self, board: &Board) -> Option<Outcome> {
        self.named_sudden_outcome(board).map(|(outcome, _)| outcome)
    }

    /// The same, with the name of its reason, which may be a sentence's.
    pub fn named_sudden_outcome(&self, board: &Board) -> Option<(Outcome, &str)> {
        let by_keys = self.sudden_outcome_by_keys(board).map(|outcome| (outcome, outcome.reason.name()));
        by_keys.or_else(|| self.interpreter()?.ending(board))
    }

    fn sudden_outcome_by_keys(&self, board: &Board) -> Option<Outcome> {
        let (last_mover, next_mover) = (board.last_mover(), !board.last_mover());
        let won = |color, reason| Some(Outcome { result: GameResult::win_for(color), reason });
        match (self.sudden_win(board, last_mover), self.sudden_win(board, next_mover)) {
            (Some(_), Some(_)) if self.set.sides.iter().any(|side| side.goal.last_word) => {
                Some(Outcome { result: self.result_if_drawn(board), reason: Reason::Equalled })
            }
            (Some(_), None) if board.step == 1 && self.gets_reply(board) => None,
            (Some(reason), _) => won(last_mover, reason),
            (None, Some(reason)) => won(next_mover, reason),
            (None, None) => None,
        }
    }

    /// Whether the side to move is replying to a sudden win.
    pub fn is_last_word(&self, board: &Board) -> bool {
        self.has_sudden_win(board, !board.turn) && self.sudden_outcome(board).is_none()
    }

    pub(super) fn has_sudden_win(&self, board: &Board, color: Color) -> bool {
        self.sudden_win(board, color).is_some()
    }

    fn sudden_win(&self, board: &Board, color: Color) -> Option<Reason> {
        if self.is_on_goal(board, color) { Some(Reason::KingGoal) } else { self.win_by_count(board, color) }
    }

    /// The sudden wins that go by the numbers of kings, of checks and of pieces.
    pub(super) fn win_by_count(&self, board: &Board, color: Color) -> Option<Reason> {
        let checks = u32::from(board.checks_given[color as usize]);
        let dies_out = |side, result| self.is_extinct(board, side) && self.side(side).extinction.result == result;
        let wins = [
            (Reason::KingLost, self.has_lost_king(board, !color)),
            (Reason::Checks, self.side(color).check.to_win.is_some_and(|to_win| checks >= to_win)),
            (Reason::Extinction, dies_out(!color, ExtinctionResult::Loss) || dies_out(color, ExtinctionResult::Win)),
        ];
        wins.into_iter().find_map(|(reason, holds)| holds.then_some(reason))
    }

    /// The squares on which a king of `color` wins.
    pub(super) fn goals(&self, color: Color) -> impl Iterator<Item = Square> {
        self.army(color).goals.iter().copied()
    }

    pub(super) fn is_on_goal(&self, board: &Board, color: Color) -> bool {
        self.goals(color).any(|goal| board.at(goal) == Some((color, self.king(color))))
    }

    pub(super) fn is_extinct(&self, board: &Board, color: Color) -> bool {
        let rule = &self.side(color).extinction;
        let is_gone = |&piece: &Piece| !board.has(color, piece);
        rule.enabled
            && match rule.when {
                ExtinctionWhen::All => self.army(color).counted.iter().all(is_gone),
                _ => self.army(color).counted.iter().any(is_gone),
            }
    }

    pub(super) fn count_check(&self, turn: &mut Turn) {
        let color = turn.mover();
        if self.side(color).check.to_win.is_some() && self.gives_check(turn) {
            turn.after.checks_given[color as usize] += 1;
        }
    }

    /// A side whose royal king has been destroyed gets none, since it has no legal move.
    fn gets_reply(&self, board: &Board) -> bool {
        let color = board.turn;
        let wins_too = |turn: &Turn| self.has_sudden_win(&turn.after, color);
        self.side(color).goal.last_word
            && (self.turns_if_play_goes_on(board).iter().any(wins_too)
                || !self.side(color).check.allowed && self.has_safe_step_to_goal(board))
    }

    fn has_safe_step_to_goal(&self, board: &Board) -> bool {
        if let Some(interpreter) = self.interpreter() {
            return interpreter.has_safe_step_to_goal(board);
        }
        self.attempts(board).iter().any(|turn| {
            (turn.piece, turn.motion) == (Piece::King, Motion::Plain)
                && turn.after.at(turn.to) == Some((board.turn, Piece::King))
                && self.goals(board.turn).any(|goal| goal == turn.to)
                && !self.in_check(&turn.after, board.turn)
        })
    }
}
