//! What the features of a position should be, going by their descriptions.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::RebirthWhen;

use super::{Action, Board, Model};

impl Model {
    /// The features with an index below this have a definition. The others are a player's heuristics.
    pub const DEFINED_FEATURES: usize = 8;

    /// The names and amounts of the features that `color` has, without those of which it has none.
    pub fn features(&self, board: &Board, color: Color) -> Vec<(&'static str, usize)> {
        let rebirth = &self.side(color).rebirth;
        let has_material = rebirth.enabled
            && rebirth.pieces.iter().all(|&piece| board.has(color, piece.into()))
            && (rebirth.when == RebirthWhen::Always || !board.has(color, rebirth.result.into()));
        let has_formation = has_material && !self.formations(board, color).is_empty();
        let from_goal = self.moves_to_goal(board, color);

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

    /// The fewest moves, up to three, in which a king would get to a goal on an empty board.
    fn moves_to_goal(&self, board: &Board, color: Color) -> Option<usize> {
        let goals: BitBoard = self.goals(color).collect();
        let kings: BitBoard = board.squares_of(color, Piece::King).collect();
        let reach = |from| self.reach(Action::Move, (color, Piece::King), from, |_| false);
        let one_move_on = |squares: &BitBoard| Some(squares.into_iter().flat_map(reach).collect());
        let rounds = if goals.is_empty() { 0 } else { 4 };
        std::iter::successors(Some(kings), one_move_on).take(rounds).position(|squares| !squares.is_disjoint(goals))
    }

    /// Whether one more piece, on a square that the side does not hold, would make a formation.
    fn is_one_short(&self, board: &Board, color: Color) -> bool {
        let mut open =
            self.squares.into_iter().filter(|&square| board.at(square).is_none_or(|(owner, _)| owner != color));
        open.any(|square| {
            self.side(color).rebirth.pieces.iter().any(|&piece| {
                let mut completed = board.clone();
                completed.put(square, Some((color, piece.into())));
                !self.formations(&completed, color).is_empty()
            })
        })
    }
}
