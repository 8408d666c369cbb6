//! `[goal]`: other ways to win.

use cozy_chess::{BitBoard, Color, Piece, Square, get_king_moves};

use super::{Feature, Mechanic, Tag, castling, tags_where};
use crate::board::Board;
use crate::moves::Move;
use crate::outcome::GameResult;
use crate::position::Position;
use crate::ruleset::{Explanation, Fault, Key, as_set, words};
use crate::spelling::list;

/// The table `[goal]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// What this side gets for giving stalemate.
    pub stalemate: Stalemate,
    /// The squares on which this side's king wins, as White sees them: Black's are mirrored by rank.
    pub king_squares: Vec<Square>,
}

words! {
    /// The result of a stalemate for the side that gives it.
    Stalemate {
        /// As in chess.
        Draw = "draw",
        /// Giving stalemate wins.
        Win = "win",
        /// Giving stalemate loses.
        Loss = "loss",
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self { stalemate: Stalemate::Draw, king_squares: Vec::new() }
    }
}

impl Mechanic for Goal {
    fn table(&self) -> &'static str {
        "goal"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![("stalemate", &mut self.stalemate), ("king_squares", &mut self.king_squares)]
    }

    fn settle(&mut self) -> Result<(), Fault> {
        as_set("king_squares", &mut self.king_squares)
    }

    fn explain(&self, out: &mut Explanation) {
        match self.stalemate {
            Stalemate::Draw => {}
            Stalemate::Win => out.rules.push("A player who gives stalemate wins.".into()),
            Stalemate::Loss => out.rules.push("A player who gives stalemate loses.".into()),
        }
        if !self.king_squares.is_empty() {
            let is_symmetric = self.king_squares.iter().all(|square| self.king_squares.contains(&square.flip_rank()));
            let mirrored = if is_symmetric { "" } else { " (as White sees the board; Black's are mirrored by rank)" };
            out.rules.push(format!("A player whose king reaches {}{mirrored} wins.", list(&self.king_squares, "or")));
        }
    }

    fn tags(&self) -> Vec<Tag> {
        tags_where([(!self.king_squares.is_empty(), Tag::KING_GOAL)]).collect()
    }
}

impl Stalemate {
    #[inline]
    pub(crate) fn result(self, giver: Color) -> GameResult {
        match self {
            Self::Draw => GameResult::DRAW,
            Self::Win => GameResult::win_for(giver),
            Self::Loss => GameResult::win_for(!giver),
        }
    }
}

/// The squares on which one colour's king wins.
#[derive(Clone, Debug)]
pub(crate) struct KingGoal {
    pub squares: BitBoard,
    /// The squares that are one, two and three king's steps away.
    rings: [BitBoard; Feature::KING_FROM_GOAL.len()],
}

impl KingGoal {
    pub fn new(keys: &Goal, color: Color) -> Self {
        let squares = keys.king_squares.iter().fold(BitBoard::EMPTY, |all, sq| all | sq.relative_to(color).bitboard());
        let mut inside = squares;
        let rings = Feature::KING_FROM_GOAL.map(|_| {
            let ring = inside.into_iter().fold(BitBoard::EMPTY, |all, square| all | get_king_moves(square)) - inside;
            inside |= ring;
            ring
        });
        Self { squares, rings }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        !self.squares.is_empty()
    }

    #[inline(always)]
    pub fn features(&self, board: &Board, color: Color, count: &mut impl FnMut(Feature, i32)) {
        if self.exists()
            && let Some(distance) = self.rings.iter().position(|ring| ring.has(board.king(color)))
        {
            count(Feature::KING_FROM_GOAL[distance], 1);
        }
    }
}

/// The side whose king stands on its goal. If both do, it is the side that moved last.
#[inline]
pub(crate) fn winner(position: &Position<'_>) -> Option<Color> {
    let has_arrived = |&color: &Color| {
        !position.rules().side(color).goal.squares.is_disjoint(position.board().pieces(color, Piece::King))
    };
    [!position.turn(), position.turn()].into_iter().find(has_arrived)
}

#[inline]
pub(crate) fn reaches_goal(position: &Position<'_>, mv: Move) -> bool {
    mv.piece() == Piece::King && position.rules().side(position.turn()).goal.squares.has(castling::landing(mv))
}
