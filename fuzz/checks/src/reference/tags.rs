//! What the tags of a move should be, going by their descriptions.

use rulesmith_rules::Color;
use rulesmith_rules::general::Piece;
use rulesmith_rules::keys::Role;

use super::movement::Movement;
use super::{Action, Board, Model, Motion, Turn, offset};

impl Model {
    /// The names of the tags of a turn that is legal on `board`, sorted.
    pub fn tags(&self, board: &Board, turn: &Turn) -> Vec<&str> {
        let (color, after) = (board.turn, &turn.after);
        let comes_about = |holds: &dyn Fn(&Board) -> bool| holds(after) && !holds(board);
        let has_own_list = turn.piece == Piece::Pawn && !self.promotions_of_file(color, turn.to).is_empty();
        // Without sentences, a first move counts among those of the keys.
        let is_by_keys =
            turn.by_keys || turn.motion != Motion::Drop && !turn.motion.is_instead() && !self.book.has_sentences();
        let is_long_step = (turn.piece, turn.motion) == (Piece::Pawn, Motion::DoubleStep);
        let is_drop = turn.motion == Motion::Drop;
        let is_pawn_on_last_rank = turn.piece == Piece::Pawn && self.own_rank(turn.to, color) == self.last_rank();
        let is_from_first_rank = turn.piece == Piece::Pawn && !is_drop && self.own_rank(turn.from, color) == 1;
        let is_king_by_keys = |(owner, piece)| piece == self.king(owner) && self.side(owner).king.role != Role::Absent;
        let tags = [
            ("rebirth", turn.rebirth.is_some()),
            ("pass-through", turn.passes_through),
            ("poison", turn.poisoned),
            (
                "torpedo",
                is_long_step && (self.own_rank(turn.from, color) > 2 || offset(turn.from, turn.to, color).1 > 2),
            ),
            ("pawn-sideways", turn.motion == Motion::Sideways),
            ("pawn-back", turn.motion == Motion::Backward),
            ("self-capture", turn.captured.is_some_and(|(owner, _)| owner == color)),
            ("king-goal", self.is_on_goal(after, color)),
            ("new-movement", is_by_keys && self.is_new_movement(board, turn)),
            ("pawn-first-rank", is_from_first_rank && self.side(color).pawn.first_rank),
            ("file-promotion", turn.promotion.is_some() && has_own_list),
            ("king-promotion", turn.promotion == Some(Piece::King)),
            ("king-capture", turn.captured.is_some_and(is_king_by_keys)),
            ("blast", turn.explodes),
            ("forced-capture", turn.is_forced),
            ("counted-check", after.checks_given != board.checks_given),
            ("extinction", Color::ALL.into_iter().any(|side| comes_about(&|board| self.is_extinct(board, side)))),
            ("last-word", self.side(color).goal.last_word && self.has_sudden_win(board, !color)),
            ("takes-draws", comes_about(&|board| self.holds_draws(board, color))),
            ("bare-king", comes_about(&|board| self.bare_king_award(board, color).is_some())),
            ("drop", is_drop),
            ("gating", turn.gating.is_some()),
            ("pass", turn.motion == Motion::Pass),
            ("new-promotion", turn.promotion.is_some() && !is_pawn_on_last_rank),
        ];
        let mut names = Vec::from_iter(tags.into_iter().filter_map(|(name, holds)| holds.then_some(name)));
        names.extend(self.interpreter().into_iter().flat_map(|interpreter| interpreter.tags(board, turn)));
        names.sort_unstable();
        names.dedup();
        names
    }

    fn is_new_movement(&self, board: &Board, turn: &Turn) -> bool {
        let (color, piece) = (board.turn, turn.piece);
        let (files, ranks) = offset(turn.from, turn.to, color);
        let blockers = self.interpreter().map(|interpreter| interpreter.blockers(board, turn.from));
        let blocks =
            |square| blockers.map_or_else(|| self.blocks(board, square, (color, piece)), |all| all.has(square));
        match (piece, turn.motion) {
            (Piece::Pawn, _) if turn.captured.is_some() => (files.abs(), ranks) != (1, 1),
            (Piece::Pawn, _) => files != 0 && ranks != 0,
            (_, Motion::Castling(_)) => false,
            _ => Movement::in_chess(piece)
                .is_none_or(|chess| !chess.reaches(Action::Move, color, (turn.from, turn.to), blocks)),
        }
    }
}
