//! What the tags of a move and the features of a position should be, going by their descriptions.

use rulesmith_rules::keys::RebirthWhen;
use rulesmith_rules::{Color, Piece, Square};

use super::movement::Movement;
use super::{Board, Model, Motion, Turn, own_rank};

impl Model {
    /// The names of the tags of a turn that is legal on `board`.
    pub fn tags(&self, board: &Board, turn: &Turn) -> Vec<&'static str> {
        let color = board.turn;
        let tags = [
            ("rebirth", turn.rebirth.is_some()),
            ("pass-through", turn.passes_through),
            ("poison", turn.poisoned),
            ("torpedo", turn.motion == Motion::DoubleStep && own_rank(turn.from, color) > 2),
            ("pawn-sideways", turn.motion == Motion::Sideways),
            ("pawn-back", turn.motion == Motion::Backward),
            ("self-capture", turn.captured.is_some_and(|(owner, _)| owner == color)),
            ("king-goal", turn.piece == Piece::King && self.goals(color).any(|goal| goal == turn.to)),
            ("new-movement", self.is_new_movement(board, turn)),
        ];
        tags.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
    }

    fn is_new_movement(&self, board: &Board, turn: &Turn) -> bool {
        !matches!(turn.piece, Piece::Pawn | Piece::King)
            && !self.reaches(board, (board.turn, turn.piece), Movement::in_chess(turn.piece), turn.from, turn.to)
    }

    /// The names and amounts of the features that `color` has, without those of which it has none.
    pub fn features(&self, board: &Board, color: Color) -> Vec<(&'static str, usize)> {
        let rebirth = &self.side(color).rebirth;
        let has_material = rebirth.enabled
            && rebirth.pieces.iter().all(|&piece| board.has(color, piece))
            && (rebirth.when == RebirthWhen::Always || !board.has(color, rebirth.result));
        let has_formation = has_material && !self.formations(board, color).is_empty();

        let king = board.king(color);
        let steps = |goal: Square| {
            (goal.file() as u8).abs_diff(king.file() as u8).max((goal.rank() as u8).abs_diff(king.rank() as u8))
        };
        let from_goal = self.goals(color).map(steps).min();

        let is_passing =
            |&(_, piece): &(Square, Piece)| piece != Piece::Pawn && self.passes_through(board, color, piece);
        let is_poisoned = |&(square, piece): &(Square, Piece)| self.is_poisoned((color, piece), square);
        let features = [
            ("rebirth-material", has_material.into()),
            ("rebirth-one-short", (has_material && !has_formation && self.is_one_short(board, color)).into()),
            ("rebirth-formation", has_formation.into()),
            ("passing-piece", board.pieces(color).filter(is_passing).count()),
            ("poisoned-piece", board.pieces(color).filter(is_poisoned).count()),
            ("king-one-from-goal", (from_goal == Some(1)).into()),
            ("king-two-from-goal", (from_goal == Some(2)).into()),
            ("king-three-from-goal", (from_goal == Some(3)).into()),
        ];
        features.into_iter().filter(|&(_, amount)| amount > 0).collect()
    }

    /// Whether one more piece, on a square that the side does not hold, would make a formation.
    fn is_one_short(&self, board: &Board, color: Color) -> bool {
        let mut open =
            Square::ALL.into_iter().filter(|&square| board.at(square).is_none_or(|(owner, _)| owner != color));
        open.any(|square| {
            self.side(color).rebirth.pieces.iter().any(|&piece| {
                let mut completed = *board;
                completed.put(square, Some((color, piece)));
                !self.formations(&completed, color).is_empty()
            })
        })
    }
}
