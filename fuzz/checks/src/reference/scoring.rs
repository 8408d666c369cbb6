//! What an award is worth, and who gets a draw.

use rulesmith_rules::keys::{Award, WinsDraws};
use rulesmith_rules::{Color, GameResult};

use super::{Board, Model, Turn};

impl Model {
    /// How a game that would be a draw on this board is scored.
    pub fn result_if_drawn(&self, board: &Board) -> GameResult {
        let by_bare_king = Color::ALL.into_iter().find_map(|color| shares(color, self.bare_king_award(board, color)?));
        let holder = Color::ALL.into_iter().find(|&color| self.holds_draws(board, color));
        by_bare_king.or(holder.map(GameResult::win_for)).unwrap_or(GameResult::DRAW)
    }

    pub(super) fn awarded(&self, board: &Board, color: Color, award: Award) -> GameResult {
        shares(color, award).unwrap_or_else(|| self.result_if_drawn(board))
    }

    /// The `bare_king` of `color`, if it applies.
    pub(super) fn bare_king_award(&self, board: &Board, color: Color) -> Option<Award> {
        let is_bare =
            |side| board.has_empty_hand(side) && board.pieces(side).map(|(_, piece)| piece).eq([self.king(side)]);
        let has_more = || !is_bare(color) && board.pieces(color).next().is_some();
        self.side(color).scoring.bare_king.filter(|_| is_bare(!color) && has_more())
    }

    pub(super) fn holds_draws(&self, board: &Board, color: Color) -> bool {
        match self.side(color).scoring.wins_draws {
            WinsDraws::Never => false,
            WinsDraws::Always => true,
            _ => board.draw_holder == Some(color),
        }
    }

    /// Whether a position remembers who gave the first check or made the last capture.
    pub(super) fn has_draw_holder(&self) -> bool {
        self.draws_go_by(WinsDraws::FirstCheck) || self.draws_go_by(WinsDraws::LastCapture)
    }

    /// A side becomes the holder whether or not it has the key itself.
    pub(super) fn hand_over_draws(&self, turn: &mut Turn) {
        let is_first_check = || turn.after.draw_holder.is_none() && self.gives_check(turn);
        if self.draws_go_by(WinsDraws::FirstCheck) && is_first_check()
            || self.draws_go_by(WinsDraws::LastCapture) && turn.captured.is_some()
        {
            turn.after.draw_holder = Some(turn.mover());
        }
    }

    fn draws_go_by(&self, value: WinsDraws) -> bool {
        self.set.sides.iter().any(|side| side.scoring.wins_draws == value)
    }
}

/// The result that gives `color` its award, unless that is a draw.
fn shares(color: Color, award: Award) -> Option<GameResult> {
    let three_quarters = |color| GameResult::parse(if color == Color::White { "3/4-1/4" } else { "1/4-3/4" });
    match award {
        Award::Win => Some(GameResult::win_for(color)),
        Award::ThreeQuarters => three_quarters(color),
        Award::Quarter => three_quarters(!color),
        Award::Loss => Some(GameResult::win_for(!color)),
        _ => None,
    }
}
