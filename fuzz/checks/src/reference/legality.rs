//! Which of the moves that the pieces could make are legal.

use rulesmith_rules::Color;
use rulesmith_rules::general::Square;

use super::{Board, Model, Motion, Turn};

/// Why the board that a turn makes may not arise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// The mover's royal king is gone.
    DestroysOwnKing,
    /// The mover is in check.
    LeavesCheck,
    /// The enemy is in check, which the mover may not bring about.
    GivesCheck,
}

impl Model {
    /// The legal turns, unless the game has ended suddenly. Their en passant squares are not yet settled, since that
    /// asks whether the next position ends the game.
    pub(super) fn turns_if_play_goes_on(&self, board: &Board) -> Vec<Turn> {
        if let Some(interpreter) = self.interpreter() {
            return interpreter.turns(board);
        }
        let mut turns = self.attempts(board);
        turns.retain(|turn| self.objection(turn).is_none());
        replace_steps_by_en_passant(&mut turns);
        if self.side(board.turn).capture.compulsory {
            self.compel_capture(&mut turns);
        }

        let rebirths = self.rebirths(board, &turns);
        turns.retain(|turn| !self.awaits_rebirth(turn));
        turns.extend(rebirths);

        for turn in &mut turns {
            self.count_check(turn);
            self.hand_over_draws(turn);
        }
        turns
    }

    /// What is wrong with the board at the end of a turn.
    pub fn objection(&self, turn: &Turn) -> Option<Objection> {
        let color = turn.mover();
        if self.lacks_royal_king(&turn.after, color) {
            Some(Objection::DestroysOwnKing)
        } else if self.in_check(&turn.after, color) {
            Some(Objection::LeavesCheck)
        } else if self.may_not_check(color) && self.gives_check(turn) {
            Some(Objection::GivesCheck)
        } else {
            None
        }
    }

    /// A capture that only a rebirth would make legal compels nothing.
    fn compel_capture(&self, turns: &mut Vec<Turn>) {
        if turns.iter().any(|turn| turn.captures_enemy() && !self.awaits_rebirth(turn)) {
            turns.retain(Turn::captures_enemy);
            turns.iter_mut().for_each(|turn| turn.is_forced = true);
        }
    }

    fn may_not_check(&self, color: Color) -> bool {
        !self.side(color).check.allowed && self.is_royal(!color)
    }

    pub(super) fn gives_check(&self, turn: &Turn) -> bool {
        self.in_check(&turn.after, !turn.mover())
    }
}

fn replace_steps_by_en_passant(turns: &mut Vec<Turn>) {
    let captures = turns.iter().filter(|turn| turn.motion == Motion::EnPassant);
    let replaced: Vec<(Square, Square)> = captures.map(|turn| (turn.from, turn.to)).collect();
    turns.retain(|turn| turn.motion == Motion::EnPassant || !replaced.contains(&(turn.from, turn.to)));
}
